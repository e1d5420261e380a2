package envtest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/broadside/broadside/env"
)

// decision is one that has been taken.
type decision struct {
	key, action int
	obs         env.Observation
	set         *env.FeatureSet
}

// decide gives a random answer. It holds every observation to the set's declarations, in whichever check it is made.
func (t *trial) decide(side env.Side, dice *env.Rand) (taken []decision) {
	keys := map[int]bool{}
	for key, due := side.Next(); due; key, due = side.Next() {
		const endless = 10_000
		switch {
		case key < 0 || keys[key]:
			must(fmt.Errorf("%sNext gives the key %d, but keys are not negative and come once in a turn", t.doing, key))
		case len(taken) == endless:
			must(fmt.Errorf("%sNext still has a decision due after %d in one turn", t.doing, endless))
		}
		d := decision{key: key, set: &t.set}
		side.Observe(&d.obs)
		if err := checkObservation(&d.obs, &t.set); err != nil {
			must(fmt.Errorf("%sfor the key %d, Observe %w", t.doing, key, err))
		}
		d.action = d.obs.Draw(dice)
		side.Choose(d.action)
		taken, keys[key] = append(taken, d), true
		t.work += 1 + (len(d.obs.Features)+len(d.obs.Values)+len(d.obs.Actions))/50 + len(d.obs.Candidates)/4
	}
	return taken
}

func checkObservation(obs *env.Observation, set *env.FeatureSet) error {
	distinct := slices.Compact(slices.Sorted(slices.Values(obs.Actions)))
	switch fixed := set.MaxCandidates == 0; {
	case len(distinct) == 0:
		return errors.New("gives no action: give one, such as waiting, or let Next skip the decision")
	case fixed && len(obs.Candidates) > 0 || !fixed && len(obs.Candidates) != len(obs.Actions):
		return errors.New("must call Allow if the set has Actions, and Offer if it has MaxCandidates")
	case len(distinct) < len(obs.Actions):
		return fmt.Errorf("gives an action twice: %v", obs.Actions)
	case fixed && !slices.IsSorted(obs.Actions):
		return fmt.Errorf("must allow actions in rising order, and gives %v", obs.Actions)
	case fixed && (distinct[0] < 0 || int(slices.Max(distinct)) >= len(set.Actions)):
		return fmt.Errorf("allows %v, but Actions has only 0 to %d", obs.Actions, len(set.Actions)-1)
	case len(obs.Candidates) > set.MaxCandidates:
		return fmt.Errorf("offers %d candidates, but MaxCandidates is %d", len(obs.Candidates), set.MaxCandidates)
	}
	for i := range obs.Candidates {
		if err := checkFacts(&obs.Candidates[i], &set.Candidate); err != nil {
			return fmt.Errorf("%w, in the candidate %d", err, obs.Actions[i])
		}
	}
	return checkFacts(&obs.Facts, &set.Inputs)
}

func checkFacts(facts *env.Facts, in *env.Inputs) error {
	if len(facts.Values) != in.Values {
		return fmt.Errorf("leaves %d values, but the set declares %d", len(facts.Values), in.Values)
	}
	for i, value := range facts.Values {
		if inRange := math.Abs(float64(value)) <= env.MaxValue; !inRange {
			return fmt.Errorf("sets %q to %v: scale it to about -1 to 1, and never beyond ±%d",
				in.ValueNames[i], value, env.MaxValue)
		}
	}
	sorted := slices.Sorted(slices.Values(facts.Features))
	if len(sorted) > 0 && int(slices.Max(sorted)) >= in.Features {
		return fmt.Errorf("turns on feature %d, but only %d are declared there", slices.Max(sorted), in.Features)
	}
	rest := sorted
	for _, group := range in.Groups {
		count := 0
		for ; !group.Real && count < len(rest) && int(rest[count]) < group.Start+group.Size; count++ {
			if count >= group.Repeats && rest[count] == rest[count-group.Repeats] {
				return fmt.Errorf("turns on %q more than %d times: declare its group with Counting",
					in.FeatureNames[rest[count]], group.Repeats)
			}
		}
		if count > group.Most {
			return fmt.Errorf("turns on %d features of the group %q, which has room for %d: raise that with Most",
				count, group.Name, group.Most)
		}
		rest = rest[count:]
	}
	if len(sorted) > in.MaxActive {
		return fmt.Errorf("turns on %d features, but MaxActive is %d", len(sorted), in.MaxActive)
	}
	return nil
}

