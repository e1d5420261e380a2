// Package cli is the broadside program. A main package is one call:
//
//	func main() { cli.Main(catalog.Catalog{myGame}) }
package cli

import (
	"os"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/command"
)

// Main runs the command on the program's command line, for these games, and exits.
func Main(games catalog.Catalog) { os.Exit(Run(games, os.Args[1:])) }

// Run runs the arguments that would follow the program's name, and returns the exit status.
func Run(games catalog.Catalog, args []string) int { return command.Main(games, args) }
