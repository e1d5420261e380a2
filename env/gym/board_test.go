package gym_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/env/hex"
	"github.com/broadside/broadside/env/shadows"
)

// eachPosition visits the positions of random games played with the full action set.
func eachPosition(spec env.Spec, games int64, visit func(*gym.Env, gym.Observation)) {
	config := everything()
	config.FullActions = true
	e, rng := must(gym.New(spec, config)), env.Rand(4)
	for seed := range games {
		for check(e.Reset(seed)); !e.Over(); {
			obs := e.Observe()
			visit(e, obs)
			actions := legalActions(obs, &rng)
			if spec.Players == 2 { // nearly every legal action is a shot, so make the ships sail too
				for i := range actions {
					actions[i] = []int{actions[i], rng.Intn(6)}[rng.Intn(2)]
				}
			}
			must(e.Step(actions))
		}
	}
}

func TestBoardShowsNoMoreThanTheTextProtocol(t *testing.T) {
	for _, spec := range specs[:2] { // those in which player 0 reads every turn
		e, rng := must(gym.New(spec, gym.Defaults())), env.Rand(5)
		for seed := range int64(8) {
			bot := spec.NewSeat(env.DefaultLeague)
			for check(e.Reset(seed)); !e.Over(); {
				check(bot.Read(env.NewScanner(bytes.NewReader(e.Game().AppendInput(nil, 0)))))
				marks, seen := spec.Board.AppendMarks(nil, e.Game().Seat(0)), map[uint32]bool{}
				if !slices.Equal(marks, spec.Board.AppendMarks(nil, bot)) ||
					e.Render(0) != spec.Picture(bot) {
					t.Fatalf("%s: a bot would not know this:\n%s", spec.Name, e.Render(0))
				}
				for _, mark := range marks {
					if seen[mark.Index] || !(mark.Value > 0 && mark.Value <= 1) {
						t.Fatalf("%s: the mark %v is repeated or out of range", spec.Name, mark)
					}
					seen[mark.Index] = true
				}
				actions := legalActions(e.Observe(), &rng)
				e.Controls(bot, 0).Choose(actions[:e.Space().Units])
				must(e.Step(actions))
			}
		}
	}
}

func TestCaribbeanPlanesMatchThePosition(t *testing.T) {
	hidden := 0
	eachPosition(caribbean.Spec(), 6, func(e *gym.Env, obs gym.Observation) {
		at := func(name string, c hex.Cell) float32 {
			x, y := c.XY()
			plane := slices.IndexFunc(e.Space().Layout.Planes, func(p env.Plane) bool { return p.Name == name })
			return must(obs.Planes.At(1, plane, y, x)).(float32)
		}
		truth := e.Game().State().(*caribbean.Match)
		for slot, ship := range truth.Ships {
			name := []string{"enemy-ship", fmt.Sprint("own-ship-", slot-2)}[slot/3]
			if ship.Afloat && (at(name, ship.Centre) != 1 || at("rum", ship.Centre) != float32(ship.Rum)/100 ||
				at("speed", ship.Centre) != float32(ship.Speed)/2) {
				t.Fatalf("the planes miss the ship %+v", ship)
			}
		}
		for _, b := range truth.Barrels() {
			if at("barrel", b.Cell) != float32(b.Rum)/30 {
				t.Fatalf("the planes miss the barrel %+v", b)
			}
		}
		for _, b := range truth.Balls() {
			if b.Turns > 0 && at(fmt.Sprint("ball-", b.Turns), b.Cell) == 0 {
				t.Fatalf("the planes miss the ball %+v", b)
			}
		}
		for _, mine := range truth.Mines.AppendAll(nil) {
			inSight := slices.ContainsFunc(truth.Fleet(1), func(s caribbean.Ship) bool {
				return s.Afloat && hex.Distance(s.Centre, mine) <= 5
			})
			if shown := at("mine", mine) == 1; inSight && !shown || !inSight && shown && truth.Turn == 0 {
				t.Fatalf("a mine is in sight: %v, but shown: %v", inSight, shown)
			} else if !shown {
				hidden++
			}
		}
	})
	if hidden == 0 {
		t.Error("no mine was ever hidden")
	}
}

func TestCaribbeanFullActionsAreTheProtocolsOrders(t *testing.T) {
	eachPosition(caribbean.Spec(), 4, func(e *gym.Env, obs gym.Observation) {
		seat := e.Game().Seat(0).Clone().(*caribbean.Seat)
		controls := e.Controls(seat, 0)
		for action, name := range e.Space().Actions {
			if !obs.Active.Bools()[0] || seat.State.Turn%8 != 0 {
				return
			}
			controls.Choose([]int{action})
			order := seat.Orders[0]
			line, _, _ := strings.Cut(string(seat.AppendAnswer(nil)), "\n")
			if line != strings.ToUpper(strings.ReplaceAll(name, "-", " ")) {
				t.Fatalf("%s gives the order %s", name, line)
			}
			reaches := seat.State.CanFire(0) && seat.State.Ships[0].InRange(order.Target)
			if order.Action == caribbean.Fire && obs.Mask.Bools()[action] != reaches {
				t.Fatalf("the mask of %s should be %v:\n%s", name, reaches, e.Render(0))
			}
		}
	})
}

func TestShadowsFullActionsAreDifferentWindowsInTheBox(t *testing.T) {
	eachPosition(shadows.Spec(), 20, func(e *gym.Env, obs gym.Observation) {
		seat, windows := e.Game().Seat(0).Clone().(*shadows.Seat), map[shadows.Point]bool{}
		box, controls := seat.State.Box, e.Controls(seat, 0)
		for action, legal := range obs.Mask.Bools() {
			controls.Choose([]int{action})
			target := seat.Orders[0]
			if !box.Has(target) || legal == windows[target] || controls.Masked() == legal {
				t.Fatalf("action %d aims at %v in %v, and its mask is %v", action, target, box, legal)
			}
			windows[target] = true
		}
		if want := min(box.Width(), 15) * min(box.Height(), 15); len(windows) != want {
			t.Fatalf("%d windows of %v can be reached, want %d", len(windows), box, want)
		}
	})
}
