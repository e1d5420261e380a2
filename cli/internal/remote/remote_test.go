package remote

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/cli/internal/match/arena"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/games/gamestest"
	"github.com/broadside/broadside/internal/stats"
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
		`the feature set "older", and the worker has "` + sea.Spec.FeatureSet: func(j *cluster.Job) { j.FeatureSet = "older" },
		"version 99 of the rules":                        func(j *cluster.Job) { j.Rules = 99 },
		`the game "chess", and the worker has caribbean`: func(j *cluster.Job) { j.Game = "chess" },
		`the kind "shell"`:                               func(j *cluster.Job) { j.Kind = "shell" },
	} {
		for _, kind := range []string{Training, Matches} {
			job := Describe(kind, "job", "v1", sea.Spec)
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
	model := models.New(sea.Spec, 32, 4, 1)
	for _, path := range []string{"good.msgpack", "bare"} {
		if err := model.Save(path); err != nil {
			t.Fatal(err)
		}
	}
	attachments, play := map[string][]byte{"sent": must(model.Encode())},
		must(Join(gamestest.Table, Describe(Matches, "job", "v1", sea.Spec)))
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

var fixtures = []struct {
	file   string
	format frame.Format
	want   any
}{
	{"order-1.bin", orderFormat, &order{League: 3, Seed: -2, Games: 9, Timeout: time.Minute, Pair: 4,
		Players: []player{{"bisect", ""}}, Record: true}},
	{"result-1.bin", resultFormat, &result{
		Pair: arena.Pair{
			Number: 4, Games: []arena.PairGame{{Result: -1, Faults: [env.MaxPlayers]string{"late"}}},
			Efforts: [env.MaxPlayers]arena.Effort{{Turns: stats.Durations{Count: 1, Sum: 5, Max: 5,
				Buckets: map[time.Duration]int64{5: 1}}, Late: 1}},
		},
		Records: []record{{Turns: []replay.Turn{{Inputs: []string{"U\n"}, Answers: [][]string{{"0 0"}}}},
			Faults: []string{"late"}, Scores: []int{0}}},
	}},
}

func TestMessagesOfVersion1StillOpen(t *testing.T) {
	for _, f := range fixtures {
		got := reflect.New(reflect.TypeOf(f.want).Elem()).Interface()
		if err := f.format.ReadFile("testdata/"+f.file, got); err != nil || !reflect.DeepEqual(got, f.want) {
			t.Errorf("%s: got %+v (error %v), want %+v", f.file, got, err, f.want)
		}
	}
}

// fixtureMatch is the match that the fixtures belong to.
func fixtureMatch(t testing.TB) *arena.Match {
	return &arena.Match{
		Game: puzzle, Terms: arena.Terms{League: 3, Seed: -2, Games: 9}, Players: []*arena.Player{{Name: "bisect"}},
		Archive: must(arena.OpenArchive(t.TempDir(), false)),
	}
}

func TestAResultMustBeTheOneOrdered(t *testing.T) {
	for i, spoil := range []func(*result){
		func(*result) {},
		func(r *result) { r.Pair.Number++ },
		func(r *result) { r.Pair.Games = nil },
		func(r *result) { r.Pair.Games[0].Result = 2 },
		func(r *result) { r.Records = nil },
		func(r *result) { r.Records[0].Scores = nil },
		func(r *result) { r.Records[0].Turns[0].Inputs = nil },
	} {
		var r result
		if err := resultFormat.ReadFile("testdata/result-1.bin", &r); err != nil {
			t.Fatal(err)
		}
		spoil(&r)
		if _, _, err := decodeResult(must(resultFormat.Marshal(r)), fixtureMatch(t), 4); (err == nil) != (i == 0) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestRelease1IsAnsweredInKindAndItsResultsAreRefused(t *testing.T) {
	answer := must(newReferee(puzzle).play(t.Context(), must(os.ReadFile("testdata/order-1.bin")), nil))
	old := resultFormat
	old.Version = 1
	var r result
	if err := old.Unmarshal(answer, &r); err != nil || r.Pair.Number != 4 || len(r.Records) != 1 {
		t.Errorf("release 1 would read %+v (error %v)", r, err)
	}
	if _, _, err := decodeResult(answer, fixtureMatch(t), 4); err == nil || !strings.Contains(err.Error(), "older") {
		t.Errorf("a result of version 1: got %v", err)
	}
}

func TestAWorkerJoinsWithAnyOfItsFeatureSets(t *testing.T) {
	game := *puzzle
	second := game.Spec.Sets()[0]
	second.Name = "shadows/other"
	game.Spec.FeatureSets = append(slices.Clone(game.Spec.FeatureSets), second)
	job := Describe(Training, "job", "v1", must(game.Spec.With(second.Name)))
	if _, err := Join(games.Table{&game}, job); err != nil || job.FeatureSet != second.Name {
		t.Errorf("a worker that has the set %s: %v", job.FeatureSet, err)
	}
	if _, err := Join(games.Table{puzzle}, job); err == nil || !strings.Contains(err.Error(), second.Name) {
		t.Errorf("a worker that lacks it: %v", err)
	}
}

// FuzzPairMessages checks that an order which is accepted names a real pair, and that such a result can be reported.
func FuzzPairMessages(f *testing.F) {
	for _, fixture := range fixtures {
		f.Add(must(os.ReadFile("testdata/" + fixture.file))[frame.HeaderSize:])
	}
	match, referee := fixtureMatch(f), newReferee(puzzle)
	f.Fuzz(func(t *testing.T, body []byte) {
		var o order
		if data, err := orderFormat.Marshal(msgpack.RawMessage(body)); err == nil && orderFormat.Unmarshal(data, &o) == nil {
			if m, err := referee.match(o, nil); err == nil &&
				(m.PairSize(o.Pair) != 1 || puzzle.Spec.NewGame().Reset(m.Setup(o.Pair)) != nil) {
				t.Errorf("accepted %+v", o)
			}
		}
		if data, err := resultFormat.Marshal(msgpack.RawMessage(body)); err == nil {
			if pair, _, err := decodeResult(data, match, 4); err == nil {
				summary := match.NewSummary()
				if summary.Add(pair); match.Report(summary, nil).Games != 1 {
					t.Errorf("accepted %+v", pair)
				}
			}
		}
	})
}
