package command

import (
	"slices"
	"strings"
)

const agentForms = `
An agent is NAME[,key=value...]; "broadside agents NAME" lists its keys.
A checkpoint's path means search with that model. eval and league also take
FILE.go, which they build, and exec:COMMAND, which is any outside bot.
`

func runAgents(c *call) error {
	c.gameFlag()
	operands, err := c.parse(0, 1)
	if err != nil {
		return err
	}
	if len(operands) == 0 {
		for _, agent := range c.game.Agents {
			c.printf("%-10s %s\n", agent.Name, agent.Summary)
		}
		c.printf("%s", agentForms)
		return nil
	}
	names := c.game.AgentNames()
	i := slices.Index(names, operands[0])
	if i < 0 {
		return usagef("unknown agent %q: want one of %s", operands[0], strings.Join(names, ", "))
	}
	c.printf("%s: %s\n", names[i], c.game.Agents[i].Summary)
	for _, s := range c.game.Agents[i].Settings() {
		c.printf("  %-18s %s\n", strings.TrimSuffix(s.Key+"="+s.Default, "="), s.Help)
	}
	return nil
}
