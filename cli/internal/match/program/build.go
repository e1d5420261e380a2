package program

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/cli/internal/match/crash"
	"github.com/broadside/broadside/cli/internal/match/proc"
)

//go:embed codingame.js
var prelude []byte

// Build is a bot made from a copy of one source file. The copy stands alone, as
// on CodinGame: no go.mod or package.json around the file has a say, nor has a later edit.
type Build struct {
	Command []string
	Source  []byte // the file as it was
	dir     string
}

// NewBuild builds a FILE.go or a FILE.js. Remove the build after use.
func NewBuild(ctx context.Context, path string) (_ *Build, err error) {
	b := &Build{}
	if b.Source, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	if b.dir, err = os.MkdirTemp("", "broadside-bot-"); err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(path), ".js") {
		err = b.buildJS(ctx, path)
	} else {
		err = b.buildGo(ctx, path)
	}
	if err != nil {
		b.Remove()
		return nil, err
	}
	return b, nil
}

// Remove removes the build's files.
func (b *Build) Remove() { _ = os.RemoveAll(b.dir) } // at worst a temporary folder stays

func (b *Build) buildGo(ctx context.Context, path string) error {
	compiler, err := findTool(cmp.Or(os.Getenv("BROADSIDE_GO"), "go"))
	if err != nil {
		return fmt.Errorf("building %s needs Go, on PATH or named by BROADSIDE_GO: %w", path, err)
	}
	if err := b.write("bot.go", b.Source); err != nil {
		return err
	}
	b.Command = []string{filepath.Join(b.dir, "bot.exe")}
	cmd := exec.Command(compiler, "build", "-buildmode=exe", "-o", b.Command[0], "bot.go")
	cmd.Env = append(cmd.Environ(),
		"GO111MODULE=on", "GOWORK=off", "GOFLAGS=", "GOROOT=", "GOOS=", "GOARCH=", "GOTMPDIR="+b.dir)
	return b.run(ctx, cmd, path, func(output string) string {
		for line := range strings.Lines(output) {
			if !strings.HasPrefix(line, "#") {
				return strings.TrimSpace(strings.Replace(line, "./bot.go:", "line ", 1))
			}
		}
		return ""
	})
}

func (b *Build) buildJS(ctx context.Context, path string) error {
	node, err := findTool("node")
	if err != nil {
		return fmt.Errorf("playing %s needs Node.js, as node on PATH: %w", path, err)
	}
	err = cmp.Or(b.write("bot.js", b.Source), b.write("codingame.js", prelude), b.write("package.json", []byte("{}")))
	if err != nil {
		return err
	}
	b.Command = []string{node, "--require", filepath.Join(b.dir, "codingame.js"), filepath.Join(b.dir, "bot.js")}
	return b.run(ctx, exec.Command(node, "--check", "bot.js"), path, func(output string) string {
		if _, rest, ok := strings.Cut(output, "bot.js:"); ok {
			number, _, _ := strings.Cut(rest, "\n")
			return fmt.Sprintf("line %s: %s", strings.TrimSpace(number), crash.Cause(output))
		}
		return crash.Cause(output)
	})
}

func findTool(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (b *Build) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(b.dir, name), data, 0o600)
}

// run runs a tool on the copy. If that fails, cause picks the reason from its output.
func (b *Build) run(ctx context.Context, cmd *exec.Cmd, path string, cause func(output string) string) error {
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, &output, &output
	group, err := proc.Start(cmd)
	if err == nil {
		defer context.AfterFunc(ctx, group.Kill)()
		err = group.Wait()
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	if reason := cause(output.String()); reason != "" {
		err = errors.New(reason)
	}
	return fmt.Errorf("%s does not build: %w", path, err)
}
