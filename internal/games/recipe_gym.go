package games

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/internal/setting"
)

// Reseeded returns the recipe with a number added to its agent's unsigned "seed" key, if it has one.
func (r *Recipe) Reseeded(offset uint64) *Recipe {
	config := pointerToCopy(r.Config)
	for _, f := range setting.Fields(config.Interface(), "key") {
		if f.Key == "seed" && f.Value.CanUint() {
			f.Value.SetUint(f.Value.Uint() + offset)
		}
	}
	return r.WithConfig(config.Elem().Interface())
}

// Bare is New for a caller who shows the agent its seat through r.Spec.View.
func (r *Recipe) Bare() agents.Agent { return r.row.build(r.network, r.Config) }
