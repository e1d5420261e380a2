package command

import "github.com/broadside/broadside/agents"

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
	return agents.Play(c.game.Spec.NewSeat(c.league), recipe.New(), c.stdin, c.stdout)
}
