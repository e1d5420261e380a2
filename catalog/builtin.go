package catalog

import "github.com/broadside/broadside/models"

// Builtin returns the games that come with Broadside.
func Builtin() Catalog { return Catalog{Caribbean(), Shadows(), UTTT()} }

func builtinModel(game string) func() (*models.Model, error) {
	return func() (*models.Model, error) { return models.Builtin(game) }
}

func builtinModels(names ...string) (all []func() (*models.Model, error)) {
	for _, name := range names {
		all = append(all, builtinModel(name))
	}
	return all
}
