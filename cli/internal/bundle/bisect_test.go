package bundle

import (
	"bytes"
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/shadows"
)

// manyGames is linked beside a submission. It runs main once for each paragraph
// of the input, which is far quicker than a process for each.
const manyGames = `package main

import ("io"; "os"; "strings")

func init() {
	all, _ := io.ReadAll(os.Stdin)
	for _, game := range strings.Split(string(all), "\n\n") {
		in, out, _ := os.Pipe()
		out.WriteString(game + "\n")
		out.Close()
		os.Stdin = in
		main()
		in.Close()
	}
	os.Exit(0)
}`

// puzzle has the width, the height, the jumps, the start and the bomb.
type puzzle [7]int

// The values of the puzzle's public tests come from github.com/kvirund/codingame.
var publicTests = []puzzle{
	{4, 8, 40, 2, 3, 3, 7},
	{25, 33, 49, 2, 29, 24, 2},
	{40, 60, 32, 6, 6, 38, 38},
	{1, 80, 6, 0, 1, 0, 36},
	{50, 50, 6, 0, 0, 22, 22},
	{100, 100, 7, 5, 98, 0, 1},
	{9999, 9999, 14, 54, 77, 9754, 2531},
}

func (p puzzle) setup() (setup env.Setup) {
	for i, name := range []string{shadows.OptionWidth, shadows.OptionHeight, shadows.OptionJumps,
		shadows.OptionStartX, shadows.OptionStartY, shadows.OptionBombX, shadows.OptionBombY} {
		setup.Options = append(setup.Options, env.Option{Name: name, Value: p[i]})
	}
	return setup
}

// smallPuzzles has every start and bomb, each with the fewest jumps that can cover what the first hint leaves.
func smallPuzzles(side int) (all []puzzle) {
	fewest := func(length, start, bomb int) int {
		if bomb > start {
			return bits.Len(uint(length - 1 - start))
		} else if bomb < start {
			return bits.Len(uint(start))
		}
		return 1
	}
	for size := range side * side {
		w, h := 1+size%side, 1+size/side
		for pair := range w * h * w * h {
			if start, bomb := pair%(w*h), pair/(w*h); start != bomb {
				jumps := max(fewest(w, start%w, bomb%w), fewest(h, start/w, bomb/w))
				all = append(all, puzzle{w, h, jumps, start % w, start / w, bomb % w, bomb / w})
			}
		}
	}
	return all
}

func TestExportedBisectSolvesThePuzzle(t *testing.T) {
	game, err := gamestest.Table.Lookup("shadows")
	if err != nil {
		t.Fatal(err)
	}
	recipe, puzzles := untrained(t, game, "bisect", 32), append(smallPuzzles(5), publicTests...)
	var paragraphs [][]byte
	var want strings.Builder
	for _, p := range puzzles {
		inputs, answers := playInLibrary(t, game, p.setup(), recipe, 0)
		paragraphs = append(paragraphs, bytes.Join(inputs, nil))
		want.WriteString(answers)
		end := fmt.Sprintln(p[5], p[6])
		if !strings.HasSuffix("\n"+answers, "\n"+end) {
			t.Fatalf("%v: the jumps %q do not end on the bomb", p, answers)
		}
	}
	program := compile(t, mustBuild(t, newBot(game, env.DefaultLeague, recipe), Limit).Source, []byte(manyGames))
	if got, _ := execute(t, program, bytes.Join(paragraphs, []byte("\n"))); got != want.String() {
		t.Errorf("over %d puzzles, the file's jumps differ from the library's winning ones", len(puzzles))
	}
}
