package arena

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/broadside/broadside/env"
)

// builtin runs an agent in this process.
type builtin struct {
	newAgent func() env.Agent
	agent    env.Agent
	seat     env.Seat
	scanner  *env.Scanner // of input; nil if the seat is the game's own, which needs no text
	input    bytes.Reader
	answer   []byte
}

func (b *builtin) decide(seat env.Seat) {
	if b.agent == nil {
		b.agent = b.newAgent() // on its own time, as a program starts
	}
	b.agent.Decide(seat)
}

// play takes a turn with decide, which is the agent's or an opening's. The seat reads
// and answers during an opening too, so it knows the position when the agent takes over.
func (b *builtin) play(input []byte, decide func(env.Seat)) (lines []string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panicked: %v", cause)
		}
	}()
	if b.scanner == nil {
		decide(b.seat)
		return nil, nil
	}
	b.input.Reset(input)
	if err := b.seat.Read(b.scanner); err != nil {
		return nil, fmt.Errorf("could not read its input: %w", err)
	}
	decide(b.seat)
	b.answer = b.seat.AppendAnswer(b.answer[:0])
	return strings.Split(strings.TrimSuffix(string(b.answer), "\n"), "\n"), nil
}
