package rollout

import (
	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
)

// Script is a scripted agent that plays the rollouts, and whose own answer the search starts from.
// A search without one leaves all of this file out of its submission.
type Script interface{ forGame() coach }

// coach is a Script at work in one game.
type coach interface {
	// advise has the script answer the real turn.
	advise(seat env.Seat)
	// favour puts the advised action first among the options of the agent's present decision.
	favour(p *player, d *decision)
	// open plays another player's first turn of a rollout, or returns false to leave that to its decisions.
	open(p *player, sim env.Simulation, player int) bool
	// move plays a later turn for all players.
	move(p *player, sim env.Simulation)
}

// Scripted returns the Script of an agent, which must be quick and must play for whichever player its seat names.
func Scripted(newAgent func() agents.Agent) Script { return &script{newAgent: newAgent} }

// unscripted is the log-odds against each action that the script would not play.
const unscripted = 3

type script struct {
	newAgent func() agents.Agent
	adviser  agents.Agent // it sees every real turn, so it can remember
	advice   env.Seat
	// Agents cannot be copied, so each rollout has new ones, which join the game there.
	players [env.MaxPlayers]agents.Agent
	rollout int // the one that those are for
}

func (s *script) forGame() coach { return &script{newAgent: s.newAgent, adviser: s.newAgent()} }

func (s *script) advise(seat env.Seat) {
	s.adviser.Decide(seat)
	if s.advice == nil {
		s.advice = seat.Clone()
	}
	s.advice.Follow(seat)
}

func (s *script) favour(p *player, d *decision) {
	advised, _ := p.controls.Nearest(&p.obs, s.advice)
	for i := range d.options {
		o := &d.options[i]
		o.gap -= unscripted
		if o.action == advised {
			o.gap = 0
		}
	}
}

func (s *script) open(p *player, sim env.Simulation, player int) bool {
	roll := p.roll(0, player, env.NoKey)
	answer := p.answers[player]
	if player == p.hero || len(answer) > 0 && answer[0].planned != nil || float64(roll.Float32()) < p.Stray {
		return false
	}
	s.decide(p, sim, player)
	return true
}

func (s *script) move(p *player, sim env.Simulation) {
	for player := 0; player < p.Players; player++ {
		s.decide(p, sim, player)
	}
}

func (s *script) decide(p *player, sim env.Simulation, player int) {
	if s.rollout != p.rollouts {
		s.players, s.rollout = [env.MaxPlayers]agents.Agent{}, p.rollouts
	}
	if seat := sim.Seat(player); seat.Moves() {
		p.taken += uint64(p.rollouts) // its orders are not hashed, so the path must be like no other
		if s.players[player] == nil {
			s.players[player] = s.newAgent()
		}
		s.players[player].Decide(seat)
	}
}
