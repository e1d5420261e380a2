package releases

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
)

// restoreStored restores the snapshots that the release took where today's program takes these.
func (c client) restoreStored(name string, g gym, taken []any) message {
	encoded, err := json.MarshalIndent(taken, "", " ")
	must(c.T, err)
	var snapshots [][]byte
	must(c.T, json.Unmarshal(c.recorded("snapshots-"+name+".json", encoded), &snapshots))

	c.open(g, make(frame.Raw[int64], len(snapshots)))
	return c.ask("restore", message{"snapshots": snapshots, "later_seeds": true})
}

// resume plays on from those snapshots.
func (c client) resume(name string, g gym, taken []any) {
	restored := c.restoreStored(name, g, taken)
	d := c.play(c.ask("observe", message{})["state"].(message), 40, "")
	d.add("over", array[uint8](restored, "over"))
	c.wantValue("resumed-"+name+".json", d)
}

func (c client) snapshots() []any { return c.ask("snapshot", message{})["snapshots"].([]any) }

// with returns the gym with one setting changed.
func (g gym) with(key string, value any) gym {
	g.settings = maps.Clone(g.settings)
	g.settings[key] = value
	return g
}

func TestSnapshotsGoOnAsTheyDid(t *testing.T) {
	forEachCase(t, gymsOf, func(u user, g gym) {
		c := u.serve()
		var taken []any
		for i, steps := range []int{0, 3, 12, 200} { // the last has ended
			c.play(c.open(g.with("auto_reset", "never"), gymSeeds[i:i+1]), steps, "")
			taken = append(taken, c.snapshots()...)
		}
		c.resume(g.label, g, taken)
	})
}

func TestASnapshotKeepsAnOpponentsForfeit(t *testing.T) {
	u := newUser(t, release2)
	skipScriptsOnWindows(u, "quitter.sh")
	c := u.serve()
	board := gym{featureSet: "uttt/1", settings: message{"opponent": "exec:./quitter.sh", "player": 1, "auto_reset": "never"}}
	state := c.open(board, gymSeeds[:1])
	unreported := c.snapshots()
	c.play(state, 1, "")
	c.resume("forfeit", board.with("opponent", "greedy"), append(unreported, c.snapshots()...))
}

func TestASnapshotKeepsALossByAnIllegalMove(t *testing.T) {
	c := newUser(t, release2).serve()
	board := gym{featureSet: "uttt/1", settings: message{"auto_reset": "never"}}
	c.open(board, gymSeeds[:1])
	for range 2 {
		c.ask("step", message{"actions": frame.Int32s{40, 40}})
	}
	restored := c.restoreStored("illegal", board, c.snapshots())
	state := c.ask("observe", message{})["state"].(message)
	// Release 2 also showed the loser as still active.
	got := fmt.Sprint(array[int8](restored, "over"), array[int32](state, "turns"), array[int8](state, "results"))
	if got != "[1] [1] [1 -1]" {
		t.Errorf("whether it is over, its turn and its results are %s", got)
	}
}
