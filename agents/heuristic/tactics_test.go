package heuristic

import (
	"reflect"
	"testing"

	"github.com/broadside/broadside/agents/internal/helm"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// tactics has, for each weight, a position where it decides the move, and a measure that it raises.
var tactics = map[string]struct {
	story    string
	position position
	measure  func(v *voyage) int
}{
	"rum": {
		"a ship that is not the richest dodges a ball",
		position{ours: ships{{3, 6, 4, 1, 80}, {7, 3, 0, 2, 80}}, theirs: ships{{4, 3, 3, 0, 30}}, balls: cells{{3, 6}}},
		func(v *voyage) int { return v.rum(3, 0) },
	},
	"richest": {
		"the richer of two ships takes the barrel",
		position{ours: ships{{0, 13, 1, 0, 60}, {8, 9, 2, 1, 30}}, theirs: ships{{10, 9, 3, 2, 30}}, barrels: cells{{5, 6}}},
		func(v *voyage) int { return v.richest(5) },
	},
	"hurt": {
		"it steers so that the enemy is hurt",
		position{ours: ships{{5, 15, 0, 0, 20}}, theirs: ships{{4, 17, 2, 1, 70}}, mines: cells{{6, 18}}},
		func(v *voyage) int { return -v.rum(4, 1) },
	},
	"afloat": {
		"a ship with little to lose still saves itself",
		position{
			ours: ships{{16, 5, 5, 2, 5}, {18, 9, 4, 0, 80}}, theirs: ships{{21, 8, 5, 0, 80}}, mines: cells{{16, 8}},
			balls: cells{{17, 6}},
		},
		func(v *voyage) int { return afloat(v.after(3).Fleet(0)) },
	},
	"grab": {
		"a full ship drinks a barrel all the same",
		position{ours: ships{{12, 14, 0, 1, 100}}, theirs: ships{{13, 9, 4, 0, 70}}, barrels: cells{{17, 16}}},
		func(v *voyage) int { return -len(v.after(3).Barrels()) },
	},
	"barrel": {
		"it makes for a distant barrel",
		position{ours: ships{{16, 14, 5, 0, 100}}, theirs: ships{{2, 15, 5, 0, 80}}, barrels: cells{{9, 6}}},
		func(v *voyage) int { return -v.toBarrel(3, 0) },
	},
	"thirst": {
		"a dry ship makes for it sooner",
		position{ours: ships{{11, 8, 2, 0, 30}}, theirs: ships{{19, 15, 0, 0, 50}}, barrels: cells{{14, 14}}},
		func(v *voyage) int { return -v.toBarrel(3, 0) },
	},
	"poorest": {
		"the richer ship leaves a barrel to the poorer",
		position{
			ours: ships{{9, 11, 3, 2, 100}, {10, 13, 1, 1, 70}}, theirs: ships{{10, 16, 1, 0, 60}},
			barrels: cells{{14, 14}, {12, 13}},
		},
		func(v *voyage) int { return int(v.ship(8, 1).Rum) },
	},
	"race": {
		"it gives up the barrel that the enemy is nearer",
		position{ours: ships{{3, 16, 5, 2, 50}}, theirs: ships{{5, 18, 5, 2, 20}}, barrels: cells{{3, 19}, {7, 19}}},
		func(v *voyage) int { return -v.toBarrel(3, 1) },
	},
	"linger": {
		"a full ship keeps the last barrel for later",
		position{ours: ships{{8, 4, 5, 1, 100}}, theirs: ships{{5, 18, 0, 0, 50}}, barrels: cells{{8, 7}}},
		func(v *voyage) int { return len(v.after(2).Barrels()) },
	},
	"way": {
		"a stopped ship gets under way",
		position{ours: ships{{5, 9, 5, 0, 80}}, theirs: ships{{9, 19, 3, 0, 70}}},
		func(v *voyage) int { return int(v.ship(1, 0).Speed) },
	},
	"adrift": {
		"near an enemy it gets under way sooner",
		position{ours: ships{{15, 12, 4, 0, 70}}, theirs: ships{{15, 19, 3, 0, 100}}},
		func(v *voyage) int { return int(v.ship(1, 0).Speed) },
	},
	"standoff": {
		"it keeps out of point-blank range",
		position{ours: ships{{16, 15, 4, 0, 70}}, theirs: ships{{12, 17, 5, 1, 100}}},
		func(v *voyage) int { return v.gap(3, foe) },
	},
	"speed": {
		"it goes to full speed",
		position{ours: ships{{8, 10, 3, 2, 60}}, theirs: ships{{5, 7, 1, 2, 80}}},
		func(v *voyage) int { return int(v.ship(1, 0).Speed) },
	},
	"centre": {
		"it turns to the middle",
		position{ours: ships{{13, 6, 2, 2, 60}}, theirs: ships{{18, 3, 3, 2, 20}}},
		func(v *voyage) int { return -hex.Distance(v.ship(3, 0).Centre, helm.Middle) },
	},
	"spacing": {
		"it closes on a distant ally",
		position{ours: ships{{10, 6, 1, 2, 60}, {2, 5, 2, 2, 30}}, theirs: ships{{6, 0, 5, 2, 100}}},
		func(v *voyage) int { return -v.gap(3, 1) },
	},
	"clearance": {
		"it gives an ally room",
		position{ours: ships{{16, 16, 3, 2, 80}, {15, 14, 2, 0, 70}}, theirs: ships{{19, 12, 1, 0, 100}}},
		func(v *voyage) int { return v.gap(2, 1) },
	},
	"wake": {
		"it keeps off the cell where the enemy can lay a mine",
		position{ours: ships{{18, 6, 3, 1, 60}}, theirs: ships{{17, 4, 1, 0, 60}}},
		func(v *voyage) int { return -one(helm.Fouls(v.ship(1, 0), v.ship(0, foe).Wake())) },
	},
	"exposure": {
		"it keeps room to dodge",
		position{ours: ships{{18, 12, 1, 1, 30}}, theirs: ships{{20, 9, 4, 1, 30}}},
		func(v *voyage) int { return -v.exposure() },
	},
	"block": {
		"it lies across the enemy's path",
		position{ours: ships{{19, 10, 5, 2, 20}}, theirs: ships{{22, 8, 4, 0, 80}}, reply: course{
			caribbean.Faster, caribbean.Wait, caribbean.Wait, caribbean.Wait,
		}},
		func(v *voyage) int {
			return one(v.ship(1, 0).Covers(v.ship(1, foe).Bow() + v.ship(1, foe).Heading.Step()))
		},
	},
	"pin": {
		"it takes away a stopped enemy's room to turn",
		position{ours: ships{{4, 0, 3, 2, 30}}, theirs: ships{{3, 1, 3, 0, 60}}, reply: course{
			caribbean.Faster, caribbean.Port, caribbean.Wait, caribbean.Wait,
		}},
		func(v *voyage) int { return v.turnsBarred(1) },
	},
	"surround": {
		"it joins an ally beside the enemy",
		position{ours: ships{{21, 18, 1, 1, 20}, {17, 10, 5, 1, 70}}, theirs: ships{{17, 13, 4, 1, 100}}},
		func(v *voyage) int {
			return one(v.gap(2, foe) <= 5) + one(hex.Distance(v.ship(2, 1).Centre, v.ship(2, foe).Centre) <= 5)
		},
	},
	"chase": {
		"behind, it closes on the enemy",
		position{ours: ships{{17, 1, 1, 0, 70}}, theirs: ships{{13, 0, 3, 2, 100}}},
		func(v *voyage) int { return -v.gap(3, foe) },
	},
	"run": {
		"ahead, it runs away",
		position{ours: ships{{3, 14, 4, 1, 80}}, theirs: ships{{7, 18, 0, 1, 70}}},
		func(v *voyage) int { return v.gap(3, foe) },
	},
	"fire": {
		"it holds its course for a good shot",
		position{ours: ships{{19, 13, 3, 2, 70}}, theirs: ships{{21, 14, 0, 2, 30}}},
		func(v *voyage) int { return v.hit(v.reply) },
	},
	"volley": {
		"it takes a long shot",
		position{ours: ships{{5, 19, 1, 1, 50}}, theirs: ships{{1, 14, 1, 2, 50}}},
		func(v *voyage) int { return v.does(caribbean.Fire) },
	},
	"retreat": {
		"it fires at an enemy astern",
		position{ours: ships{{17, 16, 5, 1, 60}}, theirs: ships{{18, 14, 1, 1, 80}}},
		func(v *voyage) int { return v.does(caribbean.Fire) },
	},
	"corner": {
		"it aims where most courses lead",
		position{ours: ships{{7, 19, 2, 2, 20}}, theirs: ships{{3, 19, 4, 0, 20}}},
		func(v *voyage) int { return v.coursesHit() },
	},
	"retro": {
		"it aims where the enemy will be when the ball lands",
		position{ours: ships{{18, 4, 3, 2, 60}}, theirs: ships{{13, 9, 0, 2, 50}}},
		func(v *voyage) int { return v.hit(v.reply) },
	},
	"blast": {
		"it shoots a mine beside the enemy",
		position{ours: ships{{5, 19, 2, 2, 30}}, theirs: ships{{8, 17, 4, 0, 100}}, mines: cells{{7, 18}}},
		func(v *voyage) int { return one(v.after(0).Mines.Has(v.order(0).Target)) * v.hit(v.reply) },
	},
	"deny": {
		"it shoots the barrel that the enemy is about to drink",
		position{ours: ships{{7, 3, 5, 1, 100}}, theirs: ships{{4, 2, 0, 0, 20}}, barrels: cells{{7, 1}}},
		func(v *voyage) int { return one(v.after(0).HasBarrel(v.order(0).Target)) },
	},
	"mine": {
		"it lays a mine in the enemy's path",
		position{ours: ships{{7, 11, 0, 2, 20}}, theirs: ships{{2, 11, 0, 1, 80}}},
		func(v *voyage) int { return v.does(caribbean.Mine) * (v.rum(0, 1) - v.rum(3, 1)) },
	},
	"minebomb": {
		"it lays a mine and shoots it next turn",
		position{ours: ships{{9, 18, 2, 1, 70}}, theirs: ships{{11, 16, 4, 2, 70}}, reply: course{
			caribbean.Slower, caribbean.Wait, caribbean.Wait, caribbean.Wait,
		}},
		func(v *voyage) int { return v.does(caribbean.Mine) * one(v.order(1) == helm.Shot(v.ship(0, 0).Wake())) },
	},
	"feed": {
		"a poor ship sinks itself and the richest drinks the wreck",
		position{ours: ships{{11, 9, 1, 0, 30}, {11, 5, 0, 1, 50}}, theirs: ships{{19, 3, 1, 1, 70}}},
		func(v *voyage) int { return v.richest(8) },
	},
	"scuttle": {
		"a doomed ship shells its wreck before the enemy gets there",
		position{ours: ships{{2, 3, 1, 2, 25}, {5, 6, 4, 2, 60}}, theirs: ships{{6, 5, 4, 2, 80}}, balls: cells{{3, 1}}},
		func(v *voyage) int {
			return v.does(caribbean.Fire) * one(!v.ship(2, 0).Afloat && len(v.after(4).Barrels()) == 0 && v.rum(4, 1) < v.rum(0, 1))
		},
	},
	"shipwise": {
		"a ship goes for its barrel whatever that does to an ally's place",
		position{ours: ships{{11, 5, 4, 1, 80}, {10, 7, 3, 1, 50}}, theirs: ships{{6, 4, 5, 1, 50}}, barrels: cells{{7, 5}}},
		func(v *voyage) int { return -v.toBarrel(3, 0) },
	},
	"dodge": {
		"it aims where the enemy goes to escape a ball",
		position{
			ours: ships{{0, 14, 1, 0, 100}}, theirs: ships{{1, 18, 2, 2, 60}}, balls: cells{{0, 16}}, reply: course{
				caribbean.Slower, caribbean.Faster, caribbean.Wait, caribbean.Wait,
			},
		},
		func(v *voyage) int { return v.hit(v.reply) },
	},
	"predict": {
		"it aims on the enemy's way to a barrel",
		position{ours: ships{{2, 2, 4, 1, 30}}, theirs: ships{{1, 6, 0, 1, 80}}, barrels: cells{{1, 11}}, reply: course{
			caribbean.Starboard, caribbean.Wait, caribbean.Starboard, caribbean.Faster,
		}},
		func(v *voyage) int { return v.hit(v.reply) },
	},
	"spread": {
		"two ships aim at different cells",
		position{ours: ships{{9, 3, 3, 0, 30}, {11, 6, 5, 1, 60}}, theirs: ships{{12, 3, 3, 1, 30}}},
		func(v *voyage) int { return v.does(caribbean.Fire) * one(v.turn(0)[1] != v.order(0)) },
	},
}

// withAndWithout returns the default weights with one field turned on, and turned off.
func withAndWithout(field int) (with, without Weights) {
	with, without = Defaults().Weights, Defaults().Weights
	if weight := reflect.ValueOf(&with).Elem().Field(field); weight.IsZero() {
		weight.SetFloat(1)
	}
	reflect.ValueOf(&without).Elem().Field(field).SetZero()
	return with, without
}

func TestEachTacticDecidesAMove(t *testing.T) {
	weights := reflect.TypeFor[Weights]()
	for field := range weights.NumField() {
		key := weights.Field(field).Tag.Get("key")
		t.Run(key, func(t *testing.T) {
			tactic, ok := tactics[key]
			if !ok {
				t.Fatal("the weight has no test position")
			}
			on, off := withAndWithout(field)
			with, without := tactic.position.sail(on), tactic.position.sail(off)
			if with.turn(0) == without.turn(0) {
				t.Errorf("the orders are %v with or without it", with.turn(0))
			}
			if got, plain := tactic.measure(with), tactic.measure(without); got <= plain {
				t.Errorf("want that %s, but the measure is %d with the weight and %d without", tactic.story, got, plain)
			}
		})
	}
}
