// Broadside trains, evaluates and exports CodinGame bots. Run "broadside help" for its commands.
package main

import (
	"os"

	"github.com/broadside/broadside/internal/command"
)

func main() { os.Exit(command.Main(os.Args[1:])) }
