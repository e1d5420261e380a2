package arena

import (
	"reflect"
	"slices"
	"testing"

	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/opening"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func randomTable(spec env.Spec, seed int64) *Table {
	table := &Table{Spec: spec, Setup: env.Setup{Seed: seed, League: env.DefaultLeague}}
	for seat := range spec.Players {
		table.Players = append(table.Players, Player{Untimed: true, Agent: func() env.Agent {
			return random.New(spec.FeatureSets[0].NewControls(), random.Config{Seed: uint64(seat)})
		}})
	}
	return table
}

func play(t *testing.T, table *Table) *Outcome {
	t.Helper()
	outcome, err := table.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestAgentsPlayTheSameWithAndWithoutText(t *testing.T) {
	for _, spec := range toys.All() {
		spec.Counters = []env.Counter{{Name: "letters", Count: func(seat env.Seat) int { return len(seat.AppendAnswer(nil)) }}}
		identities := map[uint64]uint64{}
		for seed := range int64(20) {
			table := randomTable(spec, seed)
			want := play(t, table)
			table.Direct = true
			got := play(t, table)
			if earlier, seen := identities[got.ID]; seen && earlier != want.ID || play(t, table).ID != got.ID {
				t.Errorf("%s, seed %d: the identity does not tell this game from others", spec.Name, seed)
			}
			identities[got.ID], got.ID = want.ID, want.ID
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s, seed %d: got %+v, want %+v", spec.Name, seed, got, want)
			}
		}
	}
}

type mutineer struct{}

func (mutineer) Decide(env.Seat) { panic("mutiny") }

func TestCountersLeaveOutOpeningsAndForfeits(t *testing.T) {
	spec := toys.Darts()
	spec.Counters = []env.Counter{{Name: "twice", Count: func(env.Seat) int { return 2 }}}
	table := randomTable(spec, 1)
	table.Players[1].Agent = func() env.Agent { return mutineer{} }
	var err error
	if table.Opening, err = opening.Draw(spec, table.Setup, 2); err != nil {
		t.Fatal(err)
	}
	outcome := play(t, table)
	if !slices.Equal(outcome.Faults, []string{"", "turn 3: panicked: mutiny", ""}) || outcome.Places[1].Above != 2 {
		t.Errorf("got %+v", outcome)
	}
	var others Effort
	others.Merge(outcome.Efforts[1])
	others.Merge(outcome.Efforts[2])
	if own := outcome.Efforts[0].Mean(0); own != 2*(toys.DartsTurns-2) || others.Mean(0) != own/2 {
		t.Errorf("the means are %v and %v", own, others.Mean(0))
	}
}
