package remote

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var sea, puzzle = must(gamestest.Table.Lookup("caribbean")), must(gamestest.Table.Lookup("shadows"))

func TestAnotherVersionIsRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*cluster.Job){
		`the feature set "older", and the worker has "` + "caribbean/2": func(j *cluster.Job) { j.FeatureSet = "older" },
		"version 99 of the rules":                        func(j *cluster.Job) { j.Rules = 99 },
		`the game "chess", and the worker has caribbean`: func(j *cluster.Job) { j.Game = "chess" },
		`the kind "shell"`:                               func(j *cluster.Job) { j.Kind = "shell" },
	} {
		for _, kind := range []string{Training, Matches} {
			job := Describe(kind, "job", "v1", sea.Spec, "caribbean/2")
			must(Join(gamestest.Table, job))
			spoil(&job)
			if _, err := Join(gamestest.Table, job); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", kind, err, want)
			}
		}
	}
}

func TestAWorkerRunsNoProgramAndOpensNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	model := models.New(sea.Spec, sea.Spec.FeatureSets[0], 32, 4, 1)
	for _, path := range []string{"good.msgpack", "bare"} {
		if err := model.Save(path); err != nil {
			t.Fatal(err)
		}
	}
	attachments, play := map[string][]byte{"sent": must(model.Encode())},
		must(Join(gamestest.Table, Describe(Matches, "job", "v1", sea.Spec, "caribbean/2")))
	try := func(p player) error {
		o := order{League: env.DefaultLeague, Games: 1, Timeout: time.Minute, Players: []player{p, {Agent: "random"}}}
		_, err := play(t.Context(), must(orderFormat.Marshal(o)), attachments)
		return err
	}
	if err := try(player{"policy", "sent"}); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"exec:go version", " exec:go", "bot.go", "rule,x.go", "good.msgpack", "bare", ".", "good.msgpack,iters=1",
		"policy,model=good.msgpack", "policy, model =bare", "policy,model=builtin",
	} {
		if err := try(player{text, "sent"}); err == nil ||
			!strings.Contains(err.Error(), "runs no program and opens no file") {
			t.Errorf("%q: got %v", text, err)
		}
	}
	for _, name := range []string{"", "good.msgpack"} {
		if err := try(player{"policy", name}); err == nil {
			t.Errorf("policy played with the model %q, which was not sent", name)
		}
	}
}

var fixtureOrder = order{
	League: 3, Seed: -2, Games: 9, Timeout: time.Minute, Pair: 4, Players: []player{{"bisect", ""}}, Record: true,
}

func fixtureAnswer(t testing.TB) []byte {
	return must(newReferee(puzzle).play(t.Context(), must(orderFormat.Marshal(fixtureOrder)), nil))
}

// fixtureMatch is the match that the fixtures belong to.
func fixtureMatch(t testing.TB) *series.Match {
	return &series.Match{
		Game: puzzle, Terms: series.Terms{League: 3, Seed: -2, Games: 9}, Players: []*series.Player{{Name: "bisect"}},
		Archive: must(series.OpenArchive(t.TempDir(), false)),
	}
}

