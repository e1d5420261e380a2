package series

import (
	"context"
	"io"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/match/program"
	"github.com/broadside/broadside/internal/arena"
)

// Player is a contestant. It has one of Recipe, Guest and Command.
type Player struct {
	Name   string
	Recipe *games.Recipe // a built-in agent
	// Guest makes an agent for one game in the given seat. It plays as a built-in agent does, but is not timed.
	Guest   func(seat int) agents.Agent
	Command []string       // an outside program and its arguments
	Build   *program.Build // set as well if the program was made from a source file

	watch *program.Watch
}

// NewPlayer resolves any agent string, building it if it is a source file, and
// tells log which model it picked. Close the player after use.
func NewPlayer(ctx context.Context, game *games.Game, text string, log io.Writer) (*Player, error) {
	p := &Player{Name: text}
	var err error
	if command, ok := games.CutCommand(text); ok {
		p.Command, err = program.Split(command)
	} else if !games.IsOutside(text) {
		p.Recipe, err = game.Recipe(text, games.Options{Log: log})
	} else if p.Build, err = program.NewBuild(ctx, text); err == nil {
		p.Command = p.Build.Command
	}
	if err == nil && p.IsOutside() {
		p.watch, err = program.NewWatch(p.Command)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// IsOutside reports whether the player is a program of its own.
func (p *Player) IsOutside() bool { return p.Command != nil }

// Close removes what was built.
func (p *Player) Close() {
	if p.Build != nil {
		p.Build.Remove()
	}
}

// NewProcess returns an outside program's bot for one game.
func (p *Player) NewProcess() *Process {
	return &Process{Command: p.Command, flushes: p.Build != nil, watch: p.watch}
}

// sit returns the player for one seat of one game.
func (p *Player) sit(seat int, keepStderr bool) arena.Player {
	switch {
	case p.Recipe != nil:
		return arena.Player{Name: p.Name, Agent: p.Recipe.New}
	case p.Guest != nil:
		return arena.Player{Name: p.Name, Agent: func() agents.Agent { return p.Guest(seat) }, Untimed: true}
	}
	process := p.NewProcess()
	process.KeepStderr = keepStderr
	return arena.Player{Name: p.Name, Bot: process}
}
