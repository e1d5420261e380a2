package learner

// usage adds up, for each action, its probability in the minibatch's decisions that allow it.
//
// PPO's gradient for an action goes as its probability. So one that is bad in most
// positions dies out early, and is never found again for the few where it wins the game.
type usage struct {
	sums, counts []float32
	chances      []float32 // of each decision's legal actions, one decision after another
}

// revival weighs the log-probability of an action that is never used, in standard deviations of the advantage.
const revival = 0.05

func (u *usage) reset(actions int) {
	u.sums, u.counts = append(u.sums[:0], make([]float32, actions)...), append(u.counts[:0], make([]float32, actions)...)
	u.chances = u.chances[:0]
}

func (u *usage) add(legal []int32, chances []float32) {
	u.chances = append(u.chances, chances...)
	for i, a := range legal {
		u.sums[a] += chances[i]
		u.counts[a]++
	}
}

// revive adds the gradient of a bonus on the log-probability of each action that is used less than least.
// Unlike the entropy's, that does not vanish with the probability. Actions in good use are left alone.
func (u *usage) revive(choices []choice, gradient []float32, least float32) {
	bonus := u.sums
	for a, sum := range u.sums {
		bonus[a] = revival * max(1-sum/(least*u.counts[a]+negligible), 0)
	}
	chances, width := u.chances, len(bonus)+1
	for row, c := range choices {
		var total float32
		for _, a := range c.legal {
			total += bonus[a]
		}
		if total > 0 {
			for i, a := range c.legal {
				gradient[row*width+int(a)] += total*max(chances[i], negligible) - bonus[a]
			}
		}
		chances = chances[len(c.legal):]
	}
}
