package command

import "github.com/broadside/broadside/internal/server"

func runServe(c *call) error {
	if _, err := c.parse(0, 0); err != nil {
		return err
	}
	return server.Serve(c.table, c.stdin, c.stdout, c.stderr)
}
