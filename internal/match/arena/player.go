package arena

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/match/proc"
)

// Player is a contestant: a built-in agent or an outside program.
type Player struct {
	Name    string
	Recipe  *games.Recipe // a built-in agent,
	Command []string      // or else a program and its arguments
	Source  string        // the Go file that the program was built from, if any

	buildDir string
}

// NewPlayer resolves any agent string, building it if it is a Go file, and tells
// log which model it picked. Close the player after use.
func NewPlayer(ctx context.Context, game *games.Game, text string, log io.Writer) (*Player, error) {
	p := &Player{Name: text}
	var err error
	if command, ok := strings.CutPrefix(text, "exec:"); ok {
		if p.Command, err = SplitCommand(command); err == nil {
			_, err = exec.LookPath(p.Command[0])
		}
	} else if games.IsOutside(text) {
		p.Source = text
		err = p.build(ctx)
	} else {
		p.Recipe, err = game.Recipe(text, games.Options{Log: log})
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close removes what was built.
func (p *Player) Close() {
	if p.buildDir != "" {
		_ = os.RemoveAll(p.buildDir) // at worst a temporary folder stays
	}
}

func (p *Player) newBot(game *games.Game, league int, keepStderr bool) Bot {
	if p.Recipe != nil {
		return newBuiltin(game.Spec.NewSeat(league), p.Recipe.New)
	}
	return &Process{Command: p.Command, KeepStderr: keepStderr}
}

// build compiles a copy of the file on its own, as CodinGame does, so that no
// go.mod or workspace around it has a say.
func (p *Player) build(ctx context.Context) error {
	source, err := os.ReadFile(p.Source)
	if err != nil {
		return err
	}
	compiler, err := exec.LookPath(cmp.Or(os.Getenv("BROADSIDE_GO"), "go"))
	if err == nil {
		compiler, err = filepath.Abs(compiler)
	}
	if err != nil {
		return fmt.Errorf("building %s needs Go, on PATH or named by BROADSIDE_GO: %w", p.Source, err)
	}
	if p.buildDir, err = os.MkdirTemp("", "broadside-bot-"); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(p.buildDir, "bot.go"), source, 0o600); err != nil {
		return err
	}
	p.Command = []string{filepath.Join(p.buildDir, "bot.exe")}
	var output bytes.Buffer
	cmd := exec.Command(compiler, "build", "-buildmode=exe", "-o", p.Command[0], "bot.go")
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.buildDir, &output, &output
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=", "GOROOT=", "GOOS=", "GOARCH=", "GOTMPDIR="+p.buildDir)
	group, err := proc.Start(cmd)
	if err == nil {
		defer context.AfterFunc(ctx, group.Kill)()
		err = group.Wait()
	}
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	for line := range strings.Lines(output.String()) {
		if !strings.HasPrefix(line, "#") {
			err = errors.New(strings.TrimSpace(strings.Replace(line, "./bot.go:", "line ", 1)))
			break
		}
	}
	return fmt.Errorf("%s does not build: %w", p.Source, err)
}
