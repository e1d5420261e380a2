// Broadside trains, evaluates and exports CodinGame bots. Run "broadside help" for its commands.
package main

import (
	"os"

	"github.com/broadside/broadside/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
