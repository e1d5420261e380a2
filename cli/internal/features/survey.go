package features

import (
	"context"

	"github.com/broadside/broadside/env"
)

// mostFacts bounds the positions and candidates that a survey keeps, and mostSamples the decisions.
const mostSamples, mostFacts = 10_000, 400_000

// survey is what the model sees in games against itself.
type survey struct {
	set       env.FeatureSet
	scores    []scores // of each game
	decisions int
	samples   []sample // drawn evenly from the decisions

	position, candidate *tally
}

type sample struct {
	env.Observation
	game int
}

func (t *table) survey(ctx context.Context, games int) (*survey, error) {
	s := &survey{set: t.set, position: newTally(t.set.Inputs), candidate: newTally(t.set.Candidate)}
	dice, room := env.Rand(1), min(mostSamples, mostFacts/(1+t.set.MaxCandidates))
	for game := range games {
		result, err := t.play(ctx, game, func(_ int, obs *env.Observation) {
			s.decisions++
			s.position.add(&obs.Facts)
			for i := range obs.Candidates {
				s.candidate.add(&obs.Candidates[i])
			}
			if len(s.samples) < room {
				s.samples = append(s.samples, sample{cloneObservation(obs), game})
			} else if i := dice.Intn(s.decisions); i < room {
				s.samples[i] = sample{cloneObservation(obs), game}
			}
		})
		if err != nil {
			return nil, err
		}
		s.scores = append(s.scores, result)
	}
	return s, nil
}

// usage fills in what the tallies say of a group.
func (s *survey) usage(g group) Group {
	t := s.position
	if g.candidate {
		t = s.candidate
	}
	result := Group{Name: g.Name, Candidate: g.candidate, Size: g.Size, NeverOn: []string{}, AlwaysOn: []string{}}
	result.On = float64(t.groups[t.groupOf[g.row]].on) / float64(t.total)
	for i, name := range g.names {
		input := t.inputs[g.row+i]
		switch input.on {
		case 0:
			result.NeverOn = append(result.NeverOn, name)
		case t.total:
			result.Varies = result.Varies || input.changes
			if !g.Real || !input.changes {
				result.AlwaysOn = append(result.AlwaysOn, name)
			}
		default:
			result.Varies = true
		}
	}
	return result
}

// tally counts how often each input and each group is on. The real values follow the binary features.
type tally struct {
	total          int
	features       int
	inputs, groups []count
	groupOf        []int
	listed         []float32 // how often the facts in hand list each feature
}

type count struct {
	on, last int // last is the tally's total when it was last on
	value    float32
	changes  bool // whether it has been on with two values
}

func newTally(in env.Inputs) *tally {
	size := in.Features + in.Values
	t := &tally{
		features: in.Features, inputs: make([]count, size), groups: make([]count, len(in.Groups)),
		groupOf: make([]int, size), listed: make([]float32, in.Features),
	}
	for i, g := range groupsOf(env.FeatureSet{Inputs: in}) {
		for member := range g.Size {
			t.groupOf[g.row+member] = i
		}
	}
	return t
}

func (t *tally) add(facts *env.Facts) {
	t.total++
	for _, feature := range facts.Features {
		t.listed[feature]++
	}
	for _, feature := range facts.Features {
		t.note(int(feature), t.listed[feature])
		t.listed[feature] = 0
	}
	for i, value := range facts.Values {
		t.note(t.features+i, value)
	}
}

func (t *tally) note(input int, value float32) {
	for _, c := range [...]*count{&t.inputs[input], &t.groups[t.groupOf[input]]} {
		if value != 0 && c.last != t.total {
			*c = count{c.on + 1, t.total, value, c.changes || c.on > 0 && c.value != value}
		}
	}
}
