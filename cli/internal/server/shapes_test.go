package server

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestASnapshotKeepsAHalfMadeAnswerAndTheEncodersMemory(t *testing.T) {
	for _, game := range []string{"swarm", "market"} {
		open := fields{"op": "open", "game": game, "games": 1, "opponent": "random", "player": 1}
		first, second := connect(t, 1), connect(t, 1)
		first.do(open)
		second.do(open)
		for step := range 100 {
			if step%7 == 3 {
				second.do(fields{"op": "restore", "snapshots": first.do(fields{"op": "snapshot"}).Snapshots, "later_seeds": true})
			}
			request := fields{"op": "step", "actions": frame.Int32s{int32(step % 3)}}
			want := first.do(request)
			if step >= 3 && !reflect.DeepEqual(second.do(request), want) {
				t.Fatalf("%s: step %d went another way", game, step)
			}
		}
	}
}

func TestFollowingTheChoicesPlaysTheAgentsGame(t *testing.T) {
	for _, spec := range toys.All() {
		const agent = "policy,model=builtin"
		set := spec.FeatureSets[0].Name
		if spec.Name == "stones" {
			set = toys.Coarse
		}
		answers := func(opponent string) string {
			c := connect(t, 1)
			c.do(fields{"op": "open", "game": spec.Name, "feature_set": set, "games": 1, "auto_reset": "never", "opponent": opponent})
			for over := false; !over; {
				over = c.do(fields{"op": "step", "actions": c.do(fields{"op": "choices", "agent": agent}).Actions}).Terminated[0] == 1
			}
			var played snapshot
			if err := snapshotFormat.Unmarshal(c.do(fields{"op": "snapshot"}).Snapshots[0], &played); err != nil {
				t.Fatal(err)
			}
			return string(played.Answers)
		}
		if got, want := answers(""), answers(agent); got != want {
			t.Errorf("%s: by their choices the players answer %q, and as opponents %q", spec.Name, got, want)
		}
	}
}

func TestTheClientIsAskedForEachDecisionOfEveryOtherSeat(t *testing.T) {
	for game, want := range map[string]int{"darts": 2, "swarm": toys.SwarmBees} {
		c := connect(t, 1)
		c.do(fields{"op": "open", "game": game, "games": 1, "opponents": []string{""}})
		for turn := int32(0); turn == 0; {
			turn = c.do(fields{"op": "step", "actions": frame.Int32s{0}}).State.Turns[0]
		}
		if c.questions != want {
			t.Errorf("%s: the first turn took %d questions, want %d", game, c.questions, want)
		}
	}
}

func TestAnswersSpellOutTheCandidatesOnOffer(t *testing.T) {
	c := connect(t, 1)
	c.do(fields{"op": "open", "game": "market", "games": 1, "opponent": "random"})
	c.do(fields{"op": "step", "actions": frame.Int32s{2}})
	if got, want := c.do(fields{"op": "answers"}).Answers[0], []string{"2 1", "2 2", "2 3", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDamagedDecisionsAreRefused(t *testing.T) {
	c := connect(t, 1)
	c.do(fields{"op": "open", "game": "market", "games": 1})
	for want, decisions := range map[string]frame.Int32s{"cut short": {0, 0}, "no action 9": {0, 0, 9}, "no answer": {0, 7, 0}} {
		data := must(snapshotFormat.Marshal(snapshot{Game: "market", Rules: 1, League: 3, Encoding: "market/1", Decisions: decisions}))
		if got := c.exchange(fields{"op": "restore", "snapshots": [][]byte{data}}).Error; !strings.Contains(got, want) {
			t.Errorf("got %q, want an error with %q", got, want)
		}
	}
}
