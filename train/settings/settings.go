// Package settings describes a training run, and works its settings out from the layers that name them.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/arena/opening"
	"github.com/broadside/broadside/internal/cpus"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/models/nn"
)

// The values of Settings.Method.
const (
	PPO    = "ppo"
	Search = "search"
)

// Limits are the settings that may change whenever a run is continued.
type Limits struct {
	Time      time.Duration `toml:"time" min:"0" help:"stop after this long, counted from this start (5m if steps is not set either)"`
	Steps     int64         `toml:"steps" min:"0" help:"stop when the run's total of decisions reaches this"`
	Workers   int           `toml:"workers" min:"1" max:"1024" help:"cores to use"`
	SaveEvery time.Duration `toml:"save_every" min:"1" help:"time between saves"`
}

// Settings describe a run. Start from Default.
type Settings struct {
	Game   string `toml:"game" help:"the game to learn"`
	League int    `toml:"league" help:"the league whose rules apply"`
	Seed   int64  `toml:"seed" help:"seeds the weights and the games"`
	Limits

	// Features picks one of the Spec's feature sets. Empty means the run's own, or for a new run the game's default.
	Features string `toml:"features" help:"the feature set that the network sees"`
	// Method is "ppo" or "search". Empty means "ppo".
	Method      string `toml:"method" help:"what teaches the network: ppo, or search for a game that the agent tree can play"`
	Simulations int    `toml:"simulations" min:"0" max:"65536" help:"simulations for each move when the method is search"`
	Passes      int    `toml:"passes" min:"0" max:"64" help:"how often a searched move is learned from, each time in another symmetry"`

	Hidden1 int `toml:"hidden1" min:"32" max:"512" help:"units in the first hidden layer, a multiple of 32"`
	Hidden2 int `toml:"hidden2" min:"1" max:"512" help:"units in the second hidden layer; multiples of 24 are fastest"`
	// Shallow makes a weaker value, and so quick a one that the agent tree can value every child of a node.
	Shallow bool `toml:"shallow" help:"take the value from the first layer alone, which suits the agent tree"`

	LearningRate float64 `toml:"learning_rate" min:"0" help:"Adam's starting rate"`
	DecaySteps   int64   `toml:"decay_steps" min:"1" help:"the rate is divided by sqrt(1 + steps/decay_steps)"`
	AnnealSteps  int64   `toml:"anneal_steps" min:"0" help:"if set, the rate also falls in a line, to a fiftieth at this many steps"`
	RoundFrom    int64   `toml:"round_from" min:"0" help:"the step at which rounding the first layer to 4 bits starts"`
	RoundUntil   int64   `toml:"round_until" min:"0" help:"the step by which it is all rounded; 0 for no rounding in training"`
	RoundBits    float64 `toml:"round_bits" min:"0" max:"4" help:"if set, round so coarsely that a weight compresses to about this many bits"`
	WeightDecay  float64 `toml:"weight_decay" min:"0" max:"10" help:"AdamW's decay"`
	Averaging    float64 `toml:"averaging" min:"0" max:"1" help:"checkpoints average the weights over about this share of the run"`
	Batch        int     `toml:"batch" min:"64" max:"65536" help:"decisions in an optimiser step"`
	Clip         float64 `toml:"clip" min:"0" max:"1" help:"PPO's clip range"`
	Entropy      float64 `toml:"entropy" min:"0" max:"10" help:"the weight of the entropy bonus"`
	MinUse       float64 `toml:"min_use" min:"0" max:"0.5" help:"an action that is played less than this where it is legal is encouraged"`
	ValueWeight  float64 `toml:"value_weight" min:"0" help:"the weight of the value loss"`
	Discount     float64 `toml:"discount" min:"0" max:"1" help:"the discount a turn"`
	Lambda       float64 `toml:"lambda" min:"0" max:"1" help:"of generalised advantage estimation"`
	JointValue   float64 `toml:"joint_value" min:"0" max:"1" help:"above 0, both sides' values judge a turn; near 1, each judges only its own part"`

	Actors     int `toml:"actors" min:"1" max:"256" help:"batches of experience in a round; they are played in parallel"`
	ActorGames int `toml:"actor_games" min:"1" max:"256" help:"games that each actor plays side by side"`
	ActorSteps int `toml:"actor_steps" min:"64" max:"8192" help:"decisions in a batch of experience"`

	Opponents     []string `toml:"opponents" help:"an agent to train against; repeat for several, or give \"\" for none"`
	OpponentShare float64  `toml:"opponent_share" min:"0" max:"1" help:"the share of games against those agents"`
	PastShare     float64  `toml:"past_share" min:"0" max:"1" help:"the share of games against the run's past policies"`
	PastPolicies  int      `toml:"past_policies" min:"1" max:"64" help:"how many past policies to keep"`

	// Each of Exploiters is a Stage, for which a copy of the policy trains against the policy before it joins the pool.
	Exploiters     []string `toml:"exploiters" help:"an exploiter to train for the pool, written as a stage; repeat for several, which take turns"`
	ExploiterEvery int64    `toml:"exploiter_every" min:"1" help:"steps between exploiters, each trained at the next evaluation"`
	ExploiterShare float64  `toml:"exploiter_share" min:"0" max:"1" help:"the share of games against exploiters, once there is one"`

	// Exploit takes the place of Opponents and the shares: every game is against this agent.
	Exploit      string  `toml:"exploit" help:"train a best response to this frozen agent, to see how beatable it is"`
	OutsideShare float64 `toml:"outside_share" min:"0" max:"1" help:"the most of the cores' time that outside programs take"`

	// Imitate names the games that Job.Recordings yields, which are then all that the run learns from.
	Imitate       string  `toml:"imitate" help:"learn from the saved games in this folder, instead of by playing"`
	ImitateOnly   string  `toml:"imitate_only" help:"with imitate, learn only the moves of the winner, or of the player with this name"`
	ImitateRating float64 `toml:"imitate_rating" min:"0" help:"with imitate, learn only from players whom the site's replay rates at least this"`

	Yardstick string `toml:"yardstick" help:"an agent to report against; it affects neither training nor promotion"`
	EvalEvery int64  `toml:"eval_every" min:"1" help:"steps between evaluations, or a hundredth of the run if that is more"`
	EvalGames int    `toml:"eval_games" min:"2" max:"100000" help:"games against each agent in an evaluation"`
	Openings  int    `toml:"openings" min:"0" max:"1000" help:"random moves that start each pair of games in an evaluation"`

	Reward map[string]float64 `toml:"reward" help:"a reward term's weight, as NAME=WEIGHT; repeat for several"`
	// Stages is the curriculum, after which the run has its own league and reward. See Stage.
	Stages []string `toml:"stages" help:"a stage to start with, as steps=N,league=N,option.NAME=N,reward.NAME=WEIGHT (share=X for steps=N mixes it in throughout); repeat for several, or give \"\" for none"`
}

