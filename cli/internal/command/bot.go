package command

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

func runBot(c *call) error {
	c.gameFlag()
	c.seatLeagueFlag()
	operands, err := c.parse(0, 1)
	if err != nil {
		return err
	}
	recipe, err := c.recipe(operands)
	if err != nil {
		return err
	}
	return agents.Play(c.game.Spec.NewSeat(c.seatLeague()), recipe.New(), c.stdin, c.stdout)
}

// seatLeagueFlag defines -league for a command that makes a bot.
func (c *call) seatLeagueFlag() {
	c.leagueFlag()
	league := c.flags.Lookup("league")
	league.Usage = "the only league to play; without it, a bot finds its league in the input if the game lets it"
	league.DefValue = "0" // which the help leaves out
}

// seatLeague is the league that a bot is told. CodinGame promotes a bot with its code
// unchanged, so a bot that can find its league is told none unless -league is given.
func (c *call) seatLeague() int {
	if c.game.Spec.FindsLeague && !c.given("league") {
		return env.AnyLeague
	}
	return c.league
}
