// Command train is "broadside train": it trains a bot by self-play.
package main

import (
	"os"

	"github.com/broadside/broadside/internal/command"
)

func main() { os.Exit(command.Main(append([]string{"train"}, os.Args[1:]...))) }
