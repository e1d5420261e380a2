package series

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// builtin runs an agent in this process. It still reads and writes the text
// protocol, so that it plays exactly as its exported file does.
type builtin struct {
	newAgent func() agents.Agent
	agent    agents.Agent
	seat     env.Seat
	input    bytes.Reader
	scanner  *env.Scanner
	answer   []byte
	untimed  bool
}

func newBuiltin(seat env.Seat, newAgent func() agents.Agent) *builtin {
	b := &builtin{newAgent: newAgent, seat: seat}
	b.scanner = env.NewScanner(&b.input)
	return b
}

func (b *builtin) Ask(_ context.Context, input []byte, _ int, _ time.Duration) ([]string, error) {
	return b.answerWith(input, func(seat env.Seat) {
		if b.agent == nil {
			b.agent = b.newAgent()
		}
		b.agent.Decide(seat)
	})
}

// answerWith plays a turn in which decide stands in for the agent. That hands
// the bot an opening in any game: its seat reads and answers every turn, so it
// knows the position when the agent takes over.
func (b *builtin) answerWith(input []byte, decide func(env.Seat)) (lines []string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panicked: %v", cause)
		}
	}()
	b.input.Reset(input)
	if err := b.seat.Read(b.scanner); err != nil {
		return nil, fmt.Errorf("could not read its input: %w", err)
	}
	decide(b.seat)
	b.answer = b.seat.AppendAnswer(b.answer[:0])
	return strings.Split(strings.TrimSuffix(string(b.answer), "\n"), "\n"), nil
}

func (b *builtin) Close() int64 { return 0 }
