// Command export is "broadside export": it writes a bot as one file for CodinGame.
package main

import (
	"os"

	"github.com/broadside/broadside/internal/command"
)

func main() { os.Exit(command.Main(append([]string{"export"}, os.Args[1:]...))) }
