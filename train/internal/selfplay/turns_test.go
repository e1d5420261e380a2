package selfplay

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/uttt"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestASequenceIsDiscountedOnlyBetweenTurns(t *testing.T) {
	const gamma, lambda = 0.9, 0.7
	const discount = gamma * gamma * gamma
	config, policy := newToy(6, 6)
	config.Set = config.Spec.FeatureSets[1]
	b := collect(t, newActor(config, 1), policy)
	// Player 0 takes two decisions, worth 1 and 3, on turns 0 and 3.
	reward := 0.25 * (1 + gamma + gamma*gamma)
	fourth := reward - 3
	third := 3 - 1 + fourth
	second := reward + discount*1 - 3 + discount*lambda*lambda*lambda*third
	want := []float64{3 - 1 + second, second, third, fourth}
	var got []float64
	for i, advantage := range b.Advantages {
		if b.Features[i] < 2 {
			got = append(got, float64(advantage))
		}
	}
	if !slices.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) < 1e-5 }) || len(b.Advantages) != b.Steps() {
		t.Errorf("%d decisions in %d teams have the advantages %v, want %v", b.Steps(), len(b.Advantages), got, want)
	}
}

// With no discount and a value of 0, a team's return is the outcome that the player went on to get, or 0 if the batch
// ends while the player is still deciding. So the last teams add up to the outcomes, however small the batches are.
func TestAWaitingPlayerIsCreditedWithTheEnding(t *testing.T) {
	for _, spec := range []env.Spec{uttt.Spec(), toys.Knockout()} {
		config, policy := untrained(spec, "", 32, 8, 1)
		config.Discount, config.Lambda = 1, 0
		for i, term := range spec.Terms {
			config.Reward[i] = map[string]float32{"win": 1}[term.Name]
		}
		clear(policy.Weights)
		var ended []float32
		config.Spec.NewGame = func() env.Game { return watched{spec.NewGame(), spec.Players, &ended} }
		actor := newActor(config, 1)
		var credited []float32
		for len(ended) < 40 {
			credited = append(credited, collect(t, actor, policy).Returns...)
		}
		isZero := func(x float32) bool { return x == 0 }
		ended, credited = slices.DeleteFunc(ended, isZero), slices.DeleteFunc(credited, isZero)
		if len(ended) < 10 || !slices.Equal(ended, credited) {
			t.Errorf("%s: the outcomes are %v, and the returns %v", spec.Name, ended, credited)
		}
	}
}

// watched notes the outcomes of its games.
type watched struct {
	env.Game
	players  int
	outcomes *[]float32
}

func (g watched) Step() {
	g.Game.Step()
	for player := 0; player < g.players && g.Done(); player++ {
		*g.outcomes = append(*g.outcomes, g.Outcome(player))
	}
}

func TestAnOpponentFillsSomeOrAllOfTheOtherSeats(t *testing.T) {
	for oneSeat, want := range map[bool]int{false: 1<<4 - 2, true: 4} {
		config, _ := untrained(toys.Knockout(), "", 32, 8, 1)
		state, seatings := NewState(300, 1), map[[env.MaxPlayers]bool]bool{}
		d := newDealer(config, &state)
		if err := d.seatOpponents(&Policy{Opponents: []Opponent{{"a", 1, func() agents.Agent { return idle{} }, oneSeat}}}); err != nil {
			t.Fatal(err)
		}
		for _, table := range d.tables {
			var opposed [env.MaxPlayers]bool
			for player, opponent := range table.opponents {
				opposed[player] = opponent != nil
			}
			seatings[opposed] = true
		}
		if len(seatings) != want || seatings[[4]bool{}] || seatings[[4]bool{true, true, true, true}] {
			t.Errorf("with OneSeat %v, the opponent sits at %v", oneSeat, seatings)
		}
	}
}

func TestASearchTeachesAWinningMoveAndItsValue(t *testing.T) {
	config, policy := untrained(toys.Stones(), "", 32, 8, 64)
	config.League = 2
	state := NewState(1, 1)
	b := new(Batch)
	if err := NewSearcher(config, 300, &state).Collect(b, policy); err != nil || b.Steps() != 64 {
		t.Fatal(b.Steps(), err)
	}
	targets := b.Targets
	for i := range b.Steps() {
		pile, taken := int(b.Features[i]), b.Action(i)+1
		// Taking them all wins, and so does earning another move.
		if taken != pile && taken%3 != 0 || targets[taken-1] < 0.2 || b.Returns[i] < 0.9 {
			t.Errorf("with %d stones, taking %d has the target %v and the value is %v", pile, taken, targets[taken-1], b.Returns[i])
		}
		targets = targets[pile:]
	}
}

// A third of these games have a random digit somewhere, after which the best digits are others.
func TestASearchStartsFromTheDecisionsThatWereTaken(t *testing.T) {
	config, policy := untrained(lock(), "", 32, 8, 600)
	state := NewState(1, 1)
	b := new(Batch)
	if err := NewSearcher(config, 2000, &state).Collect(b, policy); err != nil {
		t.Fatal(err)
	}
	strayed := 0
	for i := 0; i < b.Steps(); i += 3 {
		wanted := func(digit int) int { return int(b.Values[i+digit] * 8) }
		if wanted(1) != wanted(0)-b.Action(i) || wanted(2) != wanted(1)-b.Action(i+1) {
			strayed++
		}
		if last := wanted(2); last >= 0 && last < 4 && b.Returns[i+2] < 0.5 {
			t.Errorf("decision %d needs a %d, and has the value %v", i+2, last, b.Returns[i+2])
		} else if (last < 0 || last > 3) && i+3 < b.Steps() && b.Values[i+3] != b.Values[i] && b.Returns[i+2] > -0.5 {
			t.Errorf("decision %d is lost, and has the value %v", i+2, b.Returns[i+2])
		}
	}
	if strayed == 0 {
		t.Error("the search's own choice was always played")
	}
}

func TestASearchRefusesAGameThatItDoesNotSuit(t *testing.T) {
	config, policy := untrained(toys.Pig(), "", 32, 8, 64)
	state := NewState(1, 1)
	if err := NewSearcher(config, 4, &state).Collect(new(Batch), policy); err == nil || !strings.Contains(err.Error(), "chance") {
		t.Errorf("got %v", err)
	}
}