// describe gives a line to each thing that a network would read, so that the first difference names it.
func describe(taken []decision) string {
	var text []byte
	for _, d := range taken {
		prefix := "key " + strconv.Itoa(d.key) + ": "
		text = appendFacts(text, prefix, &d.obs.Facts, &d.set.Inputs)
		text = append(append(text, prefix...), "actions"...)
		for _, action := range d.obs.Actions {
			text = strconv.AppendInt(append(text, ' '), int64(action), 10)
		}
		text = append(text, '\n')
		for i := range d.obs.Candidates {
			candidate := prefix + "candidate " + strconv.Itoa(int(d.obs.Actions[i])) + ": "
			text = appendFacts(text, candidate, &d.obs.Candidates[i], &d.set.Candidate)
		}
	}
	return string(text)
}

func appendFacts(text []byte, prefix string, facts *env.Facts, in *env.Inputs) []byte {
	for _, feature := range slices.Sorted(slices.Values(facts.Features)) {
		text = append(append(append(text, prefix...), in.FeatureNames[feature]...), '\n')
	}
	for i, value := range facts.Values {
		if value == 0 { // as most are in a large set
			continue
		}
		text = append(append(append(text, prefix...), in.ValueNames[i]...), " = "...)
		text = append(strconv.AppendFloat(text, float64(value), 'g', -1, 32), '\n')
	}
	return text
}

// checkDecisions takes each turn's decisions again, as searches do: with Observe, and then without it.
func checkDecisions(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		controls, seat := g.borrow(player)
		dice, again := g.dice, g.dice
		taken, text := t.decide(controls, &dice), answerOf(seat)
		controls.Rewind()
		err := same("the same turn, taken again, looks different: an Encoder must not change the State, "+
			"loop over a map, or hold a slice without a CopyFrom", describe(t.decide(controls, &again)), describe(taken))
		if err != nil {
			return err
		}
		controls.Rewind()
		if err := checkValueOnly(controls, taken); err != nil {
			return err
		}
		controls, seat = g.borrow(player)
		for _, d := range taken {
			t.doing = "the viewer calls WriteOrders on an unfinished answer, which may have no order yet, and then "
			answerOf(seat)
			t.doing = "when Choose is called without Observe, as a search may, "
			controls.Next()
			before := snapshot(ordersOf(seat))
			given := ordersOf(seat).Len()
			controls.Choose(d.action)
			if ordersOf(seat).Len() < given || before.changeIn(ordersOf(seat).Slice(0, given)) != "" {
				return errors.New("Choose changes an earlier order, and may only add new ones")
			}
		}
		controls.Next()
		t.doing = ""
		return same("Choose gives another answer without Observe, which a search may leave out", answerOf(seat), text)
	})
}

func checkValueOnly(side env.Side, taken []decision) error {
	obs := env.Observation{ValueOnly: true}
	for _, d := range taken {
		side.Next()
		side.Observe(&obs)
		if !slices.Equal(obs.Features, d.obs.Features) || !slices.Equal(obs.Values, d.obs.Values) {
			return errors.New("with ValueOnly, Observe describes the position differently, and may leave out only the candidates")
		}
		side.Choose(d.action)
	}
	return nil
}

func owedSecondDecision(_ env.Spec, set env.FeatureSet) string {
	if set.Units > 0 {
		return ""
	}
	return fmt.Sprintf("every turn has one decision in %s, with the key 0: set Units to 1", set.Name)
}

// checkUnits checks that decisions are independent. For a set without Units, it finds a turn that needs none.
func checkUnits(t *trial) error {
	return t.playMovers(func(g *table, player int) error {
		controls, _ := g.borrow(player)
		dice := g.dice
		taken := t.decide(controls, &dice)
		if t.set.Units == 0 {
			if len(taken) != 1 || taken[0].key != 0 {
				return errors.New("the turn is not just one decision")
			}
			return nil
		}
		for i, d := range taken {
			if d.key >= t.set.Units || i > 0 && d.key < taken[i-1].key {
				return fmt.Errorf("Next gives the key %d, but Units says that keys rise and are below %d", d.key, t.set.Units)
			}
		}
		controls.Rewind()
		t.doing = "with Units, the gym observes all of a turn's decisions before it calls Choose, so Next must go by plan.Key, but "
		unchosen := t.decide(undecided{controls}, &dice)
		t.doing = ""
		return same("a decision depends on an earlier choice of the turn, so Units must be 0", describe(unchosen), describe(taken))
	})
}

// undecided is a Side that leaves out Choose.
type undecided struct{ env.Side }

func (undecided) Choose(int) {}

func checkEnd(t *trial) error {
	if !t.set.ObservesEnd {
		return nil
	}
	g := t.finish()
	t.doing = "the set has ObservesEnd, but once the game is over "
	for player, controls := range g.controls {
		controls.Begin(g.Seat(player))
		t.decide(undecided{controls}, &g.dice)
	}
	return nil
}
