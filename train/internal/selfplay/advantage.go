package selfplay

import "slices"

// step is what the advantage of one of the batch's teams is worked out from.
type step struct {
	surprise float32 // the reward and the value that followed, less the team's own value
	trace    float32
	next     int // the same player's next team, or -1
}

// record adds a player's last team to the batch, given the value that has followed it.
func (a *Actor) record(b *Batch, p *player, nextValue float32) {
	team := p.last
	for i, obs := range team.decisions {
		b.add(&a.Shape, obs, team.taken[i], team.probabilities[i])
	}
	b.EndTeam(team.value + team.surplus)
	if p.link >= 0 {
		a.steps[p.link].next = len(a.steps)
	}
	p.link, p.waiting = len(a.steps), false
	a.steps = append(a.steps, step{p.reward + p.discount*nextValue - team.value, p.trace, -1})
}

// estimateAdvantages is generalised advantage estimation. It adds each advantage to the value, to give the return.
func (a *Actor) estimateAdvantages(b *Batch) {
	for i, step := range slices.Backward(a.steps) {
		b.Advantages[i] = step.surprise
		if step.next >= 0 {
			b.Advantages[i] += step.trace * b.Advantages[step.next]
		}
		b.Returns[i] += b.Advantages[i]
	}
}
