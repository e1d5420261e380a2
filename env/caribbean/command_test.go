package caribbean

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/broadside/broadside/env/hex"
)

func TestValidLines(t *testing.T) {
	fifty := strings.Repeat("é", messageLimit)
	for line, want := range map[string]Command{
		"WAIT":                      {},
		"sTaRbOaRd \t\r":            {Action: Starboard},
		"mine\t\t yo  ho ":          {Action: Mine, Message: "yo  ho"},
		"MOVE -0 \t 00000007":       {Move: true, Y: 7},
		"move 99999999 -99999999 3": {Move: true, X: 99999999, Y: -99999999, Message: "3"},
		"FIRE 3 4 <b>":              {Action: Fire, X: 3, Y: 4, Message: "<b>"},
		"PORT " + fifty:             {Action: Port, Message: fifty},
		"PORT " + fifty + "x":       {Action: Port, Message: fifty + "..."},
	} {
		if got, err := ParseCommand(line); err != nil || got != want {
			t.Errorf("%q: got %+v, %v; want %+v", line, got, err, want)
		}
	}
}

var invalidLines = []string{
	"", " ", " WAIT", "WAITING", "WAIT;", "JUMP", "ſLOWER", "WAIT\u00a0now", "\ufeffWAIT",
	"MOVE", "MOVE 1", "MOVE1 2", "MOVE  1 2", "MOVE\t1 2", "MOVE 1,2", "MOVE 1-2", "MOVE 1 2x", "MOVE +1 2",
	"FIRE 1.0 2", "FIRE - 2", "FIRE --1 2", "FIRE 123456789 2", "FIRE 1 123456789", "FIRE ١ 2",
	strings.Repeat("x", 1<<16),
}

func TestInvalidLinesAreRefusedInOneShortLine(t *testing.T) {
	for _, line := range invalidLines {
		g := newGame(t, 1, 3)
		err := g.Answer(0, []string{"FASTER", line})
		if err == nil || len(err.Error()) > 200 || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.60q: got %v", line, err)
		}
		if len(g.seats[0].Orders) > 0 {
			t.Errorf("%.60q: the valid line before it was obeyed", line)
		}
	}
}

func TestShotsOffTheBoardWait(t *testing.T) {
	// Several of these would wrap round onto the board as a hex.Cell.
	for _, target := range [][2]int{{-1, 5}, {23, 5}, {5, -1}, {5, 21}, {69, 4}, {5, 1029}, {65541, 5}} {
		if order := (Command{Action: Fire, X: target[0], Y: target[1]}).Order(&Ship{Centre: hex.At(4, 4)}); order != (Order{}) {
			t.Errorf("FIRE %v gives %v", target, order)
		}
	}
}

// The answers are those of CodinGame's referee, for a ship in the middle, in a corner and
// near another, at speeds 0 and 1 and each heading. B stands for SLOWER.
func TestFarMoveTargets(t *testing.T) {
	const far = 99999999
	for target, want := range map[[2]int]string{
		{far, far}:   "SSSPPFWSSPPWSSSPPFWBBBBWSSSPPFWWSPSW",
		{-far, far}:  "SPPPFSSPPWWSSPPPSSSBBBBSSPPPFSWPPWSW",
		{far, -far}:  "PFSSPPWWSSPPPSSSPPWBBBBPPFSSPPWWSSSW",
		{-far, -far}: "PPFSSSPPWWSSPPPSSSWBBBBSPPFSSSWPWWSW",
		{far, 10}:    "FSSPPPWSSPPPFSSPPPWBBBBPFSSSPPWWSSSW",
		{-far, 10}:   "PPPFSSPPPWSSSPPPSSSBBBBSPPPFSSWPPWSW",
		{11, far}:    "SSPPPFSSPPWWSSPPPFSBBBBWSSPPFSWWPPSW",
		{11, -far}:   "PFSSSPPWWSSPPPSSSPWBBBBPPPFSSPWWWSSW",
		{-1, -1}:     "PPFSSSPPWWSSPPPSSSWBBBBPPPFSSSWPWWSW",
		{23, 21}:     "SSSPPFWSSPPWSSSPPFWBBBBWSSSPPFWWSPSW",
		{75, 10}:     "FSSPPPWSSPPPFSSPPPWBBBBPFSSSPPWWSSSW",
		{11, 74}:     "SSPPFFSSPPWWSSPPPFSBBBBWSSPPFSWWPPSW",
		{65547, 10}:  "FSSPPPWSSPPPFSSPPPWBBBBPFSSSPPWWSSSW",
		{-500, 1033}: "SSPPFSSSPPWSSSPPPSSBBBBSSPPPFSWPPPSW",
	} {
		var got []byte
		for _, centre := range []hex.Cell{hex.At(11, 10), hex.At(0, 0), hex.At(21, 19)} {
			for i := range 12 {
				ship := Ship{Centre: centre, Speed: int8(i / 6), Heading: hex.Heading(i % 6)}
				got = append(got, "WFBPS"[ship.Steer(target[0], target[1])])
			}
		}
		if string(got) != want {
			t.Errorf("MOVE %v:\n got %s\nwant %s", target, got, want)
		}
	}
}

// FuzzParseCommand holds the hand-written parser to the grammar.
func FuzzParseCommand(f *testing.F) {
	grammar := regexp.MustCompile(`^((move|fire) -?\d{1,8}[[:space:]]+-?\d{1,8}|mine|port|starboard|faster|slower|wait)($|[[:space:]])`)
	for _, line := range append([]string{"MOVE 3 -4 ahoy", "fire 1\t2", "Mine"}, invalidLines[:len(invalidLines)-1]...) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		lower := []byte(line)
		for i, c := range lower {
			if c >= 'A' && c <= 'Z' {
				lower[i] += 'a' - 'A'
			}
		}
		c, err := ParseCommand(line)
		if valid := grammar.Match(lower); valid != (err == nil) || utf8.RuneCountInString(c.Message) > messageLimit+len("...") {
			t.Fatalf("%q: got %+v, %v; the grammar says %t", line, c, err, valid)
		}
		if c.Move || c.Action == Fire {
			var word string
			var x, y int
			if _, err := fmt.Sscanf(strings.Join(strings.Fields(line), " "), "%s %d %d", &word, &x, &y); err != nil ||
				x != c.X || y != c.Y {
				t.Fatalf("%q: got %+v, want %d %d (%v)", line, c, x, y, err)
			}
		}
		if order := c.Order(&Ship{Centre: hex.At(3, 3), Speed: 1}); order.Action == Fire && !order.Target.OnBoard() {
			t.Fatalf("%q fires off the board", line)
		}
	})
}
