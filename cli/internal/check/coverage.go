package check

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/replay"
	"github.com/broadside/broadside/env"
)

// Coverage says which kinds of action the games have proven, in terms of the default feature set.
type Coverage struct {
	Set string `json:"feature_set"`
	// Words counts the words of the orders that were played, leaving out those with digits.
	Words map[string]int `json:"words"`
	// UnplayedWords are words that the set could have played.
	UnplayedWords []string `json:"unplayed_words"`
	// Unplayed has the set's fixed actions that were never played or, if it has candidates,
	// the features that no played candidate had.
	Unplayed   []string `json:"unplayed"`
	Candidates bool     `json:"candidates"`

	byGroup [][]string // Unplayed again, for candidates
}

// tally gathers a Coverage.
type tally struct {
	set            env.FeatureSet
	kinds          []string // the fixed actions, or the candidates' features
	played         []bool
	words, offered map[string]int
	obs            env.Observation
}

func newTally(spec env.Spec) *tally {
	set := spec.FeatureSets[0]
	kinds := slices.Concat(set.Actions, set.Candidate.FeatureNames)
	return &tally{
		set: set, kinds: kinds, played: make([]bool, len(kinds)), words: map[string]int{}, offered: map[string]int{},
	}
}

// add plays a game again, which also shows that the port repeats itself.
func (t *tally) add(record *replay.Replay) error {
	var controls []env.Controls
	var samplers []agents.Agent
	for range record.Names {
		controls = append(controls, t.set.NewControls())
		samplers = append(samplers, random.New(t.set.NewControls(), random.Config{Seed: uint64(record.Setup.Seed)}))
	}
	_, err := record.Play(func(turn int, game env.Game) error {
		for player, text := range record.Turns[turn-1].Answers {
			seat := game.Seat(player)
			if len(text) == 0 || seat.ReadAnswer(text) != nil {
				continue
			}
			countWords(t.words, text)
			t.trace(controls[player], seat)
			// A random answer shows which words there are, however many decisions it takes to write one.
			samplers[player].Decide(seat)
			countWords(t.offered, replay.AnswerOf(seat))
		}
		return nil
	})
	return err
}

// trace marks every action that gives what the answer on a seat has. Several may give the same order.
func (t *tally) trace(controls env.Controls, seat env.Seat) {
	if !slices.Contains(t.played, false) {
		return
	}
	answer := seat.Clone()
	controls.Begin(seat)
	for _, due := controls.Next(); due; _, due = controls.Next() {
		controls.Observe(&t.obs)
		for i, action := range t.obs.Actions {
			kinds := []uint16{uint16(action)}
			if len(t.obs.Candidates) > 0 {
				kinds = t.obs.Candidates[i].Features
			}
			if !slices.ContainsFunc(kinds, func(kind uint16) bool { return !t.played[kind] }) {
				continue
			}
			if _, exact := controls.Nearest(&env.Observation{Actions: t.obs.Actions[i : i+1]}, answer); exact {
				for _, kind := range kinds {
					t.played[kind] = true
				}
			}
		}
		nearest, _ := controls.Nearest(&t.obs, answer)
		controls.Choose(nearest)
	}
}

func countWords(counts map[string]int, answer []string) {
	apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for _, line := range answer {
		for word := range strings.FieldsFuncSeq(line, apart) {
			if !strings.ContainsFunc(word, unicode.IsDigit) {
				counts[word]++
			}
		}
	}
}

func (t *tally) coverage() *Coverage {
	c := &Coverage{
		Set: t.set.Name, Words: t.words, UnplayedWords: []string{},
		Unplayed: t.unplayed(0, len(t.kinds)), Candidates: t.set.MaxCandidates > 0,
	}
	for _, word := range slices.Sorted(maps.Keys(t.offered)) {
		if t.words[word] == 0 {
			c.UnplayedWords = append(c.UnplayedWords, word)
		}
	}
	for _, group := range t.set.Candidate.Groups {
		if group.Real {
			continue
		}
		if names := t.unplayed(group.Start, group.Size); len(names) > 0 {
			c.byGroup = append(c.byGroup, names)
		}
	}
	return c
}

func (t *tally) unplayed(first, count int) []string {
	names := []string{}
	for kind := first; kind < first+count; kind++ {
		if !t.played[kind] {
			names = append(names, t.kinds[kind])
		}
	}
	return names
}
