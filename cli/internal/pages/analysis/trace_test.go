package analysis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/trollfarm"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

// firstTurn returns a tracer on player 0's first turn.
func firstTurn(t *testing.T, spec env.Spec, set int, options ...env.Option) *tracer {
	game := spec.NewGame()
	if err := game.Reset(env.Setup{Seed: 1, League: 3, Options: options}); err != nil {
		t.Fatal(err)
	}
	tr := &tracer{set: spec.FeatureSets[set], controls: spec.FeatureSets[set].NewControls()}
	tr.begin(game.Seat(0))
	return tr
}

func orders(trace Trace) string {
	var all []string
	for _, d := range trace.Decisions {
		all = append(all, d.Order)
	}
	return fmt.Sprintf("%q %q", all, trace.Rest)
}

func TestEachPartOfAnOrderShowsWhatItSettles(t *testing.T) {
	tr := firstTurn(t, toys.Market(), 0)
	tr.seat.(*env.SeatOf[toys.MarketState, toys.Purchase]).State.Cheap = 0b0101
	trace := tr.trace([]string{"2 3; 1 1"})
	if got, want := orders(trace), `["offer-cheap → 2 …" "2 3" "offer-dear → 1 …" "1 1" "offer-leave"] []`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for key, want := range map[int]string{
		2: "[offer-cheap → 0 … offer-dear → 1 … offer-dear → 3 … offer-leave]", 3: "[1 1 1 2 1 3]",
	} {
		if got := fmt.Sprint(trace.Find(key).Choices); got != want {
			t.Errorf("decision %d has the choices %s, want %s", key, got, want)
		}
	}
	if got, want := orders(tr.trace([]string{"WAIT"})), `["offer-leave"] []`; got != want {
		t.Errorf("an empty list gives %s, want %s", got, want)
	}
}

func TestOrdersThatNoActionGivesStayWithTheirUnits(t *testing.T) {
	fleet := firstTurn(t, caribbean.Spec(), 0, env.Option{Name: caribbean.OptionShips, Value: 3})
	for answer, want := range map[string]string{
		"FIRE 0 0,WAIT hello,FIRE 22 20": `["FIRE 0 0" "WAIT" "FIRE 22 20"] []`,
		"SLOWER,PORT,WAIT":               `["SLOWER" "PORT" "WAIT"] []`,
		"PORT,dance,WAIT":                `["PORT" "dance" "WAIT"] []`,
		"dance":                          `["" "" ""] ["dance"]`,
	} {
		if got := orders(fleet.trace(strings.Split(answer, ","))); got != want {
			t.Errorf("%s gives %s, want %s", answer, got, want)
		}
	}
	for set := range 2 {
		trace := firstTurn(t, toys.Swarm(), set).trace([]string{"39 2;99 1;3 1"})
		got := fmt.Sprintf("%q %q %q %q", trace.Find(3).Order, trace.Find(4).Order, trace.Find(39).Order, trace.Rest)
		if want := `"3 1" "" "39 2" ["99 1"]`; got != want {
			t.Errorf("set %d of the swarm gives %s, want %s", set, got, want)
		}
	}
}

// lateSwarm notes a bee's flower in Choose, and gives the order in Next. Only even bees decide.
type lateSwarm struct{ Flower int }

func (e *lateSwarm) Next(_ *toys.SwarmState, plan *env.Plan[toys.Visit]) (int, bool) {
	if plan.Key != env.NoKey {
		plan.Add(toys.Visit{Bee: plan.Key, Flower: e.Flower})
		plan.Add(toys.Visit{Bee: plan.Key + 1})
	}
	return len(plan.Orders), len(plan.Orders) < 4
}

func (*lateSwarm) Observe(_ *toys.SwarmState, _ *env.Plan[toys.Visit], obs *env.Observation) {
	for flower := range toys.Colours {
		obs.Offer(flower)
	}
}

func (e *lateSwarm) Choose(_ *toys.SwarmState, _ *env.Plan[toys.Visit], action int) {
	e.Flower = action
}

func TestAnOrderThatNextGivesBelongsToTheChoiceBehindIt(t *testing.T) {
	spec := toys.Swarm()
	spec.FeatureSets = []env.FeatureSet{env.Encode[toys.SwarmState, toys.Visit, lateSwarm](env.FeatureSet{MaxCandidates: 3})}
	tr := firstTurn(t, env.Define(spec, env.Hooks[toys.SwarmState, toys.Visit]{}), 0)
	if got, want := orders(tr.trace([]string{"0 2;1 0;2 1;3 0"})), `["0 2" "2 1"] ["1 0" "3 0"]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALineOfCandidatesIsSpeltInAnswers(t *testing.T) {
	line := []agents.Move{
		{Action: 2}, {Key: 1, Action: toys.Amounts + 3}, {Key: 2, Action: toys.Leave},
		{Player: 1, Action: toys.Leave}, {Action: 1},
	}
	if got, want := fmt.Sprint(firstTurn(t, toys.Market(), 0).spell(line)), "[{true 2 3} {false WAIT}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANewOrderIsFoundAfterAnySeparator(t *testing.T) {
	for _, separator := range []string{"\n", ";", " | ", " ", ", "} {
		if got := join(added(split("GO 1 2\n"), split("GO 1 2"+separator+"GO 3 4\n"))); got != "GO 3 4" {
			t.Errorf("after %q the new order is %q", separator, got)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("2 3;2 1;0 0")
	f.Fuzz(func(t *testing.T, line string) {
		if trace := firstTurn(t, toys.Market(), 0).trace([]string{line}); len(trace.Decisions) == 0 {
			t.Errorf("%q has no decision", line)
		}
	})
}

// A design takes five decisions that give no order, so the model's favourite fits each of them when it is taken alone.
func TestTheModelsTasteDoesNotHideAnOrder(t *testing.T) {
	spec := trollfarm.Spec()
	for seed := range uint64(3) {
		tr := firstTurn(t, spec, 0)
		tr.net = must(models.New(spec, tr.set, 32, 24, seed).Network()).NewEvaluator()
		tr.trace([]string{"TRAIN 1 1 1 1"})
		if got := ordersOn(tr.seat); !slices.Contains(got, "TRAIN 1 1 1 1") {
			t.Errorf("with model %d the decisions come to %q", seed, got)
		}
	}
}
