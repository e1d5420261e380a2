package train

import (
	"slices"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// What passes between a learner and its Workers.
var (
	orderFormat = frame.Format{Name: "training order", Magic: "BSTO", Version: 1, MaxSize: 1 << 15, MaxValues: 1 << 12}
	setupFormat = frame.Format{Name: "training setup", Magic: "BSTS", Version: 2, MaxSize: 96 << 20, MaxValues: 1 << 15}

	weightsFormat = frame.Format{Name: "set of weights", Magic: "BSTW", Version: 1, MaxSize: 96 << 20, MaxValues: 1 << 4}

	experienceFormat = frame.Format{
		Name: "batch of experience", Magic: "BSTX", Version: 1, MaxSize: 16 << 20, MaxValues: 1 << 17,
	}
)

// order asks for one batch.
type order struct {
	Setup   string    `msgpack:"setup"`   // the name of an attachment
	Weights string    `msgpack:"weights"` // likewise
	Updates int64     `msgpack:"updates"`
	Shares  []float32 `msgpack:"shares"` // of the games, for each of the roster's opponents
	Seed    uint64    `msgpack:"seed"`   // for a new actor, if the worker needs one
}

// setup is all that the trainer makes its actors' config and its roster from.
type setup struct {
	FeatureSet string              `msgpack:"feature_set"`
	Settings   string              `msgpack:"settings"` // as TOML
	Champion   evaluation.Champion `msgpack:"champion"`
	Past       []pastPolicy        `msgpack:"past"`
	Rivals     []keptRival         `msgpack:"rivals"` // those with a model of their own
	Teacher    frame.Raw[uint8]    `msgpack:"teacher"`
}

type playingWeights struct {
	Weights frame.Floats `msgpack:"weights"`
}

// experience answers an order.
type experience struct {
	FeatureSet string          `msgpack:"feature_set"`
	Batch      *selfplay.Batch `msgpack:"batch"`
}

func (t *trainer) encodeSetup() ([]byte, error) {
	settings := t.Settings
	settings.Yardstick = "" // workers never meet it, nor an outside program
	if settings.Exploit == "" {
		settings.Opponents = t.insiders()
	}
	text, err := settings.TOML()
	if err != nil {
		return nil, err
	}
	st := t.state
	rivals := slices.DeleteFunc(slices.Clone(st.Rivals), func(r keptRival) bool {
		return len(r.Model) == 0 || !slices.Contains(settings.TrainedAgainst(), r.Text)
	})
	return setupFormat.Marshal(setup{t.Spec.FeatureSet, text, st.Champion, st.Pool.Past, rivals, st.Teacher})
}
