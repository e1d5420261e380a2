//go:build linux || darwin

package train

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
)

const childSteps = 6000

// asChild trains in a process that another test has started, in order to kill it or to limit its files.
func asChild(t *testing.T) {
	dir := os.Getenv("TRAIN_TEST_DIR")
	if dir == "" {
		return
	}
	job := tinyJobIn(t, dir, shadows.Spec(), childSteps)
	job.Log, job.Settings.SaveEvery = os.Stdout, 1
	if size := must(strconv.ParseUint(os.Getenv("TRAIN_TEST_FILE_SIZE"), 10, 64)); size > 0 {
		succeed(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size}))
	}
	_, err := Run(t.Context(), job)
	fmt.Println(err)
	syscall.Exit(0)
}

func child(t *testing.T, job Job, fileSize int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "TRAIN_TEST_DIR="+job.Dir, fmt.Sprint("TRAIN_TEST_FILE_SIZE=", fileSize))
	return cmd
}

func modelsLoad(job Job) {
	for _, path := range must(filepath.Glob(job.file("[bc]*.msgpack"))) {
		must(models.Load(path))
	}
}

func TestKillsLoseNothing(t *testing.T) {
	asChild(t)
	whole, job, rng := tinyJob(t, shadows.Spec(), childSteps), tinyJob(t, shadows.Spec(), childSteps), rand.New(rand.NewPCG(1, 1))
	finish(t, whole)
	for range 8 {
		cmd := child(t, job, 0)
		out := must(cmd.StdoutPipe())
		succeed(t, cmd.Start())
		mention(t, must(bufio.NewReader(out).ReadString('\n')), "run in "+job.Dir)
		time.Sleep(time.Duration(rng.IntN(30_000)) * time.Microsecond)
		_ = cmd.Process.Kill() // it may have finished
		_ = cmd.Wait()
		modelsLoad(job)
	}
	finish(t, job)
	sameRun(t, job, whole)
}

func TestAFullDiskLosesNothing(t *testing.T) {
	asChild(t)
	whole, job := tinyJob(t, shadows.Spec(), childSteps), twoSaves(t)
	finish(t, whole)
	files := contents(job.Dir)
	for _, failure := range []struct {
		file string
		size int
	}{
		{"settings.toml", 100},
		{"metrics.jsonl", len(files["metrics.jsonl"]) + 50},
		{"checkpoint-", len(files["best.msgpack"]) / 2},
		{"state.msgpack", len(files["state.msgpack"]) / 2},
		{"state.msgpack", len(files["state.msgpack"]) / 2}, // again, with only the older file to go on from
	} {
		mention(t, string(must(child(t, job, failure.size).Output())), "continuing",
			"write "+job.file(failure.file), "file too large")
		modelsLoad(job)
	}
	job.Settings.Steps = childSteps
	finish(t, job)
	sameRun(t, job, whole)
}
