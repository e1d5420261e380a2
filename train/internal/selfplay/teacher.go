package selfplay

import (
	"fmt"
	"slices"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/train/internal/forward"
)

// label adds a decision to the batch, with what the teacher would do there.
func (a *Actor) label(b *Batch, p *player, obs *env.Observation, row int) error {
	switch {
	case p.coach == nil:
		a.chances = a.teacher.Chances(a.chances, row)
	case p.coach.err != nil:
		return fmt.Errorf("the teacher's %s: %w", a.TeacherSet.Name, p.coach.err)
	default:
		a.chances = p.coach.targets(a.chances[:0], p, obs)
	}
	b.Teach(&a.Shape, obs, slices.Index(a.chances, slices.Max(a.chances)), a.chances)
	return nil
}

// tutor is a teacher whose feature set is not the student's.
type tutor struct {
	set env.FeatureSet
	net forward.Pass
	// counterparts has the teacher's action of the same name for each of the student's, or -1.
	// It is nil unless the two sets decide for the same units and share a name.
	counterparts []int

	obs     env.Observation
	chances []float32
}

func newTutor(config *Config) *tutor {
	t := &tutor{set: config.TeacherSet}
	t.net.Load(config.Teacher.Shape, config.Teacher.Weights)
	known := func(name string) bool { return slices.Contains(t.set.Actions, name) }
	if t.set.Units > 0 && t.set.Units == config.Set.Units && slices.ContainsFunc(config.Set.Actions, known) {
		for _, name := range config.Set.Actions {
			t.counterparts = append(t.counterparts, slices.Index(t.set.Actions, name))
		}
	}
	return t
}

// coach is the tutor in the seat of one student, for one game. It gives an answer of its own on every turn.
type coach struct {
	*tutor
	controls env.Controls
	dice     env.Rand // its own, so that a replay restores the encoder's memory
	err      error

	answer env.Seat
	value  float32   // as of its latest decisions
	keys   []int     // of this turn's, if there are counterparts
	odds   []float32 // for each of those, of each of the teacher's actions
}

func (t *tutor) newCoach(dice env.Rand) *coach {
	return &coach{tutor: t, controls: t.set.NewControls(), dice: dice}
}

// play draws the teacher's answer on a copy of the seat.
func (c *coach) play(seat env.Seat) {
	c.answer, c.keys, c.odds = seat.Clone(), c.keys[:0], c.odds[:0]
	c.controls.Begin(c.answer)
	var sum, count float32
	for key, due := c.controls.Next(); due && c.err == nil; key, due = c.controls.Next() {
		c.controls.Observe(&c.obs)
		if c.err = forward.Bound(&c.obs); c.err != nil {
			return
		}
		c.net.Run(&c.obs)
		if c.set.Units > 0 || count == 0 { // a later value in a sequence depends on the teacher's own choices
			sum, count = sum+c.net.Value(0), count+1
			c.value = sum / count
		}
		c.chances = c.net.Chances(c.chances, 0)
		if c.counterparts != nil {
			c.keepOdds(key)
		}
		c.controls.Choose(int(c.obs.Actions[draw(c.chances, &c.dice)]))
	}
}

func (c *coach) keepOdds(key int) {
	start := len(c.odds)
	c.keys, c.odds = append(c.keys, key), append(c.odds, make([]float32, len(c.set.Actions))...)
	for i, action := range c.obs.Actions {
		c.odds[start+int(action)] = c.chances[i]
	}
}

// targets appends those of the student's present decision. They are the teacher's probabilities by name,
// if it took the same decision, and otherwise all go to the action that comes nearest to its answer.
func (c *coach) targets(dst []float32, student *player, obs *env.Observation) []float32 {
	dst = append(dst, make([]float32, len(obs.Actions))...)
	decision := slices.Index(c.keys, student.key)
	if decision < 0 {
		action, _ := student.controls.Nearest(obs, c.answer)
		dst[obs.Index(action)] = 1
		return dst
	}
	for i, action := range obs.Actions {
		dst[i] = 1e-9 // the teacher may know none of them
		if counterpart := c.counterparts[action]; counterpart >= 0 {
			dst[i] += c.odds[decision*len(c.set.Actions)+counterpart]
		}
	}
	return normalise(dst)
}

func normalise(odds []float32) []float32 {
	var sum float32
	for _, x := range odds {
		sum += x
	}
	for i := range odds {
		odds[i] /= sum
	}
	return odds
}
