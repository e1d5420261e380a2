// Command export is "broadside export": it writes a bot as one file for CodinGame.
package main

import (
	"os"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
)

func main() { os.Exit(cli.Run(catalog.Builtin(), append([]string{"export"}, os.Args[1:]...))) }
