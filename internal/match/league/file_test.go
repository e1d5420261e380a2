package league

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/internal/storage/frame"
)

// format1 is what testdata/format1.league holds. That file must never be rewritten.
func format1() Record {
	return Record{
		Game: "caribbean", Rules: 1, Terms: Terms{League: 2, Seed: -5, Games: 60, Timeout: time.Second},
		Entrants: []Entrant{{"rule", "aaaaaaaa", nil}, {"exec:./bot", "bbbbbbbb", nil}, {"search,ms=5", "cccccccc", nil}},
		Results: [][]Result{
			{},
			{{Wins: 3, Draws: 1, Losses: 6, Pairs: [5]int{2, 1, 1, 0, 1}, Faults: [2]int{2, 0}}},
			{{Wins: 8, Pairs: [5]int{4: 4}}, {Wins: 2, Pairs: [5]int{4: 1}, Faults: [2]int{0, 1}}},
		},
	}
}

func fixture(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/format1.league")
	check(t, err)
	return data
}

func fileWith(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "x.league")
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestFormat1StillOpens(t *testing.T) {
	l, err := Open(fileWith(t, fixture(t)))
	check(t, err)
	defer l.Close()
	if !reflect.DeepEqual(l.Record, format1()) || l.Table().row("exec:./bot").Faults != 3 {
		t.Errorf("got %+v", l.Record)
	}
}

func TestDamagedFilesAreRefusedAndLeftAlone(t *testing.T) {
	good := fixture(t)
	flipped := bytes.Clone(good)
	flipped[len(good)/2] ^= 1
	encode := func(format frame.Format, change func(*Record)) []byte {
		record := format1()
		change(&record)
		data, err := format.Marshal(record)
		check(t, err)
		return data
	}
	newer := format
	newer.Version++
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "empty"},
		{good[:len(good)-1], "cut short"},
		{flipped, "checksum"},
		{[]byte("package main\n"), "not a Broadside league file"},
		{encode(newer, func(*Record) {}), "newer"},
		{encode(format, func(r *Record) { r.Results[2] = nil }), "do not agree"},
		{encode(format, func(r *Record) { r.Results[1][0].Wins++ }), "do not agree"},
		{encode(format, func(r *Record) { r.Terms.Games = 0 }), "do not agree"},
		{encode(format, func(r *Record) { r.Game = "" }), "do not agree"},
	} {
		path := fileWith(t, c.data)
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q and the path", err, c.want)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(after, c.data) {
			t.Errorf("%s: the file was changed", c.want)
		}
	}
}

func TestOneLeagueAtATime(t *testing.T) {
	path := newPath(t)
	first, err := Open(path)
	check(t, err)
	defer first.Close()
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("got %v", err)
	}
}

// FuzzRecord frames its input, so that the checksum does not stop it.
func FuzzRecord(f *testing.F) {
	f.Add(fixture(f)[frame.HeaderSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		var l League
		data, err := format.Marshal(msgpack.RawMessage(body))
		if err != nil || format.Unmarshal(data, &l.Record) != nil || !l.sound() {
			return
		}
		table := l.Table()
		if _, err := json.Marshal(table); err != nil || len(table.Players) != len(l.Entrants) || table.String() == "" {
			t.Errorf("%v\n%s", err, table)
		}
	})
}
