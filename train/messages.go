package train

import (
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// What passes between a learner and its Workers.
var (
	orderFormat      = frame.Format{Name: "training order", Magic: "BSTO", Version: 1, MaxSize: 1 << 15, MaxValues: 1 << 12}
	setupFormat      = frame.Format{Name: "training setup", Magic: "BSTS", Version: 1, MaxSize: 96 << 20, MaxValues: 1 << 12}
	weightsFormat    = frame.Format{Name: "set of weights", Magic: "BSTW", Version: 1, MaxSize: 96 << 20, MaxValues: 1 << 4}
	experienceFormat = frame.Format{Name: "batch of experience", Magic: "BSTX", Version: 1, MaxSize: 16 << 20, MaxValues: 1 << 17}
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
	FeatureSet string       `msgpack:"feature_set"`
	Settings   string       `msgpack:"settings"` // as TOML
	Champion   champion     `msgpack:"champion"`
	Past       []pastPolicy `msgpack:"past"`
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
	settings.Yardstick = "" // workers never meet it, and it may be a path
	text, err := settings.TOML()
	if err != nil {
		return nil, err
	}
	return setupFormat.Marshal(setup{t.Spec.FeatureSet, text, t.state.Champion, t.state.Pool.Past})
}
