package remote

import (
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// The formats of what passes between a Source and its Workers.
var (
	OrderFormat   = frame.Format{Name: "training order", Magic: "BSTO", Version: 1, MaxSize: 1 << 15, MaxValues: 1 << 12}
	WeightsFormat = frame.Format{Name: "set of weights", Magic: "BSTW", Version: 1, MaxSize: 96 << 20, MaxValues: 1 << 4}

	ExperienceFormat = frame.Format{
		Name: "batch of experience", Magic: "BSTX", Version: 2, MaxSize: 16 << 20, MaxValues: 1 << 17,
	}
)

// Order asks for one batch.
type Order struct {
	Setup   string    `msgpack:"setup"`   // the name of an attachment
	Weights string    `msgpack:"weights"` // likewise
	Updates int64     `msgpack:"updates"`
	Shares  []float32 `msgpack:"shares"` // of the games, for each of the roster's opponents
	Stage   int       `msgpack:"stage,omitempty"`
	Seed    uint64    `msgpack:"seed"` // for a new actor, if the worker needs one
}

// Weights are those to play with.
type Weights struct {
	Weights frame.Floats `msgpack:"weights"`
}

// Experience answers an order.
type Experience struct {
	FeatureSet string          `msgpack:"feature_set"`
	Batch      *selfplay.Batch `msgpack:"batch"`
}
