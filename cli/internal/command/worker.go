package command

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/broadside/broadside/cli/internal/remote"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/internal/cpus"
)

func runWorker(c *call) error {
	flags := c.natsFlags("the `URL` of the NATS server")
	cores := c.flags.Int("workers", min(cpus.Available(), cluster.MaxCores), "cores to use")
	machine, _ := os.Hostname() // the name is only for people
	name := c.flags.String("name", "", "what the logs call this worker (default HOST-PID)")
	if _, err := c.parse(0, 0); err != nil {
		return err
	}
	switch {
	case flags.url == "":
		return usagef("a worker needs a server: want %s", c.synopsis())
	case *cores < 1 || *cores > cluster.MaxCores:
		return usagef("-workers must be from 1 to %d", cluster.MaxCores)
	case len(*name) > maxJobName:
		return usagef("-name must be at most %d bytes", maxJobName)
	}
	if err := flags.check(); err != nil {
		return err
	}
	conn, err := flags.connect()
	if err != nil {
		return err
	}
	if available := cpus.Available(); *cores > available {
		c.logf("using -workers %d: with more games than cores, agents would lose on time\n", available)
		*cores = available
	}
	defer conn.Close()
	// New weights come many times a second, and with so small a heap the collector would never rest.
	defer debug.SetGCPercent(debug.SetGCPercent(200))
	return conn.Work(c.context(), cluster.Worker{
		Name:    cmp.Or(*name, fmt.Sprintf("%s-%d", machine, os.Getpid())),
		Release: version(), Cores: *cores, Only: flags.job,
		Join: func(job cluster.Job) (cluster.Handler, error) { return remote.Join(c.table, job) },
	})
}
