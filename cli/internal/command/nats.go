package command

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/cli/internal/remote"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/cluster"
	"github.com/broadside/broadside/train"
)

const (
	defaultMaxLag = 64
	maxJobName    = 200
	// remotePairs is the most pairs that are out with workers at once.
	remotePairs = 2048
)

// natsFlags are the flags of every command that can use a NATS server.
type natsFlags struct {
	c        *call
	url, job string
}

func (c *call) natsFlags(help string) *natsFlags {
	f := &natsFlags{c: c}
	c.flags.StringVar(&f.url, "nats", "", help)
	jobHelp := "with -nats, the `name` that workers know this job by (default: the command's, or the run folder's)"
	if c.command.name == "worker" {
		jobHelp = "work only on jobs with this `name` (default: all)"
	}
	c.flags.StringVar(&f.job, "job", "", jobHelp)
	return f
}

func (f *natsFlags) check() error {
	if f.c.given("nats") && f.url == "" {
		return usagef("-nats needs a URL, such as nats://localhost:4222")
	}
	for _, name := range []string{"job", "max-lag"} {
		if f.url == "" && f.c.given(name) {
			return usagef("-%s needs -nats", name)
		}
	}
	if len(f.job) > maxJobName {
		return usagef("-job must be at most %d bytes", maxJobName)
	}
	return nil
}

func (f *natsFlags) connect() (*cluster.Conn, error) {
	conn, err := cluster.Connect(f.c.context(), cluster.Options{URL: f.url, Log: f.c.stderr})
	if errors.Is(err, cluster.ErrBadURL) {
		return nil, usagef("%v", err)
	}
	return conn, err
}

// host offers a job to the workers until leave is called.
func (f *natsFlags) host(kind, name string, spec env.Spec, set string) (host *cluster.Host, leave func(), err error) {
	conn, err := f.connect()
	if err != nil {
		return nil, nil, err
	}
	host, err = conn.Host(f.c.context(), remote.Describe(kind, cmp.Or(f.job, name), version(), spec, set))
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	return host, func() { host.Close(); conn.Close() }, nil
}

// natsTrainingFlags defines train's flags. After parsing, share gives the job its workers, if any are asked for.
func (c *call) natsTrainingFlags() (share func(*train.Job) (leave func(), err error)) {
	f := c.natsFlags("learn here, from games played by workers on the NATS server at this `URL`")
	maxLag := c.flags.Int64("max-lag", defaultMaxLag,
		"with -nats, discard experience that is more than this many `updates` old")
	return func(job *train.Job) (func(), error) {
		if err := f.check(); err != nil || f.url == "" {
			return func() {}, err
		}
		if *maxLag < 0 {
			return nil, usagef("-max-lag must not be negative")
		}
		if job.Settings.Imitate != "" {
			return nil, usagef("-imitate plays no training games, so it has no work for -nats")
		}
		host, leave, err := f.host(remote.Training, filepath.Base(job.Dir), job.Spec, job.Settings.Features)
		job.Remote, job.MaxLag = host, *maxLag
		return leave, err
	}
}

// refuseOutside keeps a match that workers could play no part of from seeming to use them.
func (f *natsFlags) refuseOutside(names []string) error {
	if at := slices.IndexFunc(names, games.IsOutside); at >= 0 && f.url != "" {
		return usagef("%q is an outside program, and workers play only built-in agents: leave out -nats",
			names[at])
	}
	return nil
}

// pairRunner plays pairs, here or on workers.
type pairRunner struct {
	width    int // pairs at once
	playPair func(*series.Match, context.Context, int) (series.Pair, error)
	close    func()
}

func (c *call) openPairRunner(flags *matchFlags) (*pairRunner, error) {
	if flags.nats.url == "" {
		return &pairRunner{flags.workers, (*series.Match).PlayPair, func() {}}, nil
	}
	host, leave, err := flags.nats.host(remote.Matches, c.command.name, c.game.Spec, c.game.Spec.FeatureSets[0].Name)
	if err != nil {
		return nil, err
	}
	return &pairRunner{remotePairs, remote.NewArena(host, flags.workers, c.stderr).PlayPair, leave}, nil
}
