package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/catalog"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/cli/internal/games/gamestest"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

const oldGo = "BROADSIDE_GO118"

// compile builds source files into a program, with Go 1.18 if there is one.
func compile(t *testing.T, sources ...[]byte) string {
	t.Helper()
	dir := t.TempDir()
	program := filepath.Join(dir, "bot.exe")
	build := exec.Command(cmp.Or(os.Getenv(oldGo), "go"), "build", "-ldflags=-s -w", "-o", program)
	build.Dir, build.Env = dir, append(os.Environ(), "GOROOT=", "GOFLAGS=")
	for i, source := range sources {
		name := fmt.Sprintf("file%d.go", i)
		if err := os.WriteFile(filepath.Join(dir, name), source, 0o666); err != nil {
			t.Fatal(err)
		}
		build.Args = append(build.Args, name)
	}
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", build, err, output)
	}
	return program
}

func execute(t *testing.T, program string, input []byte) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	run := exec.Command(program)
	run.Stdin, run.Stdout, run.Stderr = bytes.NewReader(input), &out, &errs
	if err := run.Run(); err != nil {
		t.Fatalf("%v\n%s", err, &errs)
	}
	return out.String(), errs.String()
}

func TestTheCompilerIsCodinGames(t *testing.T) {
	if os.Getenv(oldGo) == "" {
		t.Skipf("%s is not set, so submissions are built with the current Go", oldGo)
	}
	if version, err := exec.Command(os.Getenv(oldGo), "version").Output(); err != nil ||
		!bytes.Contains(version, []byte(" go1.18")) {
		t.Errorf("%s names %q (error %v)", oldGo, version, err)
	}
}

// heapProbe is linked beside a submission. It plays, then reports on the heap.
const heapProbe = `package main

import ("fmt"; "os"; "runtime")

func init() {
	main()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	fmt.Fprintln(os.Stderr, heap.NextGC-heap.HeapAlloc, heap.TotalAlloc)
	os.Exit(0)
}`

// lateBytes allows for buffers that grow after the first turn, but not for garbage in every turn or rollout.
const lateBytes = 32 << 10

// reproducible lists an agent string for each of a game's agents, with a fixed budget where it has one.
func reproducible(game *games.Game) []string {
	var texts []string
	for _, agent := range game.Agents {
		text := agent.Name
		if slices.ContainsFunc(agent.Settings(), func(s games.Setting) bool { return s.Key == "iters" }) {
			text += ",iters=10"
		}
		texts = append(texts, text)
		if agent.ModelOptional {
			texts = append(texts, text+",model=none")
		}
	}
	return texts
}

func TestSubmissionsPlayAsTheLibraryDoes(t *testing.T) {
	for _, game := range gamestest.Table {
		for _, text := range reproducible(game) {
			t.Run(game.Spec.Name+"/"+text, func(t *testing.T) {
				t.Parallel()
				exportAndCompare(t, game, untrained(t, game, text, 32))
			})
		}
	}
}

// exportAndCompare plays a game of each group, and from each seat, with the file and with the library.
func exportAndCompare(t *testing.T, game *games.Game, recipe *games.Recipe) (source string) {
	t.Helper()
	file := mustBuild(t, newBot(game, env.DefaultLeague, recipe), Limit)
	program, groups := compile(t, file.Source, []byte(heapProbe)), game.Spec.Groups(env.DefaultLeague)
	for seed := range max(len(groups), game.Spec.Players) {
		setup := env.Setup{Seed: int64(seed), League: env.DefaultLeague, Options: groups[seed%len(groups)].Options}
		inputs, want := playInLibrary(t, game, setup, recipe, seed%game.Spec.Players)
		if inputs == nil { // the game ended before its first move
			continue
		}
		got, atEnd := execute(t, program, bytes.Join(inputs, nil))
		if got != want {
			t.Fatalf("%+v: the file answered\n%s\nand the library\n%s", setup, got, want)
		}
		_, afterFirstTurn := execute(t, program, inputs[0])
		checkHeap(t, afterFirstTurn, atEnd)
	}
	return string(file.Source)
}

func checkHeap(t *testing.T, afterFirstTurn, atEnd string) {
	t.Helper()
	var room, before, after float64
	if _, err := fmt.Sscan(afterFirstTurn+atEnd, new(float64), &before, &room, &after); err != nil {
		t.Fatalf("the probe wrote %q: %v", afterFirstTurn+atEnd, err)
	}
	if room < 8*lateBytes || room > 128<<20 {
		t.Errorf("the next collection is due after %.0f more bytes", room)
	}
	if after-before > lateBytes {
		t.Errorf("%.0f bytes were allocated after the first turn", after-before)
	}
}

// playInLibrary plays a whole game against random moves, and returns each turn's input and all the answers.
func playInLibrary(
	t *testing.T, game *games.Game, setup env.Setup, recipe *games.Recipe, player int,
) (inputs [][]byte, answers string) {
	t.Helper()
	referee, opponent := game.Spec.NewGame(), untrained(t, game, "random", 32)
	if err := referee.Reset(setup); err != nil {
		t.Fatal(err)
	}
	players := make([]agents.Agent, game.Spec.Players)
	for p := range players {
		players[p] = opponent.New()
	}
	players[player] = recipe.New()
	for !referee.Done() {
		for p, agent := range players {
			if !referee.Seat(p).Moves() {
				continue
			}
			agent.Decide(referee.Seat(p))
			if p == player {
				inputs = append(inputs, referee.AppendInput(nil, p))
				answers += string(referee.Seat(p).AppendAnswer(nil))
			}
		}
		referee.Step()
	}
	return inputs, answers
}

func TestEveryShapeOfGameExportsTheLibrarysMoves(t *testing.T) {
	for _, spec := range toys.All() {
		game := checked(t, catalog.New(spec, catalog.Source{ImportPath: toys.Path, Files: toys.Files}))
		for _, set := range spec.FeatureSets {
			for _, text := range []string{"policy,sample=true", game.DefaultAgent + ",iters=30"} {
				t.Run(set.Name+"/"+text, func(t *testing.T) {
					t.Parallel()
					recipe, err := game.WithModel(text, models.New(spec, set, 32, 8, 1))
					if err != nil {
						t.Fatal(err)
					}
					exportAndCompare(t, game, recipe)
				})
			}
		}
	}
}

// An untrained network compresses worst, so this is the largest that a run of the default size can be.
func TestTheCaribbeansDefaultNetworkFitsAndPlaysAsTheLibraryDoes(t *testing.T) {
	game := gamestest.Table[0]
	source := exportAndCompare(t, game, untrained(t, game, "search,iters=30", 64))
	if strings.Contains(source, "observeShips") {
		t.Error("the file holds the other feature set")
	}
}

func TestAScriptedAgentPlaysTheExportsRollouts(t *testing.T) {
	game := gamestest.Table[0]
	recipe := untrained(t, game, "search,model=none,rollout=rule,iters=8,richest=1", 32)
	inputs, want := playInLibrary(t, game, env.Setup{Seed: 2, League: env.DefaultLeague}, recipe, 1)
	program := compile(t, mustBuild(t, newBot(game, env.DefaultLeague, recipe), Limit).Source)
	if got, _ := execute(t, program, bytes.Join(inputs, nil)); got != want {
		t.Errorf("the file answered\n%s\nand the library\n%s", got, want)
	}
}
