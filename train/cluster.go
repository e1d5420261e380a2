package train

import (
	"context"
	"slices"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/remote"
)

// Remote carries a run's orders to Workers, wherever they are. Its methods are called concurrently.
type Remote interface {
	// Do hands the order and its attachments to Worker.Play, and the answer to
	// accept. It returns nil once accept has, and never calls accept after that.
	// An attachment's name always stands for the same bytes, so it can be cached.
	Do(ctx context.Context, order []byte, attachments map[string][]byte, accept func(answer []byte) error) error
	// Cores is how many orders the workers can play at once just now.
	Cores() int
}

var setupFormat = frame.Format{Name: "training setup", Magic: "BSTS", Version: 2, MaxSize: 96 << 20, MaxValues: 1 << 15}

// setup is all that the trainer makes its actors' config and its roster from.
type setup struct {
	FeatureSet string              `msgpack:"feature_set"`
	Settings   string              `msgpack:"settings"` // as TOML
	Champion   evaluation.Champion `msgpack:"champion"`
	Past       []pastPolicy        `msgpack:"past"`
	Rivals     []keptRival         `msgpack:"rivals"` // those with a model of their own
	Teacher    frame.Raw[uint8]    `msgpack:"teacher"`
	Exploiters []pastPolicy        `msgpack:"exploiters,omitempty"`
}

func (t *trainer) newRemoteSource() *remote.Source {
	s := &t.Settings
	return remote.NewSource(remote.Config{
		Do: t.Remote.Do, Cores: t.Remote.Cores, Setup: t.encodeSetup, Stale: func(steps int64) { t.meter.stale += steps },
		Set: t.set, Settings: s, MaxLag: t.MaxLag,
	})
}

func (t *trainer) encodeSetup() ([]byte, error) {
	s := t.Settings
	s.Yardstick = "" // workers never meet it, nor an outside program
	if s.Exploit == "" {
		s.Opponents = t.insiders()
	}
	text, err := s.TOML()
	if err != nil {
		return nil, err
	}
	st := t.state
	rivals := slices.DeleteFunc(slices.Clone(st.Rivals), func(r keptRival) bool {
		return len(r.Model) == 0 || !slices.Contains(s.TrainedAgainst(), r.Text)
	})
	return setupFormat.Marshal(setup{t.set.Name, text, st.Champion, st.Pool.Past, rivals, st.Teacher, st.Pool.Exploiters})
}
