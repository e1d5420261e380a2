package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
)

// maxStages bounds Settings.Stages and Settings.Exploiters.
const maxStages = 64

// Stage is a stretch of training with its own games and reward. It is written as
// "steps=5M,league=2,option.NAME=1,reward.NAME=0.5", and what it leaves out is as in the run.
type Stage struct {
	Steps int64 // its length
	// Share takes the place of Steps in a stage that has this share of the games throughout the run.
	Share   float64
	League  int
	Options []env.Option
	Reward  []float32 // in the order of the game's terms
}

// ParseStage reads one of Stages or Exploiters, and checks it against the game.
func (s *Settings) ParseStage(spec env.Spec, text string) (Stage, error) {
	stage, changed := Stage{League: s.League}, Settings{Reward: merged(s.Reward, nil)}
	for item := range strings.SplitSeq(text, ",") {
		if err := stage.set(spec, changed.Reward, item); err != nil {
			return stage, fmt.Errorf("%.60q: %w", strings.TrimSpace(item), err)
		}
	}
	if timed, shared := stage.Steps > 0 && stage.Share == 0, stage.Steps == 0 && stage.Share > 0; !timed && !shared {
		return stage, errors.New("it needs a length, such as steps=5M, or else a share of the games, such as share=0.1")
	}
	stage.Reward = changed.RewardWeights(spec)
	game := spec.NewGame()
	if err := game.Reset(env.Setup{League: stage.League}); err != nil {
		return stage, err
	}
	for _, group := range spec.Groups(stage.League) {
		if err := game.Reset(env.Setup{League: stage.League, Options: slices.Concat(group.Options, stage.Options)}); err != nil {
			return stage, err
		}
	}
	return stage, checkReward(spec, changed.Reward)
}

func (stage *Stage) set(spec env.Spec, reward map[string]float64, item string) (err error) {
	key, value, _ := strings.Cut(item, "=")
	kind, name, named := strings.Cut(strings.TrimSpace(key), ".")
	var n int64
	switch kind, value = strings.ToLower(kind), strings.TrimSpace(value); {
	case strings.TrimSpace(item) == "":
	case kind == "steps" && !named:
		stage.Steps, err = setting.Int(value)
	case kind == "share" && !named:
		stage.Share, err = setting.Float(value)
	case kind == "league" && !named:
		n, err = setting.Int(value)
		stage.League = int(n)
	case kind == "option" && named:
		n, err = setting.Int(value)
		stage.Options = append(stage.Options, env.Option{Name: setting.Spelled(name, spec.Options), Value: int(n)})
	case kind == "reward" && named:
		reward[setting.Spelled(name, termNames(spec))], err = setting.Float(value)
	default:
		err = errors.New("want steps=N, share=X, league=N, option.NAME=N or reward.NAME=WEIGHT")
	}
	return err
}

// Curriculum returns the Stages of settings that have passed Check.
func (s *Settings) Curriculum(spec env.Spec) (stages []Stage) {
	for _, text := range s.Stages {
		stage, _ := s.ParseStage(spec, text)
		stages = append(stages, stage)
	}
	return stages
}

// StageAt numbers the stage that a run is in after some steps, from 1. It is 0 once they are all over.
func StageAt(curriculum []Stage, steps int64) int {
	for i, stage := range curriculum {
		if steps < stage.Steps {
			return i + 1
		}
		steps -= stage.Steps
	}
	return 0
}

func (s *Settings) checkStages(spec env.Spec) error {
	lists := map[string][]string{"stages": s.Stages, "exploiters": s.Exploiters}
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		if len(lists[key]) > maxStages {
			return fmt.Errorf("there are %d %s, and at most %d are allowed", len(lists[key]), key, maxStages)
		}
		shared := 0.0
		for _, text := range lists[key] {
			stage, err := s.ParseStage(spec, text)
			shared += stage.Share
			switch {
			case err != nil:
				return fmt.Errorf("%s has %.80q: %w", key, text, err)
			case shared > 0 && key == "exploiters":
				return fmt.Errorf("exploiters has %.80q: an exploiter needs steps, and exploiter_share gives its share", text)
			case shared > 1:
				return errors.New("the shares of the stages add up to more than 1")
			}
		}
	}
	switch {
	case len(s.Stages) > 0 && s.Imitate != "":
		return errors.New("a run that imitates plays no games, so it takes no stages")
	case len(s.Exploiters) == 0:
	case spec.Players == 1 || s.Imitate != "" || s.Exploit != "":
		return errors.New("exploiters are for a run that plays against itself")
	case s.OpponentShare+s.PastShare+s.ExploiterShare > 1:
		return errors.New("opponent_share, past_share and exploiter_share add up to more than 1")
	}
	return nil
}
