// Package drawings holds the viewer's drawings of the built-in games.
package drawings

import "embed"

//go:embed assets
var assets embed.FS

func asset(name string) string {
	data, _ := assets.ReadFile("assets/" + name) // the tests draw every game
	return string(data)
}
