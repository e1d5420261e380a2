package command

import (
	"errors"
	"runtime/debug"
	"strings"

	"github.com/broadside/broadside"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/scaffold"
	"github.com/broadside/broadside/internal/setting"
)

func runNew(c *call) error {
	builtin, err := games.NewTable(catalog.Builtin())
	if err != nil {
		return err
	}
	choices := setting.Either(builtin.Names())
	from := c.flags.String("from", "",
		"for a new game, a built-in `game` to copy instead of the starter: "+choices)
	c.flags.StringVar(&c.gameName, "game", builtin.Names()[0],
		"for a new agent, the built-in `game` that it plays: "+choices)
	own := c.table
	c.table = builtin
	operands, err := c.parse(2, 2)
	if _, unknown := own.Lookup(c.gameName); c.game == nil && operands != nil && unknown == nil {
		return usagef("%s is this program's own game, so its agents go in this module: add one to its Agents", c.gameName)
	} else if err != nil {
		return err
	}
	kind, name := strings.ToLower(operands[0]), operands[1]
	version := scaffold.Version(debug.ReadBuildInfo())
	var module scaffold.Module
	switch {
	case kind == "game" && c.given("game"):
		return usagef("-game is for a new agent: a new game is the starter, or a copy -from a built-in one")
	case kind == "agent" && c.given("from"):
		return usagef("-from is for a new game: a new agent takes -game")
	case kind == "game" && !c.given("from"):
		module, err = scaffold.Starter(name, version)
	case kind == "game":
		if c.game, err = builtin.Lookup(*from); err != nil {
			return err
		}
		module, err = scaffold.Game(name, c.game.Game, version)
	case kind == "agent":
		module, err = scaffold.Agent(name, c.game.Game, version)
	default:
		return usagef("cannot make a new %q: want game or agent", operands[0])
	}
	if bad := new(scaffold.NameError); errors.As(err, &bad) {
		return usagef("%v", err)
	} else if err != nil {
		return err
	}
	if err := module.Write(name); err != nil {
		return err
	}
	c.printf("Wrote the module %s; its README.md says what to change. Build it:\n  cd %s\n", name, name)
	if version == scaffold.NoVersion {
		checkout, ok := scaffold.Checkout()
		if !ok {
			checkout = "PATH-OF-YOUR-CHECKOUT"
		}
		c.printf("  go mod edit %q   # this program has no version to require\n",
			"-replace="+broadside.Module+"="+checkout)
	}
	c.printf("  go mod tidy && go test ./... && go build\n")
	return nil
}
