package server

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/cli/internal/match/series"
	"github.com/broadside/broadside/internal/storage/frame"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func encode(r fields) []byte { return must(requestFormat.Marshal(r)) }

// sealed frames any body.
func sealed(version uint32, body []byte) []byte {
	header := must(binary.Append([]byte(requestFormat.Magic), binary.LittleEndian, []uint32{version, uint32(len(body))}))
	return slices.Concat(header, binary.LittleEndian.AppendUint32(nil,
		crc32.ChecksumIEEE(slices.Concat(header, body))), body)
}

type reply struct {
	stepReply
	Error   string     `msgpack:"error"`
	Text    string     `msgpack:"text"`
	Answer  []string   `msgpack:"answer"`
	Answers [][]string `msgpack:"answers"`

	Players    []int            `msgpack:"players"`
	Ask        *state           `msgpack:"ask"`
	Report     string           `msgpack:"report"`
	Actions    frame.Int32s     `msgpack:"actions"`
	Exact      frame.Raw[uint8] `msgpack:"exact"`
	Snapshots  [][]byte         `msgpack:"snapshots"`
	Checkpoint []byte           `msgpack:"checkpoint"`
}

func onlyRandom(game *games.Game, text string, log io.Writer) (*series.Player, error) {
	if text != "random" {
		return nil, errors.New("unknown agent")
	}
	return findPlayer(game, text, log)
}

// converse sends all the requests at once.
func converse(t testing.TB, requests ...[]byte) []reply {
	t.Helper()
	return converseFrom(t, bytes.NewReader(slices.Concat(requests...)))
}

func converseFrom(t testing.TB, requests io.Reader) (replies []reply) {
	t.Helper()
	var out bytes.Buffer
	s := &session{table: gamestest.Table, log: io.Discard, findPlayer: onlyRandom}
	if err := s.serve(&input{from: requests, pause: time.Minute}, &out); err != nil {
		t.Fatal(err)
	}
	for out.Len() > 0 {
		var r reply
		if err := replyFormat.Read(&out, &r); err != nil {
			t.Fatal(err)
		}
		replies = append(replies, r)
	}
	return replies
}

var (
	openTwo = encode(fields{"op": "open", "games": 2, "opponent": "random", "views": []string{"features", "planes"},
		"turn_limit": 2})
	stepTwo = encode(fields{"op": "step", "actions": frame.Int32s{1, 1, 1, 3, 3, 3}})
)

func badRequests() map[string][]byte {
	damaged := slices.Clone(stepTwo)
	damaged[len(damaged)-1]++
	return map[string][]byte{
		"not a Broadside":     []byte("hi\n"),
		"checksum":            damaged,
		"cut short":           stepTwo[:20],
		"inside its header":   stepTwo[:7],
		"limit is":            sealed(1, make([]byte, 2<<20)),
		"4294967295 bytes":    []byte("BSRQ\x01\x00\x00\x00\xff\xff\xff\xff0000"),
		"newer":               sealed(2, []byte{0x80}),
		"not whole msgpack":   sealed(1, []byte{0xdd, 0xff, 0xff, 0xff, 0xff}),
		"nests":               sealed(1, bytes.Repeat([]byte{0x91}, 500)),
		"unknown op":          encode(fields{"op": "sail"}),
		"unknown field":       encode(fields{"op": "open", "games": 1, "leage": 1}),
		`field "BSRQ"`:        encode(fields{"op": "observe", "BSRQ": 1}),
		"whole number":        encode(fields{"op": "step", "actions": []byte{1}}),
		"no actions":          encode(fields{"op": "step"}),
		"got 1 actions":       encode(fields{"op": "step", "actions": frame.Int32s{0}}),
		"no action 99":        encode(fields{"op": "step", "actions": frame.Int32s{0, 0, 0, 0, 0, 99}}),
		"1 seeds for 2":       encode(fields{"op": "reset", "seeds": frame.Raw[int64]{1}}),
		"no game 2":           encode(fields{"op": "reset", "seeds": frame.Raw[int64]{1}, "indices": frame.Int32s{2}}),
		"no game -1":          encode(fields{"op": "copy", "source": -1}),
		"no player 2":         encode(fields{"op": "render", "player": 2}),
		"outside program":     encode(fields{"op": "advise", "agent": "exec:bot"}),
		"unknown game":        encode(fields{"op": "open", "games": 1, "game": "chess"}),
		"1000000000 games":    encode(fields{"op": "open", "games": 1000000000}),
		"no league":           encode(fields{"op": "open", "games": 1, "league": 4}),
		"unknown agent":       encode(fields{"op": "open", "games": 1, "opponent": "nobody"}),
		"unknown reward term": encode(fields{"op": "open", "games": 1, "weights": fields{"gold": 1}}),
		"no feature set":      encode(fields{"op": "open", "games": 1, "feature_set": "caribbean/0"}),
		"not both":            encode(fields{"op": "open", "games": 1, "opponent": "random", "opponents": []string{""}}),
		"is empty":            encode(fields{"op": "open", "games": 1, "opponents": []string{}}),
		"listed twice": encode(fields{"op": "step", "indices": frame.Int32s{1, 1},
			"actions": make(frame.Int32s, 6)}),
		"no game 7":          encode(fields{"op": "choices", "agent": "random", "indices": frame.Int32s{7}}),
		"0 snapshots":        encode(fields{"op": "restore"}),
		"Broadside snapshot": encode(fields{"op": "restore", "snapshots": [][]byte{[]byte("junk")}}),
		`is of "uttt"`: encode(fields{"op": "restore",
			"snapshots": [][]byte{must(snapshotFormat.Marshal(snapshot{Game: "uttt"}))}}),
		"have 0 games":  encode(fields{"op": "evaluate", "agents": []string{""}}),
		"no agents":     encode(fields{"op": "evaluate", "games": 2}),
		"timeout is -1": encode(fields{"op": "evaluate", "games": 2, "timeout": -1.0}),
	}
}

