// Broadside trains, evaluates and exports CodinGame bots. Run "broadside help" for its commands.
package main

import (
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli"
)

func main() { cli.Main(catalog.Builtin()) }
