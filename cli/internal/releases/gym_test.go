package releases

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
)

// gym is a batch's settings, and a stored model that is asked for its choices in every position, if there is one.
type gym struct {
	label, featureSet string
	settings          message
	model             string
}

func (g gym) name() string { return g.label }

func (g gym) game() message {
	name, _, _ := strings.Cut(g.featureSet, "/")
	return message{"game": name, "feature_set": g.featureSet}
}

func gymsOf(r release) []gym { return r.gyms }

var gymSeeds = frame.Raw[int64]{1, 2, -3, 1 << 40}

// open starts a game for each seed, and returns their state.
func (c client) open(g gym, seeds frame.Raw[int64]) message {
	request := g.game()
	request["games"] = len(seeds)
	request["views"] = []string{"features", "planes"}
	maps.Copy(request, g.settings)
	c.ask("open", request)
	return c.ask("reset", message{"seeds": seeds})["state"].(message)
}

// play takes seeded legal actions from a state on, and sums up all that it is shown.
func (c client) play(state message, steps int, model string) *digest {
	d := newDigest()
	d.addState(state)
	rng := rand.NewPCG(1, 2)
	for range steps {
		if model != "" {
			chosen := c.ask("choices", message{"agent": "policy,model=" + model})
			d.add("the model's choices", array[int32](chosen, "actions"))
		}
		reply := c.ask("step", message{"actions": legalActions(state, rng)})
		d.addStep(reply)
		state = reply["state"].(message)
	}
	return d
}

// legalActions favours each unit's first legal actions, because ships that only shoot go nowhere.
func legalActions(state message, rng *rand.PCG) (actions frame.Int32s) {
	masks := array[uint64](state, "legal")
	units := len(array[uint8](state, "active"))
	for mask := range slices.Chunk(masks, len(masks)/units) {
		var legal []int32
		for action := range int32(64 * len(mask)) {
			if mask[action/64]>>(action%64)&1 != 0 {
				legal = append(legal, action)
			}
		}
		if rng.Uint64()%2 == 0 {
			legal = legal[:min(len(legal), 5)]
		}
		actions = append(actions, legal[rng.Uint64()%uint64(len(legal))])
	}
	return actions
}

func TestGymsShowTheSameEpisodesAndModelsChooseTheSame(t *testing.T) {
	forEachCase(t, gymsOf, func(u user, g gym) {
		c := u.serve()
		u.wantValue("episodes-"+g.label+".json", c.play(c.open(g, gymSeeds), 150, g.model))
	})
}

func TestFeatureSetsKeepTheirSpaces(t *testing.T) {
	u := newUser(t, release2)
	c := u.serve()
	spaces := message{}
	for _, g := range release2.gyms {
		described := c.ask("describe", g.game())
		space := message{}
		for _, key := range strings.Fields("name rules players units turn_based features max_active width height hexagonal") {
			space[key] = described[key]
		}
		// A model is carried to another feature set by these names.
		lists := newDigest()
		for _, key := range []string{"actions", "full_actions", "feature_names", "max_repeats", "terms"} {
			lists.add(key, described[key])
		}
		for _, plane := range described["planes"].([]any) {
			lists.add("planes", plane.(message)["name"])
		}
		space["checksums"] = lists.Checksums
		spaces[g.featureSet] = space
	}
	u.wantValue("spaces.json", spaces)
}