func TestBadRequestsGetOneErrorAndCostNoGame(t *testing.T) {
	want := converse(t, openTwo, stepTwo, stepTwo)[2]
	for cause, bad := range badRequests() {
		if last := converse(t, openTwo, bad)[1]; !strings.Contains(last.Error, cause) {
			t.Errorf("got %q, want an error with %q", last.Error, cause)
		}
		got := converse(t, openTwo, stepTwo, bad, stepTwo)
		if len(got) != 4 || got[2].Error == "" || !reflect.DeepEqual(got[3], want) {
			t.Errorf("%s: the game did not go on as it would have, after %d replies", cause, len(got))
		}
	}
}

func TestAClientThatWaitsAfterJunkGetsItsReply(t *testing.T) {
	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	done := make(chan error)
	go func() { done <- new(session).serve(&input{from: requests, pause: 10 * time.Millisecond}, replies) }()
	for _, data := range [][]byte{[]byte("x"), []byte("more junk"), stepTwo[:20], encode(fields{"op": "close"})} {
		var r reply
		must(toServer.Write(data))
		if err := replyFormat.Read(fromServer, &r); err != nil ||
			(r.Error == "") != bytes.Contains(data, []byte("close")) {
			t.Fatalf("%q got %q and %v", data, r.Error, err)
		}
	}
	if err := <-done; err != nil {
		t.Fatal(err)
	}
}

// slowReader waits before it starts.
type slowReader struct {
	io.Reader
	wait time.Duration
}

func (r *slowReader) Read(p []byte) (int, error) {
	time.Sleep(r.wait)
	r.wait = 0
	return r.Reader.Read(p)
}

func TestASlowOversizedRequestGetsOneReply(t *testing.T) {
	big := sealed(1, make([]byte, 2<<20))
	rest := &slowReader{bytes.NewReader(slices.Concat(big[100:], openTwo)), 2 * junkPause}
	if got := converseFrom(t, io.MultiReader(bytes.NewReader(big[:100]), rest)); len(got) != 2 ||
		got[0].Error == "" || got[1].Error != "" {
		t.Errorf("got %+v", got)
	}
}

func TestStepKeepsTheLastObservation(t *testing.T) {
	got := converse(t, openTwo, stepTwo, stepTwo)
	before, after := got[1], got[2]
	if before.Last != nil || !slices.Equal(after.Truncated, []uint8{1, 1}) ||
		!slices.Equal(after.Last.Turns, []int32{2, 2}) ||
		!slices.Equal(after.State.Turns, []int32{0, 0}) || len(after.Last.MarkIndices) == 0 ||
		len(after.Last.Features) == 0 {
		t.Errorf("got %+v and then %+v", before, after)
	}
}

func TestInspectingChangesNothing(t *testing.T) {
	got := converse(t, openTwo, encode(fields{"op": "render"}), encode(fields{"op": "answers"}),
		encode(fields{"op": "advise", "agent": "random", "player": 1}), stepTwo)
	if !strings.Contains(got[1].Text, "rum 100") || got[2].Answers[0][1] != "FASTER" || got[3].Answer[0] == "" {
		t.Errorf("got %q, %q and %q", got[1].Text, got[2].Answers, got[3].Answer)
	}
	if !reflect.DeepEqual(got[4], converse(t, openTwo, stepTwo)[1]) {
		t.Error("the next step differs")
	}
}

// FuzzServe sends its input both bare and in a valid frame, so that it reaches the operations too.
func FuzzServe(f *testing.F) {
	for _, bad := range badRequests() {
		if len(bad) < 1000 {
			f.Add(bad[min(frame.HeaderSize, len(bad)):])
			f.Add(bad)
		}
	}
	f.Add(openTwo[frame.HeaderSize:])
	observe := encode(fields{"op": "observe"})
	f.Fuzz(func(t *testing.T, data []byte) {
		var r request
		if requestFormat.Unmarshal(sealed(1, data), &r) == nil && (r.Op == "close" || r.Agent != "" || r.Save != "" ||
			r.Games > 64 && (r.Games <= maxGames || r.Op == "evaluate")) {
			t.Skip("it would end the session, touch a file or be slow")
		}
		got := converse(t, openTwo, observe, sealed(1, data), observe)
		if last := got[len(got)-1]; last.State == nil || got[2].Error != "" && len(got) == 4 &&
			!reflect.DeepEqual(last, got[1]) {
			t.Fatalf("after the reply %q, the games have changed", got[2].Error)
		}
		if got := converse(t, openTwo, data, observe); got[len(got)-1].State == nil {
			t.Fatalf("the request after %q was lost", data)
		}
	})
}
