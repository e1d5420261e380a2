package command

import (
	"context"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/internal/cluster/clustertest"
	"github.com/broadside/broadside/train/metrics"
)

const natsPassword = "hush4hush"

// natsSite is a server with a password, and the commands that use it, in an empty folder.
type natsSite struct {
	*testing.T
	server *clustertest.Server
	flag   string
}

func newNATSSite(t *testing.T) *natsSite {
	t.Chdir(t.TempDir())
	s := clustertest.Start(t, func(o *server.Options) { o.Username, o.Password = "me", natsPassword })
	return &natsSite{t, s, " -nats nats://me:" + natsPassword + "@" + s.Addr().String()}
}

// natsCommand is a command that runs beside the test, and must succeed and keep the password to itself.
type natsCommand struct {
	stdout, stderr clustertest.Log
	interrupt      func()
	sync.WaitGroup
}

func (s *natsSite) start(line string) *natsCommand {
	ctx, cancel := context.WithCancel(context.Background())
	c := &natsCommand{interrupt: cancel}
	c.Go(func() {
		status := run(ctx, catalog.Builtin(), strings.Fields(line+s.flag), strings.NewReader(""), &c.stdout, &c.stderr)
		if output := c.stdout.String() + c.stderr.String(); status != exitSuccess || strings.Contains(output, natsPassword) {
			s.Errorf("%s: exit %d:\n%s", line, status, output)
		}
	})
	s.Cleanup(c.stop)
	return c
}

func (c *natsCommand) stop() {
	c.interrupt()
	c.Wait()
}

func (s *natsSite) finish(line string) string {
	c := s.start(line)
	c.Wait()
	return c.stdout.String()
}

func (s *natsSite) files(dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(os.DirFS(dir), name)
			files[name] = string(data)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		s.Fatalf("%s has %d files (error %v)", dir, len(files), err)
	}
	return files
}

// awaitProgress waits until a run is well past where it is now.
func (s *natsSite) awaitProgress(dir string, learner *natsCommand) {
	s.Helper()
	records := func() int {
		all, _ := metrics.ReadFile(dir + "/" + metrics.FileName) // there may be none yet
		return len(all)
	}
	// More than the orders in flight could bring.
	if want := records() + 6; !clustertest.Eventually(func() bool { return records() >= want }) {
		s.Fatalf("%s is stuck:\n%s", dir, &learner.stderr)
	}
}

func TestTrainingOutlastsItsWorkersItsServerAndItsLearner(t *testing.T) {
	s := newNATSSite(t)
	const command = "train -out run -time 1h -opponents rule -yardstick random" + tinyTraining
	first, learner := s.start("worker -workers 1 -name first"), s.start(command)
	first.stderr.Await(t, "joined")
	// Another run, of another game, shares the server and the worker.
	s.finish("train -game shadows -out other -steps 1000" + tinyTraining)
	s.awaitProgress("run", learner)

	first.stop()
	second := s.start("worker -workers 1 -name second")
	learner.stderr.Await(t, "worker second joined")
	s.server.Restart()
	s.awaitProgress("run", learner)

	learner.stop()
	learner = s.start(command)
	learner.stderr.Await(t, "continuing the run")
	s.awaitProgress("run", learner)
	learner.stop()
	second.stop()

	records, err := metrics.ReadFile("run/" + metrics.FileName)
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i < len(records); i++ {
		if records[i].Steps <= records[i-1].Steps {
			t.Errorf("step %d follows step %d", records[i].Steps, records[i-1].Steps)
		}
	}
	for name, contents := range s.files(".") {
		if strings.Contains(contents, natsPassword) || strings.Contains(contents, s.server.Addr().String()) {
			t.Errorf("%s tells of the server", name)
		}
	}
}

func TestWorkersPlayTheSameMatchesAsThisMachine(t *testing.T) {
	s := newNATSSite(t)
	if err := untrained(gamestest.Table[0].Spec).Save("own.msgpack"); err != nil {
		t.Fatal(err)
	}
	worker := s.start("worker -workers 2")
	worker.stderr.Await(t, "waiting for jobs")

	const eval = "eval own.msgpack,iters=2 random,seed=3 -games 5 -seed 7 -league 2 -timeout 1m -json -save "
	here, _ := succeed(t, eval+"here")
	got, want := decodeEval(t, s.finish(eval+"there")), decodeEval(t, here)
	got.MeanTurnMs, want.MeanTurnMs = nil, nil
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(s.files("there"), s.files("here")) {
		t.Errorf("got %+v, want %+v and the same replays", got, want)
	}

	const turns = "eval -game uttt random random,seed=1 -games 6 -timeout 1m -json -save "
	here, _ = succeed(t, turns+"uttt-here")
	got, want = decodeEval(t, s.finish(turns+"uttt-there")), decodeEval(t, here)
	got.MeanTurnMs, want.MeanTurnMs = nil, nil
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(s.files("uttt-there"), s.files("uttt-here")) {
		t.Errorf("with turns and openings: got %+v, want %+v and the same replays", got, want)
	}

	const league = "league rule random policy,model=own.msgpack -games 4 -timeout 1m -results "
	here, _ = succeed(t, league+"here.league")
	if there := s.finish(league + "there.league"); withoutLate(there) != withoutLate(here) {
		t.Errorf("got\n%s\nwant\n%s", there, here)
	}
	worker.stderr.Await(t, `the job "league" is over`)
}

func TestNATSRefusals(t *testing.T) {
	s := newNATSSite(t)
	wrong := strings.Replace(s.flag, "me:", "you:", 1)
	for line, cause := range map[string]string{
		"worker":                                        "needs a server",
		"worker -workers 0" + s.flag:                    "-workers must be",
		"eval rule -nats=":                              "-nats needs a URL",
		"eval rule -job x":                              "-job needs -nats",
		"train -max-lag 3":                              "-max-lag needs -nats",
		"train -max-lag -1" + s.flag:                    "must not be negative",
		"eval exec:bot rule" + s.flag:                   "outside program",
		"eval rule bot.go" + s.flag:                     "outside program",
		"worker" + s.flag + "/x":                        "not of the form",
		"worker" + strings.TrimPrefix(s.flag, " -nats"): `"nats://...@127.0.0.1`,
	} {
		wantRefusal(t, line, exitUsage, cause)
	}
	for _, command := range []string{"worker", "train", "eval rule random"} {
		wantRefusal(t, command+wrong, exitFailure, "server at nats://"+s.server.Addr().String()+": nats: Authorization Violation")
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("the refusals left %v behind", left)
	}
}
