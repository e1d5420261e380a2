package rollout

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/models/nn"
)

// player plays rollouts.
type player struct {
	Config
	env.Traits
	controls env.Controls
	net      *nn.Evaluator
	cache    *cache // nil unless the network's actions fit one
	tree     *tree  // nil unless the Config asks for one, and the policy plays the rollouts from a cache
	coach    coach  // nil without a Script
	discount float32
	reward   []float32
	obs      env.Observation
	terms    [env.MaxTerms]float32

	// These belong to the turn.
	own      int
	answers  [env.MaxPlayers][]decision
	depth    int
	learns   bool // whether the rollouts use the tree
	clock    agents.Clock
	late     bool   // whether time ran out in a rollout, whose result is then of no use
	start    uint64 // the hash of the empty path
	rollouts int    // played in the game so far

	// These belong to the rollout under way.
	hero           int // whose result it is
	scenario, luck uint64
	chance, rolled env.Rand // the game's dice, and what they were when last looked at
	// path is a hash of the actions and the chance of earlier turns, and taken of this turn's actions.
	path, taken uint64
	unknown     bool   // whether a decision of this turn had no node in the tree
	recalled    uint64 // the key of the observation that the cache last answered
	drawn       int    // how many first moves have been drawn from the policy
}

// overrun is how many turns a rollout may go past its depth, to reach a decision that the network can value.
const overrun = 16

func newPlayer(controls env.Controls, net *nn.Network, config Config) player {
	p := player{Config: config, Traits: controls.Traits(), controls: controls, discount: 0.9}
	p.reward = config.Weights.List()
	if config.Script != nil {
		p.coach = config.Script.forGame()
	}
	if net != nil {
		p.net, p.discount, p.reward = net.NewEvaluator(), net.Discount, net.Reward
		if actions := net.Shape.Actions; actions > 0 && actions <= spread {
			p.cache = new(cache)
		}
	}
	if p.cache != nil && config.Tree > 0 && config.Rollout != "random" && p.coach == nil {
		p.tree = newTree(net.Shape.Actions)
	}
	return p
}

// strides are irrational fractions of 2⁶⁴. Their multiples fall evenly, so few
// scenarios are enough to meet each of an enemy's first moves in proportion.
var strides = [4]uint64{0x9e3779b97f4a7c15, 0x6a09e667f3bcc909, 0xbb67ae8584caa73b, 0xa54ff53a5f1d36f1}

// play returns the hero's discounted reward in one rollout, as a weighted mean of the estimates after each turn.
func (p *player) play(scenario, luck uint64) (result float32) {
	p.scenario, p.luck, p.path, p.drawn = scenario, luck, p.start, 0
	p.chance, p.rolled = env.Rand(^luck), env.Rand(^luck)
	p.rollouts++
	if p.learns {
		p.tree.visits, p.tree.estimates = p.tree.visits[:0], p.tree.estimates[:0]
	}
	sim := p.controls.Imagine(&p.chance)
	p.notePath(0)
	for player := 0; player < p.Players; player++ {
		if p.coach == nil || !p.coach.open(p, sim, player) {
			p.open(sim.Side(player), player)
		}
	}
	var gained float32
	share, weight, worth := float32(1), float32(1), p.worth(sim)
	for turn, depth := 1, p.depth; ; turn++ {
		sim.Step()
		p.notePath(p.taken + 1)
		now := p.worth(sim)
		gained += weight * (now - worth)
		weight, worth = weight*p.discount, now
		last := turn >= depth
		if last && p.net == nil || turn >= depth+overrun || sim.Done() {
			return result + share*p.conclude(gained)
		}
		// Short rollouts are spared reading the clock.
		if turn%4 == 0 && !last && p.Iters == 0 && p.clock.Spent() >= 1 {
			p.late = true
			return 0
		}
		var value float32
		var valued bool
		p.unknown = false
		if p.net != nil || p.coach == nil {
			value, valued = p.appraise(sim, turn, last || p.coach != nil)
		}
		if valued && last {
			return result + share*p.conclude(gained+weight*value)
		}
		if valued && p.net != nil {
			e := estimate{gained + weight*value, float32(p.Blend)}
			if p.learns && !p.unknown && depth < p.depth+longestExtension {
				depth, e.blend = depth+1, e.blend*treeBlend
			}
			if p.learns {
				p.tree.estimates = append(p.tree.estimates, e)
			}
			result += share * e.blend * e.value
			share *= 1 - e.blend
		}
		if p.coach != nil {
			p.coach.move(p, sim)
			continue
		}
		for player := 0; player < p.Players && !p.ZeroSum; player++ {
			if player != p.hero {
				p.move(sim.Side(player), player, turn, false)
			}
		}
	}
}

// conclude passes on a rollout's last estimate, once the tree has learned from it.
func (p *player) conclude(last float32) float32 {
	if p.learns {
		p.tree.backUp(last)
	}
	return last
}

// notePath extends the path by a turn's actions, and by its chance if it had any.
func (p *player) notePath(taken uint64) {
	if p.chance != p.rolled {
		p.rolled = p.chance
		taken = mix(taken, uint64(p.chance))
	}
	if taken != 0 {
		p.path = mix(p.path, taken)
	}
	p.taken = 0
}