// Default returns plain self-play against the run's own past, with no scripted opponents.
func Default(spec env.Spec) Settings {
	s := Settings{
		Game: spec.Name, League: env.DefaultLeague, Seed: 1, Limits: DefaultLimits(),
		Method: PPO, Simulations: 32, Passes: 4,
		Hidden1: 96, Hidden2: 48,
		LearningRate: 0.002, DecaySteps: 4_000_000, WeightDecay: 0.01, Averaging: 0.03,
		Batch: 1024, Clip: 0.2, Entropy: 0.015, ValueWeight: 4, Discount: 0.99, Lambda: 0.8,
		Actors: 8, ActorGames: 16, ActorSteps: 1024,
		OpponentShare: 0.15, PastShare: 0.15, PastPolicies: 12, OutsideShare: 0.25,
		ExploiterEvery: 20_000_000, ExploiterShare: 0.1,
		EvalEvery: 5_000_000, EvalGames: 96,
		Reward: map[string]float64{},
	}
	for _, term := range spec.Terms {
		s.Reward[term.Name] = widen(term.Weight)
	}
	return s
}

// DefaultLimits uses every core, and sets neither a time nor a number of steps.
func DefaultLimits() Limits {
	return Limits{Workers: min(cpus.Available(), maxWorkers), SaveEvery: 30 * time.Second}
}

