package server

import (
	"encoding/json"
	"io"
	"math/bits"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

// client waits for each reply, and answers questions with each unit's last legal action.
type client struct {
	t         *testing.T
	requests  io.Writer
	replies   io.Reader
	words     int // in a unit's mask
	questions int
}

func connect(t *testing.T, words int) *client {
	entries := catalog.Builtin()
	for _, spec := range toys.All() {
		entry := catalog.New(spec)
		set := spec.FeatureSets[0]
		if spec.Name == "stones" {
			set = must(spec.FeatureSet(toys.Coarse))
		}
		entry.Models = append(entry.Models, func() (*models.Model, error) { return models.New(spec, set, 32, 4, 1), nil })
		entries = append(entries, entry)
	}
	table := must(games.NewTable(entries))
	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	done := make(chan error)
	s := &session{table: table, log: io.Discard, findPlayer: findPlayer}
	go func() { done <- s.serve(&input{from: requests, pause: time.Minute}, replies) }()
	t.Cleanup(func() {
		_ = toServer.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return &client{t: t, requests: toServer, replies: fromServer, words: words}
}

func (c *client) exchange(request fields) (r reply) {
	c.t.Helper()
	must(c.requests.Write(encode(request)))
	if err := replyFormat.Read(c.replies, &r); err != nil {
		c.t.Fatal(err)
	}
	return r
}

func (c *client) do(request fields) reply {
	c.t.Helper()
	r := c.exchange(request)
	for ; r.Ask != nil; c.questions++ {
		r = c.exchange(fields{"op": "answer", "actions": c.lastLegal(r.Ask)})
	}
	if r.Error != "" {
		c.t.Fatalf("%v: %s", request["op"], r.Error)
	}
	return r
}

func (c *client) lastLegal(s *state) (actions frame.Int32s) {
	for mask := range slices.Chunk(s.Legal, c.words) {
		word := len(mask) - 1
		for mask[word] == 0 {
			word--
		}
		actions = append(actions, int32(64*word+bits.Len64(mask[word])-1))
	}
	return actions
}

func TestTheClientPlaysTheOpponentOfManyGamesAtOnce(t *testing.T) {
	c := connect(t, 16)
	c.do(fields{"op": "open", "game": "stones", "games": 6, "opponents": []string{""}, "player": 1,
		"auto_reset": "never"})
	// Player 0 starts the even seeds, and takes all that it can.
	piles := c.do(fields{"op": "observe"}).State.Features
	if want := []uint16{2976, 3999, 2974, 3997, 2972, 3995}; !slices.Equal(piles, want) || c.questions != 1 {
		t.Fatalf("the piles are %v after %d questions, want %v after one", piles, c.questions, want)
	}
	// Taking 3 earns another move, so only game 1 has a question.
	piles = c.do(fields{"op": "step", "indices": frame.Int32s{1, 0}, "actions": frame.Int32s{0, 2}}).State.Features
	if !slices.Equal(piles, []uint16{2974, 2973}) || c.questions != 2 {
		t.Errorf("the piles are %v after %d questions", piles, c.questions)
	}
}

func TestAQuestionOutlastsBadAnswersAndYieldsToAnotherRequest(t *testing.T) {
	c := connect(t, 16)
	c.do(fields{"op": "open", "game": "stones", "games": 1, "opponents": []string{""}})
	if r := c.exchange(fields{"op": "step", "actions": frame.Int32s{0}}); r.Ask == nil {
		t.Fatalf("got %+v, want a question", r)
	}
	for want, actions := range map[string]frame.Int32s{"2 actions": {0, 0}, "action 1024": {1024}, "action -1": {-1}} {
		if r := c.exchange(fields{"op": "answer", "actions": actions}); !strings.Contains(r.Error, want) {
			t.Errorf("got %q, want an error with %q", r.Error, want)
		}
	}
	if r := c.exchange(fields{"op": "observe"}); r.State == nil || r.State.Features[0] != toys.FullPile-2 {
		t.Errorf("the opponent did not take its first legal action: %+v", r)
	}
	if r := c.exchange(fields{"op": "answer"}); !strings.Contains(r.Error, "no question") {
		t.Errorf("got %q", r.Error)
	}
	// A match that is given up plays no more, and neither does one whose client leaves.
	match := fields{"op": "evaluate", "game": "stones", "games": maxMatchGames, "agents": []string{""}}
	if first, second := c.exchange(match), c.exchange(match); first.Ask == nil || second.Ask == nil {
		t.Errorf("got %q and %q, want questions", first.Error, second.Error)
	}
}

func TestEachGameMeetsTheOpponentThatItDrew(t *testing.T) {
	c := connect(t, 16)
	c.do(fields{"op": "open", "game": "stones", "games": 40, "opponents": []string{"random", ""}, "player": 1,
		"workers": 2})
	seeds := make(frame.Raw[int64], 40)
	for i := range seeds {
		seeds[i] = int64(2 * i)
	}
	s := c.do(fields{"op": "reset", "seeds": seeds}).State
	for i, drawn := range s.Opponents {
		if greedy := int(s.Features[i]) == toys.FullPile-2*i-toys.MostTaken; greedy != (drawn == 1) {
			t.Errorf("game %d drew opponent %d, and has %d stones", i, drawn, s.Features[i])
		}
	}
	if !slices.Contains(s.Opponents, 0) || !slices.Contains(s.Opponents, 1) {
		t.Errorf("the draws are %v", s.Opponents)
	}
}

func TestEvaluateIsTheArenasMatch(t *testing.T) {
	for _, name := range []string{"caribbean", "uttt", "shadows", "knockout"} {
		c, game := connect(t, 0), must(must(games.NewTable(append(catalog.Builtin(), catalog.New(toys.Knockout())))).Lookup(name))
		texts := []string{"random,seed=5", "random"}[:min(game.Spec.Players, 2)]
		match := series.Match{Game: game, Terms: series.Terms{League: env.DefaultLeague, Seed: 3, Games: 9,
			Timeout: time.Hour}}
		if err := match.SetOpenings(game, nil); err != nil {
			t.Fatal(err)
		}
		for _, text := range texts {
			match.Players = append(match.Players, must(findPlayer(game, text, io.Discard)))
		}
		summary := match.NewSummary()
		for pair := range match.Pairs() {
			summary.Add(must(match.PlayPair(t.Context(), pair)))
		}
		var got series.Report
		r := c.do(fields{"op": "evaluate", "game": name, "games": 9, "seed": 3, "agents": texts, "timeout": 3600.0})
		if err := json.Unmarshal([]byte(r.Report), &got); err != nil {
			t.Fatal(err)
		}
		want := match.Report(summary, nil)
		if got.Standing != want.Standing || !slices.Equal(got.Turns, want.Turns) ||
			!slices.Equal(got.Groups, want.Groups) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestChoicesGiveTheAgentsOrders(t *testing.T) {
	for _, open := range []fields{
		{"agent": "policy,model=builtin"},
		{"agent": "policy,model=builtin", "own_side": true},
		{"agent": "policy,model=builtin", "full_actions": true, "own_side": true},
		{"agent": "policy,model=builtin", "game": "stones"}, // of another feature set
		{"agent": "policy,model=builtin", "game": "stones", "feature_set": toys.Coarse},
		{"agent": "policy,model=builtin", "game": "darts"},
		{"agent": "rule"},
		{"agent": "bisect", "game": "shadows"},
	} {
		c, agent, exact := connect(t, 0), open["agent"], 0
		delete(open, "agent")
		open["op"], open["games"], open["auto_reset"] = "open", 1, "never"
		players := len(c.do(open).Players)
		var orders []string
		for turn, over := 0, false; turn < 6 && !over; turn++ {
			choices := c.do(fields{"op": "choices", "agent": agent})
			for player := range players {
				for unit, line := range c.do(fields{"op": "advise", "agent": agent, "player": player}).Answer {
					if line != "" {
						orders = append(orders, line)
						exact += int(choices.Exact[player*len(choices.Exact)/players+unit])
					}
				}
			}
			over = c.do(fields{"op": "step", "actions": choices.Actions}).Terminated[0] == 1
		}
		var played snapshot
		if err := snapshotFormat.Unmarshal(c.do(fields{"op": "snapshot"}).Snapshots[0], &played); err != nil {
			t.Fatal(err)
		}
		same := 0
		for i, line := range strings.Split(strings.TrimSpace(string(played.Answers)), "\n") {
			if line == orders[i] {
				same++
			}
		}
		if same != exact || exact == 0 {
			t.Errorf("%v: %d choices were exact, but the agent said %q and the game got %q", open, exact, orders,
				played.Answers)
		}
	}
}

func TestSnapshotsMoveBetweenServers(t *testing.T) {
	open := fields{"op": "open", "game": "uttt", "games": 2, "opponent": "tree,model=none,iters=20", "player": 1}
	first, second := connect(t, 2), connect(t, 2)
	first.do(open)
	second.do(open)
	s := first.do(fields{"op": "reset", "seeds": frame.Raw[int64]{8, 9}}).State
	for turn := range 60 {
		if turn == 5 {
			second.do(fields{"op": "restore", "snapshots": first.do(fields{"op": "snapshot"}).Snapshots,
				"later_seeds": true})
		}
		step := fields{"op": "step", "actions": first.lastLegal(s)}
		want := first.do(step)
		s = want.State
		if turn >= 5 && !reflect.DeepEqual(second.do(step), want) {
			t.Fatalf("step %d went another way", turn)
		}
	}
	if s.Seeds[0] == 8 {
		t.Error("no game ended, so later seeds went untested")
	}
}

func TestBuiltinIsTheCatalogsModel(t *testing.T) {
	model := must(models.Decode(connect(t, 0).do(fields{"op": "builtin", "game": "stones"}).Checkpoint))
	if model.FeatureSet != toys.Coarse {
		t.Errorf("got a model for %s", model.FeatureSet)
	}
}

// snapshot-1.bin is a snapshot in version 1, which later releases must still restore.
func TestVersion1Snapshot(t *testing.T) {
	const path = "testdata/snapshot-1.bin"
	c := connect(t, 2)
	c.do(fields{"op": "open", "game": "uttt", "games": 1})
	c.do(fields{"op": "restore", "snapshots": [][]byte{must(os.ReadFile(path))}})
	if s := c.do(fields{"op": "observe"}).State; s.Turns[0] != 1 || c.lastLegal(s)[1] != 50 {
		t.Errorf("got %+v", s)
	}
}

func FuzzRestore(f *testing.F) {
	f.Add("WAIT\nFIRE 3 4\n", 1, 1, "")
	f.Add("", 1<<40, 0, "crashed")
	observe := encode(fields{"op": "observe"})
	f.Fuzz(func(t *testing.T, answers string, turn, ships int, fault string) {
		data, err := snapshotFormat.Marshal(snapshot{
			Game: "caribbean", Rules: 1, League: 3, Options: []option{{"shipsPerPlayer", ships}},
			Turn: turn, Answers: []byte(answers), Fault: fault, Forfeiter: ships, Unreported: turn%2 == 0,
		})
		if err != nil {
			t.Skip(err)
		}
		got := converse(t, openTwo, observe, encode(fields{"op": "restore", "snapshots": [][]byte{data}}), observe,
			stepTwo)
		if got[2].Error != "" && !reflect.DeepEqual(got[1], got[3]) || got[4].State == nil {
			t.Fatalf("after the reply %q, the games have changed", got[2].Error)
		}
	})
}
