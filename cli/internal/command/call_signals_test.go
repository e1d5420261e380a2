//go:build unix

package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const savesTo = "BROADSIDE_TEST_SAVES_TO"

// TestSignalsHelper is a command that, once stopped, reports to its pipes and then saves why it stopped.
func TestSignalsHelper(t *testing.T) {
	path := os.Getenv(savesTo)
	if path == "" {
		return
	}
	c := &call{ctx: t.Context(), stdout: os.Stdout, stderr: os.Stderr}
	ctx := c.context()
	c.printf("ready\n")
	<-ctx.Done()
	c.logf("saving\n")
	c.printf("saving\n")
	if err := os.WriteFile(path, fmt.Append(nil, context.Cause(ctx)), 0o666); err != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func TestACommandLivesToSave(t *testing.T) {
	for name, c := range map[string]struct {
		prelude string
		signals []os.Signal
		want    string
	}{
		"Ctrl-C has closed its pipe": {"", []os.Signal{os.Interrupt}, "interrupt signal received"},
		"under nohup": {"trap '' HUP;", []os.Signal{syscall.SIGHUP, syscall.SIGTERM},
			"terminated signal received"},
	} {
		path := filepath.Join(t.TempDir(), "saved")
		cmd := exec.CommandContext(t.Context(), "sh", "-c", c.prelude+`exec "$0" -test.run '^TestSignalsHelper$' 2>&1`,
			os.Args[0])
		cmd.Env = append(os.Environ(), savesTo+"="+path)
		pipe, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		_, err = bufio.NewReader(pipe).ReadString('\n')
		err = errors.Join(err, pipe.Close())
		for _, signal := range c.signals {
			err = errors.Join(err, cmd.Process.Signal(signal))
		}
		err = errors.Join(err, cmd.Wait())
		if saved, _ := os.ReadFile(path); err != nil || string(saved) != c.want {
			t.Errorf("%s: it saved %q (error %v), want %q", name, saved, err, c.want)
		}
	}
}
