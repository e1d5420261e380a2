package command

import (
	"runtime"

	"github.com/broadside/broadside/cli/internal/server"
)

func runServe(c *call) error {
	if _, err := c.parse(0, 0); err != nil {
		return err
	}
	// With one P, the runtime takes it back at every wait for a request, and then
	// wakes its monitor every 20 µs for the length of the step. With two it leaves them be.
	if runtime.GOMAXPROCS(0) == 1 {
		runtime.GOMAXPROCS(2)
	}
	return server.Serve(c.table, c.stdin, c.stdout, c.stderr)
}
