package arena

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
}

func newBuiltin(seat env.Seat, newAgent func() agents.Agent) *builtin {
	b := &builtin{newAgent: newAgent, seat: seat}
	b.scanner = env.NewScanner(&b.input)
	return b
}

func (b *builtin) Ask(_ context.Context, input []byte, _ int, _ time.Duration) (lines []string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panicked: %v", cause)
		}
	}()
	if b.agent == nil {
		b.agent = b.newAgent()
	}
	b.input.Reset(input)
	if err := b.seat.Read(b.scanner); err != nil {
		return nil, fmt.Errorf("could not read its input: %w", err)
	}
	b.agent.Decide(b.seat)
	b.answer = b.seat.AppendAnswer(b.answer[:0])
	return strings.Split(strings.TrimSuffix(string(b.answer), "\n"), "\n"), nil
}

func (b *builtin) Close() int64 { return 0 }
