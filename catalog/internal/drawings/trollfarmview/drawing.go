// Package trollfarmview draws Troll Farm for the replay viewer.
package trollfarmview

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/env/grid"
	"github.com/broadside/broadside/env/trollfarm"
)

var (
	//go:embed drawing.js
	script string
	//go:embed drawing.css
	style string
	//go:embed sprites.svg
	sprites string
)

// Drawing shows the trees, the trolls with their loads, and the errand that each is on.
func Drawing() drawing.Drawing {
	return drawing.Drawing{
		Title:  "Troll Farm",
		Script: script, Style: style, Sprites: sprites,
		Scene: newScene, Events: events, FromSeat: true,
		Picture:     func(p *drawing.Position, _ int) string { return stateOf(p).Picture() },
		MeasureName: "Score",
		Measure:     func(p *drawing.Position, player int) float64 { return float64(stateOf(p).Score(player ^ shift(p))) },
	}
}

func stateOf(p *drawing.Position) *trollfarm.State { return p.Seats[0].(*trollfarm.Seat).State }

// shift is 1 if the viewer's player 0 is the game's player 1, as the reader of a pasted input may be.
func shift(p *drawing.Position) int { return p.Seats[0].(*trollfarm.Seat).Player }

// scene is what drawing.js is given for a position. Cells are numbered in reading order.
type scene struct {
	Width    int                `json:"width,omitempty"` // only the first scene has the board
	Ground   string             `json:"ground,omitempty"`
	Shacks   [2]grid.Cell       `json:"shacks"`
	Stocks   [2]trollfarm.Goods `json:"stocks"`
	Messages [2]string          `json:"messages"`
	Trees    [][6]int           `json:"trees"` // cell, kind, size, health, fruits and cooldown
	Trolls   []troll            `json:"trolls"`
}

type troll struct {
	Owner  int             `json:"owner"`
	Cell   grid.Cell       `json:"cell"`
	Design [4]int          `json:"design"`
	Load   trollfarm.Goods `json:"load"`
	Deed   string          `json:"deed,omitempty"` // what it is told to do here, unless that is to move or is in vain
}

func newScene(p *drawing.Position) any {
	s, scene := stateOf(p), scene{Trees: [][6]int{}}
	if p.Before == nil {
		scene.Width, scene.Ground = s.Board.Width, string(s.Board.Ground)
	}
	for _, t := range s.Trees {
		scene.Trees = append(scene.Trees, [6]int{int(t.Cell), int(t.Kind), t.Size, t.Health, t.Fruits, t.Cooldown})
	}
	for _, t := range s.Trolls {
		scene.Trolls = append(scene.Trolls,
			troll{Owner: t.Owner ^ shift(p), Cell: t.Cell, Design: [4]int{t.Speed, t.Capacity, t.Harvest, t.Chop}, Load: t.Load})
	}
	for player := range scene.Stocks {
		side := player ^ shift(p)
		scene.Shacks[player], scene.Stocks[player] = s.Board.Shacks[side], s.Stocks[side]
		if player < len(p.Answers) && len(p.Answers[player]) > 0 {
			scene.Messages[player] = trollfarm.Message(p.Answers[player][0])
			noteDeeds(scene.Trolls, s, side, p.Answers[player])
		}
	}
	return scene
}

func noteDeeds(trolls []troll, s *trollfarm.State, player int, answer []string) {
	orders, _ := s.ReadOrders(answer, player) // the orders beside a faulty one still count
	ordered := map[int]bool{}
	for _, order := range orders {
		t := &s.Trolls[order.Troll]
		if order.Verb == trollfarm.Train || t.Owner != player || ordered[order.Troll] {
			continue
		}
		ordered[order.Troll] = true
		if !s.Can(t, order.Verb, order.Good) {
			continue
		}
		deed := order.Verb.String()
		if order.Verb == trollfarm.Plant || order.Verb == trollfarm.Pick {
			deed += " " + order.Good.String()
		}
		trolls[order.Troll].Deed = strings.ToLower(deed)
	}
}

func events(p *drawing.Position) (all []drawing.Event) {
	before, s := stateOf(p.Before), stateOf(p)
	add := func(player int, format string, args ...any) {
		if player != drawing.Everyone {
			player ^= shift(p)
		}
		all = append(all, drawing.Event{Player: player, Text: fmt.Sprintf(format, args...)})
	}
	name := func(tree trollfarm.Tree) string {
		x, y := s.Board.XY(tree.Cell)
		return fmt.Sprintf("%s tree at %d %d", strings.ToLower(tree.Kind.String()), x, y)
	}
	for id, t := range s.Trolls {
		if id >= len(before.Trolls) {
			add(t.Owner, "Troll %d is trained, with speed %d, capacity %d, harvest %d and chop %d.",
				id, t.Speed, t.Capacity, t.Harvest, t.Chop)
			continue
		}
		var gained, lost trollfarm.Goods
		for good, had := range before.Trolls[id].Load {
			gained[good], lost[good] = max(t.Load[good]-had, 0), max(had-t.Load[good], 0)
		}
		if gained != (trollfarm.Goods{}) {
			add(t.Owner, "Troll %d gets %v.", id, gained)
		} else if lost != (trollfarm.Goods{}) {
			add(t.Owner, "Troll %d puts down %v.", id, lost)
		}
	}
	for _, tree := range s.Trees {
		if before.TreeAt(tree.Cell) == nil {
			add(drawing.Everyone, "The %s is planted.", name(tree))
		}
	}
	for _, tree := range before.Trees {
		if s.TreeAt(tree.Cell) == nil {
			add(drawing.Everyone, "The %s falls.", name(tree))
		}
	}
	return all
}
