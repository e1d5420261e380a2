package command

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

func runBot(c *call) error {
	c.gameFlag()
	c.leagueFlag()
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

// seatLeague is the league that a bot is told. CodinGame promotes a bot with its code
// unchanged, so a bot that can find its league is told none unless -league is given.
func (c *call) seatLeague() int {
	if c.game.Spec.FindsLeague && !c.given("league") {
		return env.AnyLeague
	}
	return c.league
}
