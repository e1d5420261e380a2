// Command toys stands for a user's program: Broadside with games of their own, of every shape.
package main

import (
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func main() {
	games := catalog.Catalog{catalog.New(toys.Stones())}
	for _, spec := range toys.All() {
		if spec.Name != "stones" {
			games = append(games, catalog.New(spec))
		}
	}
	cli.Main(games)
}
