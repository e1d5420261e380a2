// Command train is "broadside train": it trains a bot by self-play.
package main

import (
	"os"

	"github.com/broadside/broadside/internal/cli"
)

func main() { os.Exit(cli.Main(append([]string{"train"}, os.Args[1:]...))) }