func TestAResultMustBeTheOneOrdered(t *testing.T) {
	for i, spoil := range []func(*result){
		func(*result) {},
		func(r *result) { r.Pair.Number++ },
		func(r *result) { r.Pair.Games = nil },
		func(r *result) { r.Pair.Games[0].Place.Level++ },
		func(r *result) { r.Pair.Games[0].Faults = nil },
		func(r *result) { r.Pair.Efforts = nil },
		func(r *result) { r.Pair.Efforts[0].Counts = []int64{1} },
		func(r *result) { r.Records = nil },
		func(r *result) { r.Records[0].Scores = nil },
		func(r *result) { r.Records[0].Turns[0].Inputs = nil },
	} {
		var r result
		if err := resultFormat.Unmarshal(fixtureAnswer(t), &r); err != nil {
			t.Fatal(err)
		}
		spoil(&r)
		if _, _, err := decodeResult(must(resultFormat.Marshal(r)), fixtureMatch(t), 4); (err == nil) != (i == 0) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestMessagesOfAnOlderReleaseAreRefused(t *testing.T) {
	oldOrder, oldResult := orderFormat, resultFormat
	oldOrder.Version, oldResult.Version = version-1, version-1
	_, orderErr := newReferee(puzzle).play(t.Context(), must(oldOrder.Marshal(fixtureOrder)), nil)
	_, _, resultErr := decodeResult(must(oldResult.Marshal(result{})), fixtureMatch(t), 4)
	for _, err := range []error{orderErr, resultErr} {
		if err == nil || !strings.Contains(err.Error(), "older Broadside") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAWorkerPlaysTheSameGroupAndOpponent(t *testing.T) {
	m := &series.Match{Game: sea, Terms: series.Terms{League: 3, Games: 4, Timeout: time.Minute}}
	for _, name := range []string{"random", "rule", "flee"} {
		m.Players = append(m.Players, must(series.NewPlayer(t.Context(), sea, name, nil)))
	}
	if err := m.SetGroup("3 ships"); err != nil {
		t.Fatal(err)
	}
	data, _, err := new(Arena).order(m, 1)
	got, _, err := decodeResult(must(newReferee(sea).play(t.Context(), must(data, err), nil)), m, 1)
	want := must(m.PlayPair(t.Context(), 1))
	if err != nil || !reflect.DeepEqual(got.Games, want.Games) {
		t.Fatalf("got %+v and %v, want %+v", got.Games, err, want.Games)
	}
	if counts := got.Efforts[0].Counts; slices.Max(counts) == 0 || !slices.Equal(counts, want.Efforts[0].Counts) {
		t.Errorf("the worker counted %v, want %v", counts, want.Efforts[0].Counts)
	}
}

func TestAWorkerJoinsWithAnyOfItsFeatureSets(t *testing.T) {
	game := *puzzle
	second := game.Spec.FeatureSets[0]
	second.Name = "shadows/other"
	game.Spec.FeatureSets = append(slices.Clone(game.Spec.FeatureSets), second)
	job := Describe(Training, "job", "v1", game.Spec, second.Name)
	if _, err := Join(games.Table{&game}, job); err != nil || job.FeatureSet != second.Name {
		t.Errorf("a worker that has the set %s: %v", job.FeatureSet, err)
	}
	if _, err := Join(games.Table{puzzle}, job); err == nil || !strings.Contains(err.Error(), second.Name) {
		t.Errorf("a worker that lacks it: %v", err)
	}
}

// FuzzPairMessages checks that an order which is accepted names a real pair, and that such a result can be reported.
func FuzzPairMessages(f *testing.F) {
	f.Add(must(orderFormat.Marshal(fixtureOrder))[frame.HeaderSize:])
	f.Add(fixtureAnswer(f)[frame.HeaderSize:])
	match, referee := fixtureMatch(f), newReferee(puzzle)
	f.Fuzz(func(t *testing.T, body []byte) {
		var o order
		if data, err := orderFormat.Marshal(msgpack.RawMessage(body)); err == nil && orderFormat.Unmarshal(data, &o) == nil {
			if m, err := referee.match(o, nil); err == nil &&
				(m.Schedule().PairSize(o.Pair) != 1 || puzzle.Spec.NewGame().Reset(m.Setup(o.Pair)) != nil) {
				t.Errorf("accepted %+v", o)
			}
		}
		if data, err := resultFormat.Marshal(msgpack.RawMessage(body)); err == nil {
			if pair, _, err := decodeResult(data, match, 4); err == nil {
				summary := match.NewSummary()
				summary.Add(pair)
				if match.Report(summary, nil).Games != 1 {
					t.Errorf("accepted %+v", pair)
				}
			}
		}
	})
}
