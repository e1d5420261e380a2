package games

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
)

// Models depend on what each feature, action and term means. Never change a
// sum here: give the new meaning a new feature set, and keep the old one working.
var featureSetSums = map[string]uint32{
	"caribbean/1": 0xf23b80e1,
	"caribbean/2": 0x4d86f337,
	"caribbean/3": 0xa6e79b5b,
	"shadows/1":   0xd76ee9f4,
	"uttt/1":      0x57bc38b9,
	"uttt/2":      0x6f9216ea,
}

func TestReleasedFeatureSetsKeepTheirMeaning(t *testing.T) {
	unseen := len(featureSetSums)
	for _, game := range builtin {
		for _, set := range game.Spec.FeatureSets {
			if want, released := featureSetSums[set.Name]; released {
				unseen--
				if got := featureSetSum(game.Spec, set); got != want {
					t.Errorf("%s sums to %#x, want %#x", set.Name, got, want)
				}
			}
		}
	}
	if unseen > 0 {
		t.Error("a released feature set has gone")
	}
}

// featureSetSum hashes what units see, what their actions order and the terms that follow, over random games.
func featureSetSum(spec env.Spec, set env.FeatureSet) uint32 {
	sum, rng, game := crc32.NewIEEE(), env.Rand(1), spec.NewGame()
	controls := set.NewControls()
	var obs env.Observation
	terms := make([]float32, len(spec.Terms))
	for seed := range int64(120) {
		if game.Reset(env.Setup{Seed: seed, League: min(int(seed%8), env.DefaultLeague)}) != nil {
			continue // the game has no such league
		}
		for ; !game.Done(); game.Step() {
			for player := range spec.Players {
				seat := game.Seat(player)
				if seat.Moves() {
					controls.Begin(seat)
					for _, due := controls.Next(); due; _, due = controls.Next() {
						controls.Observe(&obs)
						controls.Choose(obs.Draw(&rng))
						mask := make([]uint64, (len(set.Actions)+63)/64)
						for _, action := range obs.Actions {
							mask[action/64] |= 1 << (action % 64)
						}
						_, _ = fmt.Fprint(sum, slices.Sorted(slices.Values(obs.Features)))
						_, _ = fmt.Fprint(sum, " ", mask[0])
						for _, word := range mask[1:] {
							_, _ = fmt.Fprint(sum, word)
						}
					}
				}
				game.Measure(player, terms)
				_, _ = fmt.Fprintf(sum, "%s%.3f", seat.AppendAnswer(nil), terms)
			}
		}
	}
	return sum.Sum32()
}