// appraise moves the hero, and returns its estimate of the position if it has a decision to take.
// In a zero-sum game it also moves the other player, whose estimate counts as much.
func (p *player) appraise(sim env.Simulation, turn int, last bool) (value float32, valued bool) {
	value, valued = p.move(sim.Side(p.hero), p.hero, turn, last)
	if !p.ZeroSum {
		return value, valued
	}
	against, answered := p.move(sim.Side(1-p.hero), 1-p.hero, turn, last)
	if valued && answered {
		return (value - against) / 2, true
	}
	return value - against, valued || answered
}

// open takes a side's decisions on the first turn. No player sees another's before the turn is played.
func (p *player) open(side env.Side, player int) {
	// The listed options hold if nothing was guessed, and no decision depends on another.
	listed := p.Independent && p.path == p.start
	for place := 0; side != nil; place++ {
		key, due := side.Next()
		if !due {
			return
		}
		d, roll := p.find(player, place, key), p.roll(0, player, key)
		strays := player != p.hero && float64(roll.Float32()) < p.Stray
		if d != nil && d.planned != nil && (listed || p.allows(side, d.planned.action)) {
			p.take(side, player, key, d.planned.action)
		} else if d != nil && listed && strays {
			p.take(side, player, key, d.options[roll.Intn(len(d.options))].action)
		} else if strays {
			side.Observe(&p.obs)
			p.take(side, player, key, p.obs.Draw(&roll))
		} else {
			if p.drawn < len(strides) && player != p.hero {
				roll = env.Rand(p.scenario * strides[p.drawn])
			}
			if d != nil && listed && p.cache == nil && p.net != nil && p.Rollout != "random" {
				p.take(side, player, key, d.draw(roll))
			} else {
				_, action := p.consult(side, player, key, player != p.hero, roll)
				p.take(side, player, key, action)
			}
		}
		if player != p.hero {
			p.drawn++
		}
	}
}

// find returns a listed decision, which is most likely at its old place, or nil.
func (p *player) find(player, place, key int) *decision {
	answer := p.answers[player]
	for i := range answer {
		if d := &answer[(place+i)%len(answer)]; d.key == key {
			return d
		}
	}
	return nil
}

func (p *player) allows(side env.Side, action int) bool {
	side.Observe(&p.obs)
	return p.obs.Index(action) >= 0
}

// move takes a side's decisions on a later turn, and returns its own estimate of its position if it has any.
// After the last turn only that is wanted.
func (p *player) move(side env.Side, player, turn int, last bool) (value float32, valued bool) {
	var sum, count float32
	draws := !last && (player != p.own || !p.Greedy)
	for side != nil {
		key, due := side.Next()
		if !due {
			break
		}
		p.obs.ValueOnly = last && p.cache == nil
		roll := p.roll(turn, player, key)
		value, action := p.consult(side, player, key, draws, roll)
		p.obs.ValueOnly = false
		// A result says nothing of the other players' unless the game is zero-sum.
		if p.learns && !last && (p.ZeroSum || player == p.hero) {
			action = p.steer(side, player, action, roll)
		}
		// Decisions that see earlier ones value the position as those left it.
		if p.Independent || count == 0 {
			sum, count = sum+value, count+1
		}
		if !last {
			p.take(side, player, key, action)
		} else if !p.Independent {
			break
		}
	}
	if count == 0 {
		return 0, false
	}
	return sum / count, true
}

// roll returns a decision's own dice, so that one decision more or less leaves the others' alone.
func (p *player) roll(turn, player, key int) env.Rand {
	dice := env.Rand(p.luck + (uint64(turn)<<40+uint64(key*env.MaxPlayers+player))*strides[1])
	return env.Rand(dice.Uint64())
}

// take chooses an action. The hashes of a turn's actions are added, so the players' order does not matter.
func (p *player) take(side env.Side, player, key, action int) {
	side.Choose(action)
	hash := env.Rand(uint64(key*env.MaxPlayers+player)<<32 + uint64(action))
	p.taken += hash.Uint64()
}

// consult returns a decision's value, and the likeliest action or one drawn from the policy.
func (p *player) consult(side env.Side, player, key int, draws bool, roll env.Rand) (value float32, action int) {
	random := p.net == nil || p.Rollout == "random"
	if p.cache != nil && !random {
		a := p.recall(side, key*env.MaxPlayers+player, draws)
		p.recalled = a.key
		if draws {
			return a.value, int(a.draws[uint64(roll>>32)*uint64(len(a.draws))>>32])
		}
		return a.value, int(a.best % spread)
	}
	side.Observe(&p.obs)
	if p.net != nil {
		p.net.Run(&p.obs)
		value = p.net.Value()
	}
	switch {
	case p.obs.ValueOnly:
		return value, 0
	case random:
		return value, p.obs.Draw(&roll)
	case draws:
		return value, p.net.Sample(uint32(roll >> 32))
	}
	return value, p.net.Best()
}

func (p *player) worth(sim env.Simulation) float32 {
	sim.Measure(p.hero, p.terms[:])
	return env.Weigh(p.terms[:], p.reward)
}
