package catalog

import "github.com/broadside/broadside/models"

// Builtin returns the games that come with Broadside.
func Builtin() Catalog { return Catalog{Caribbean(), Shadows(), UTTT(), TrollFarm(), MeanMax()} }

func builtinModels(names ...string) (all []func() (*models.Model, error)) {
	for _, name := range names {
		all = append(all, func() (*models.Model, error) { return models.Builtin(name) })
	}
	return all
}
