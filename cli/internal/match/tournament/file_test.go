package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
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
			{{Wins: 3, Draws: 1, Losses: 6, Fresh: []int{2, 1, 1, 0, 1}, Faults: sides{2, 0}}},
			{{Wins: 8, Fresh: []int{4: 4}}, {Wins: 2, Fresh: []int{4: 1}, Faults: sides{0, 1}}},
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

func TestRepeatsThatAFileDoesNotListStillCountInRatings(t *testing.T) {
	l := League{Record: format1()}
	l.remove(2)
	l.Results[1][0] = Result{Wins: 41, Draws: 2, Losses: 57, Repeats: 58, Fresh: []int{1, 0, 0, 0, 20}}
	table := l.Table()
	if best := table.Players[0]; !l.sound() || best.Score != 0.58 || best.Elo < 20 || best.Elo > 30 {
		t.Errorf("got\n%s", table)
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
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), c.want) ||
			!strings.Contains(err.Error(), path) {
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

func TestAFileThatTookTheLeaguesPlaceIsLeftAlone(t *testing.T) {
	for _, other := range [][]byte{[]byte("notes"), fixture(t)} {
		path := newPath(t)
		l, err := Open(path)
		check(t, err)
		defer l.Close()
		l.Record = format1()
		check(t, l.Save())
		check(t, os.WriteFile(path, other, 0o600))
		saveErr := l.Save()
		aside, _ := filepath.Glob(path + ".saved-*")
		if after, _ := os.ReadFile(path); !bytes.Equal(after, other) || len(aside) != 1 ||
			!errors.Is(saveErr, ErrDisplaced) || !strings.Contains(saveErr.Error(), aside[0]) {
			t.Fatalf("got %v, and the files %q", saveErr, aside)
		}
		var kept Record
		check(t, format.ReadFile(aside[0], &kept))
		if !reflect.DeepEqual(kept, format1()) {
			t.Errorf("kept %+v", kept)
		}
	}
}

func TestTheLargestLeagueFitsItsFile(t *testing.T) {
	r, seen := format1(), make([]byte, 400*idBytes)
	r.Entrants, r.Results = make([]Entrant, MaxEntrants), nil
	for i := range MaxEntrants {
		r.Results = append(r.Results, slices.Repeat([]Result{{Wins: 1e6, Repeats: 2, Seen: seen}}, i))
	}
	share := r.shareSeen()
	if _, err := format.Marshal(r); err != nil || share < 200 || len(r.Results[9][0].Seen) != share*idBytes {
		t.Errorf("with %d games a pairing: %v", share, err)
	}
}
