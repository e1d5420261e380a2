package releases

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/broadside/broadside/internal/storage/frame"
)

var (
	requestFormat = frame.Format{Name: "request", Magic: "BSRQ", Version: 1, MaxSize: 1 << 20}
	replyFormat   = frame.Format{Name: "reply", Magic: "BSRP", Version: 1, MaxSize: 1 << 26}
)

type message = map[string]any

// client talks to the program's serve command.
type client struct {
	user
	requests io.Writer
	replies  io.Reader
}

func (u user) serve() client {
	cmd := u.command("serve")
	requests, err := cmd.StdinPipe()
	must(u.T, err)
	replies, err := cmd.StdoutPipe()
	must(u.T, err)
	must(u.T, cmd.Start())
	u.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
	return client{u, requests, replies}
}

// ask sends a request that must not be refused.
func (c client) ask(op string, request message) (reply message) {
	c.Helper()
	request["op"] = op
	must(c.T, requestFormat.Write(c.requests, request))
	must(c.T, replyFormat.Read(c.replies, &reply))
	if refusal, ok := reply["error"]; ok {
		c.Fatalf("%s: %s", op, refusal)
	}
	return reply
}

// array decodes one of a message's arrays. A missing one is empty.
func array[T int8 | uint8 | uint16 | uint32 | uint64 | int32 | float32](m message, key string) []T {
	data, _ := m[key].([]byte)
	values := make([]T, len(data)/binary.Size(T(0)))
	_ = binary.Read(bytes.NewReader(data), binary.LittleEndian, values) // there are enough bytes
	return values
}
