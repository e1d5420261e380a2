package tune

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/setting"
)

// Subject is the agent that is tuned. Every variant of it plays with one model, or one build.
type Subject struct {
	Untuned *series.Player
	Ranges  []Range // each has its Start

	game   *games.Game
	text   string
	before []float64 // the untuned agent's values, which may lie outside the ranges
}

// NewSubject checks that an agent has the keys, and tells log which model it picked. Close its Untuned after use.
func NewSubject(ctx context.Context, game *games.Game, text string, ranges []Range, log io.Writer) (*Subject, error) {
	s := &Subject{Ranges: slices.Clone(ranges), game: game, text: text}
	fit := s.fitKey
	if games.IsOutside(text) {
		fit = s.fitPlaceholder
	}
	for i := range s.Ranges {
		r := &s.Ranges[i]
		before, err := fit(r)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(s.Ranges[:i], func(earlier Range) bool { return earlier.Key == r.Key }) {
			return nil, games.Usagef("-vary names %s twice", r.Key)
		}
		s.before = append(s.before, before)
	}
	var err error
	if s.Untuned, err = series.NewPlayer(ctx, game, s.Filled(text), log); err != nil {
		return nil, err
	}
	for i := range s.Ranges {
		r := &s.Ranges[i]
		if recipe := s.Untuned.Recipe; recipe != nil { // its model may bring other defaults
			fields := setting.Fields(recipe.Config, "key")
			s.before[i] = fields[slices.IndexFunc(fields, func(f setting.Field) bool { return f.Key == r.Key })].Number()
		}
		if math.IsNaN(r.Start) {
			r.Start = clamp(s.before[i], r.Low, r.High)
		}
	}
	return s, nil
}

// fitKey gives a range the type of a built-in agent's key, and returns the key's value.
func (s *Subject) fitKey(r *Range) (float64, error) {
	agent, err := s.game.Parse(s.text)
	if err != nil {
		return 0, err
	}
	fields := slices.DeleteFunc(agent.Fields(), func(f setting.Field) bool {
		return f.Type() != setting.TypeInt && f.Type() != setting.TypeFloat
	})
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.Key)
	}
	i := slices.Index(keys, setting.Spelled(r.Key, keys))
	if keys == nil {
		return 0, games.Usagef("%s has no numeric key to vary", agent.Agent.Name)
	} else if i < 0 {
		return 0, games.Usagef("%s has no numeric key %q: want %s", agent.Agent.Name, r.Key, setting.Either(keys))
	}
	r.Key, r.Whole = keys[i], fields[i].Type() == setting.TypeInt
	for _, end := range []float64{r.Low, r.High} {
		if _, err := s.game.Parse(agent.With(r.Key, format(end))); err != nil {
			return 0, fmt.Errorf("-vary %s: %w", r.Key, err)
		}
	}
	return fields[i].Number(), nil
}

// fitPlaceholder returns the value that an outside bot has before tuning: the range's start, or else its middle.
func (s *Subject) fitPlaceholder(r *Range) (float64, error) {
	if command, _ := games.CutCommand(s.text); !strings.Contains(command, placeholder(r.Key)) {
		return 0, games.Usagef(`an outside bot gets a value where its command says %s, as in "exec:./bot %[1]s"`,
			placeholder(r.Key))
	}
	if math.IsNaN(r.Start) {
		return r.value(0.5), nil
	}
	return r.Start, nil
}

func placeholder(key string) string { return "{" + key + "}" }

// Filled returns an agent string with the untuned values for any placeholders.
func (s *Subject) Filled(text string) string { return s.fill(text, s.before) }

func (s *Subject) fill(text string, values []float64) string {
	for i, r := range s.Ranges {
		text = strings.ReplaceAll(text, placeholder(r.Key), format(values[i]))
	}
	return text
}

// variant returns the player with these values. Its name is its agent string.
func (s *Subject) variant(values []float64) (_ *series.Player, err error) {
	p := *s.Untuned
	if p.IsOutside() {
		p.Name = s.fill(s.text, values)
		command, _ := games.CutCommand(p.Name)
		p.Command, err = program.Split(command)
		return &p, err
	}
	agent, err := s.game.Parse(p.Name)
	for i := 0; i < len(values) && err == nil; i++ {
		p.Name = agent.With(s.Ranges[i].Key, format(values[i]))
		agent, err = s.game.Parse(p.Name)
	}
	if err != nil {
		return nil, err
	}
	p.Recipe = p.Recipe.WithSettings(agent)
	return &p, nil
}

// ByTheClock returns a built-in variant's string without the fixed iters that games are tuned with.
func (s *Subject) ByTheClock(text string) string {
	items := slices.DeleteFunc(strings.Split(text, ","), func(item string) bool {
		key, _, isSetting := strings.Cut(item, "=")
		return isSetting && strings.EqualFold(strings.TrimSpace(key), "iters")
	})
	for _, timed := range []string{strings.Join(items, ","), strings.Join(append(items, "iters=0"), ",")} {
		if agent, err := s.game.Parse(timed); err == nil && games.WatchesClock(agent.Config) {
			return timed
		}
	}
	return text // it has no budget
}