// Check says what is wrong with the settings, if anything.
func (s *Settings) Check(spec env.Spec) error {
	if s.Game != spec.Name {
		return fmt.Errorf("the settings are for the game %q, not %s", s.Game, spec.Name)
	}
	if err := spec.NewGame().Reset(env.Setup{League: s.League}); err != nil {
		return err
	}
	set, err := spec.FeatureSet(s.Features)
	if err != nil {
		return err
	}
	for _, field := range s.Fields() {
		if err := field.Check(); err != nil {
			return fmt.Errorf("%s is %v: %w", field.Key, field, err)
		}
	}
	setup := env.Setup{League: s.League, Options: spec.Groups(s.League)[0].Options}
	if err := opening.Check(spec, setup, s.Openings); err != nil {
		return fmt.Errorf("openings: %w", err)
	}
	if err := cmp.Or(checkReward(spec, s.Reward), s.checkStages(spec)); err != nil {
		return err
	}
	switch {
	case s.Method != "" && s.Method != PPO && s.Method != Search:
		return fmt.Errorf("unknown method %.40q: want %s or %s", s.Method, PPO, Search)
	case s.Method == Search && tree.Suits(spec) != nil:
		return fmt.Errorf("the method search is not sound for %s, because %v: use ppo", spec.Name, tree.Suits(spec))
	case s.Method == Search && s.Simulations < 2:
		return fmt.Errorf("simulations is %d, and the method search needs at least 2", s.Simulations)
	case s.RoundFrom > 0 && s.RoundUntil <= s.RoundFrom:
		return errors.New("round_until must be after round_from")
	case s.RoundBits > 0 && s.RoundFrom == 0:
		return errors.New("round_bits needs a round_from above 0: the steps before it show which weights matter")
	case s.Hidden1%32 != 0:
		return fmt.Errorf("hidden1 is %d, not a multiple of 32", s.Hidden1)
	case s.Shallow && !models.CanBeShallow(s.Shape(set)):
		return errors.New("shallow needs a hidden2 of at least 2, and a feature set without real values")
	case s.OpponentShare+s.PastShare > 1:
		return errors.New("opponent_share and past_share add up to more than 1")
	case s.Actors*s.LargestBatch(set) > maxRound:
		return fmt.Errorf("actors times actor_steps is over %d", maxRound)
	case spec.Players == 1 && s.Exploit != "":
		return fmt.Errorf("%s is for one player, so there is no agent to exploit", spec.Name)
	case s.Exploit != "" && s.Imitate != "":
		return errors.New("a run cannot both exploit and imitate: imitate first, then exploit with -init")
	case s.Exploit != "" && len(s.Opponents) > 0:
		return errors.New("an exploiter plays one agent, so it takes no opponents")
	case s.ImitateOnly != "" && s.Imitate == "":
		return errors.New("imitate_only needs a folder of games to imitate")
	case s.ImitateRating > 0 && s.Imitate == "":
		return errors.New("imitate_rating needs a folder of games to imitate")
	case spec.Players == 1 && (len(s.Opponents) > 0 || s.Yardstick != ""):
		return fmt.Errorf("%s is for one player, so it takes no opponents or yardstick", spec.Name)
	}
	return nil
}

func termNames(spec env.Spec) (names []string) {
	for _, term := range spec.Terms {
		names = append(names, term.Name)
	}
	return names
}

func checkReward(spec env.Spec, reward map[string]float64) error {
	terms := termNames(spec)
	for _, name := range slices.Sorted(maps.Keys(reward)) {
		if !slices.Contains(terms, name) {
			return fmt.Errorf("unknown reward term %q: want %s", name, strings.Join(terms, ", "))
		}
		if !(math.Abs(reward[name]) <= 100) {
			return fmt.Errorf("reward.%s is %v, not from -100 to 100", name, reward[name])
		}
	}
	return nil
}

const maxWorkers = 1024

// maxRound keeps a round's experience, which is saved with the run, to some tens of megabytes.
const maxRound = 1 << 19

// Conflicts names the settings, other than the limits, that differ from a run's recorded ones.
func (s *Settings) Conflicts(recorded *Settings) (found []string) {
	was := recorded.Fields()
	for i, field := range s.Fields() {
		if field.Struct != reflect.TypeFor[Limits]() && field.String() != was[i].String() {
			found = append(found, fmt.Sprintf("%s is %s there, not %s",
				field.Key, cmp.Or(was[i].String(), "unset"), cmp.Or(field.String(), "unset")))
		}
	}
	return found
}

// Shape is that of the network.
func (s *Settings) Shape(set env.FeatureSet) nn.Shape {
	shape := models.ShapeFor(set, s.Hidden1, s.Hidden2)
	shape.Shallow = s.Shallow
	return shape
}

// LargestBatch is the most decisions in a batch of experience, which has room for a turn of each of an actor's games.
func (s *Settings) LargestBatch(set env.FeatureSet) int {
	return max(s.ActorSteps, s.ActorGames*set.Traits.Players*max(set.Units, 1))
}

// RewardWeights lists the weights in the order of the game's terms.
func (s *Settings) RewardWeights(spec env.Spec) (weights []float32) {
	for _, term := range spec.Terms {
		weights = append(weights, float32(s.Reward[term.Name]))
	}
	return weights
}

// RateAt is the learning rate. It depends on the steps so far and never on the limits, so that
// stopping a run and continuing it changes nothing.
func (s *Settings) RateAt(steps int64) float64 {
	rate := s.LearningRate / math.Sqrt(1+float64(steps)/float64(s.DecaySteps))
	if s.AnnealSteps > 0 {
		rate *= max(1-float64(steps)/float64(s.AnnealSteps), 0.02)
	}
	return rate
}

// TrainedAgainst lists the agents that the run trains against.
func (s *Settings) TrainedAgainst() []string {
	if s.Exploit != "" {
		return []string{s.Exploit}
	}
	return s.Opponents
}

// Rivals lists each agent string once.
func (s *Settings) Rivals() (texts []string) {
	for _, text := range s.TrainedAgainst() {
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if s.Yardstick != "" && !slices.Contains(texts, s.Yardstick) {
		texts = append(texts, s.Yardstick)
	}
	return texts
}

// Blame names the setting that an error about an agent string comes from.
func (s *Settings) Blame(text string, err error) error {
	role := "yardstick"
	if slices.Contains(s.TrainedAgainst(), text) {
		role = "opponent"
	}
	return fmt.Errorf("%s %q: %w", role, text, err)
}
