// Command stones stands for a user's program: Broadside with a game of their own.
package main

import (
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
	"github.com/broadside/broadside/internal/testkit/stones"
)

func main() { cli.Main(catalog.Catalog{stones.Game()}) }
