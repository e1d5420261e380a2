package features

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	layouts "github.com/broadside/broadside/env/features"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// In Darts the wind and the aim matter. The count of turns does not, but it is no noise, as it is given twice.
var (
	layout   = layouts.Layout{Name: "noisy/1", Units: 1, MaxCandidates: toys.MostAims}
	noise    = layout.Flags("noise", layouts.Count(8))
	turn     = layout.Flags("turn", layouts.Count(toys.DartsTurns+1))
	_        = layout.Flags("unused", layouts.Count(40))
	constant = layout.Flags("constant")
	wind     = layout.Values("wind")
	clock    = layout.Values("clock")
	aim      = layout.Candidate.Values("aim")
	static   = layout.Candidate.Values("static")
)

type noisyEncoder struct {
	toys.DartsEncoder
	dice env.Rand
}

func (e *noisyEncoder) Observe(s *toys.DartsState, plan *env.Plan[toys.Aim], obs *env.Observation) {
	e.dice = env.Rand(e.dice.Uint64() + uint64(s.Wind) + 1000*uint64(s.Aims[0]) + 1e6*uint64(plan.Player))
	noise.On(&obs.Facts, e.dice.Intn(8))
	turn.On(&obs.Facts, s.Turn)
	constant.On(&obs.Facts)
	wind.Set(&obs.Facts, float32(s.Wind)/toys.Reach)
	clock.Set(&obs.Facts, float32(s.Turn)/toys.DartsTurns)
	for i := range s.Count {
		facts := obs.Offer(i)
		aim.Set(facts, float32(s.Aims[i])/toys.Reach)
		static.Set(facts, 2*e.dice.Float32()-1)
	}
}

func noisyDarts() env.Spec {
	spec := toys.Darts()
	spec.FeatureSets = []env.FeatureSet{env.Encode[toys.DartsState, toys.Aim, noisyEncoder](layout.Set())}
	return env.Define(spec, env.Hooks[toys.DartsState, toys.Aim]{})
}

func quietly(int, int) {}

func names(groups []Group) (all []string) {
	for _, g := range groups {
		all = append(all, g.Name)
	}
	slices.Sort(all)
	return all
}

func TestNoiseRanksLastAfterAShortRun(t *testing.T) {
	spec := noisyDarts()
	for seed := range int64(3) {
		job := train.Job{Spec: spec, Dir: t.TempDir(), Settings: train.DefaultSettings(spec)}
		s := &job.Settings
		s.Seed, s.Steps, s.Workers, s.Hidden1, s.Hidden2 = seed, 30_000, 1, 32, 16
		s.Actors, s.ActorSteps, s.Batch, s.OpponentShare = 2, 512, 128, 0
		must(train.Run(t.Context(), job))
		report := must(Measure(t.Context(), spec, must(models.Load(filepath.Join(job.Dir, "best.msgpack"))), 600, quietly))
		g := report.Groups
		got := fmt.Sprint(names(g[:2]), names(g[2:4]), names(g[4:6]), names(g[6:]))
		if got != "[aim wind] [clock turn] [noise static] [constant unused]" || g[1].Reliance < 0.03 ||
			!g[4].LikeNoise() || !g[5].LikeNoise() || g[4].Sway == 0 || g[5].Sway == 0 {
			t.Errorf("seed %d:\n%s", seed, report)
		}
	}
}

func TestUsageAndCost(t *testing.T) {
	spec := noisyDarts()
	report := must(Measure(t.Context(), spec, models.New(spec, spec.FeatureSets[0], 64, 16, 1), 40, quietly))
	groups := map[string]Group{}
	for _, g := range report.Groups {
		groups[g.Name] = g
	}
	for name, want := range map[string]string{
		"turn": "1.00 true [turn-5] []", "clock": "0.80 true [] []", "constant": "1.00 false [] [constant]",
		"static": "1.00 true [] []",
	} {
		if g := groups[name]; fmt.Sprintf("%.2f %v %v %v", g.On, g.Varies, g.NeverOn, g.AlwaysOn) != want {
			t.Errorf("%s is %+v, want %s", name, g, want)
		}
	}
	// 40 rows of 64 random nibbles, at 14.75 bits a character, take about 700.
	if g := groups["unused"]; g.On != 0 || len(g.NeverOn) != 40 || g.Characters < 600 || g.Characters > 850 {
		t.Errorf("the unused group is %+v", g)
	}
	text := strings.Join(strings.Fields(report.String()), " ")
	for _, want := range []string{"600 decisions in 40 games", "unused-5 and 34 more", "Always on: constant constant"} {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
}

func TestEveryShapeOfGameIsMeasuredAlikeEachTime(t *testing.T) {
	for _, spec := range toys.All() {
		set := spec.FeatureSets[len(spec.FeatureSets)-1]
		model := models.New(spec, set, 32, 16, 1)
		first, second := must(Measure(t.Context(), spec, model, 8, quietly)), must(Measure(t.Context(), spec, model, 8, quietly))
		if first.String() != second.String() || strings.Contains(first.String(), "NaN") ||
			len(first.Groups) != len(set.Groups)+len(set.Candidate.Groups) {
			t.Errorf("%s gives\n%s\nand then\n%s", spec.Name, first, second)
		}
	}
}

func TestAnInterruptionIsAnError(t *testing.T) {
	spec := noisyDarts()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Measure(ctx, spec, models.New(spec, spec.FeatureSets[0], 32, 16, 1), 20, func(int, int) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
