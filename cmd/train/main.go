// Command train is "broadside train": it trains a bot by self-play.
package main

import (
	"os"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
)

func main() { os.Exit(cli.Run(catalog.Builtin(), append([]string{"train"}, os.Args[1:]...))) }
