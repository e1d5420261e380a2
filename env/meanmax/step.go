package meanmax

import (
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/plane"
)

// tarMass is what each pool of tar adds. No vehicle is that heavy without it.
const tarMass = 10

// Step plays a turn. All its chance was drawn with the schedule, which only a guess lacks.
func (s *State) Step(orders [][]Order, dice *env.Rand) {
	if s.unscheduled {
		for player := range s.schedules {
			s.schedules[player] = env.JavaRand(dice.Uint64())
		}
		s.unscheduled = false
	}
	var answers [Players]answer
	for player := range answers {
		answers[player] = lineUp(orders[player])
		s.cast(player, answers[player])
	}
	s.applyEffects()
	s.runEngines(&answers)
	var buffer [maxVehicles]int
	lost := s.tendTankers(s.move(buffer[:0]))
	for _, player := range lost {
		s.spawn(player)
	}
	s.drink()
	s.settle()
	s.earnRage()
	for i := len(s.Effects) - 1; i >= 0; i-- {
		if s.Effects[i].Turns == 0 {
			s.Effects = remove(s.Effects, i)
		}
	}
	s.Turn++
	s.over = s.ended()
}

// CanCast reports whether a looter's skill would work at a target now.
func (s *State) CanCast(player int, kind Kind, target plane.Vec) bool {
	inLeague := s.League > 2 || s.League == 2 && kind == Destroyer
	return inLeague && s.Rage[player] >= skillCost[kind] && s.Looter(player, kind).Pos.Dist(target) <= SkillRange
}

// pay takes the rage for an order, and reports whether it casts a skill.
func (s *State) pay(player int, o *Order) bool {
	if !o.Skill || !s.CanCast(player, o.Looter, o.Target) {
		return false
	}
	s.Rage[player] -= skillCost[o.Looter]
	return true
}

func (s *State) cast(player int, orders answer) {
	for _, o := range orders {
		if !s.pay(player, o) {
			continue
		}
		effect := s.create(skills[o.Looter], o.Target, EffectRadius)
		effect.Turns = 3
		if effect.Kind == Grenade {
			effect.Turns = 1
		}
		s.Effects = append(s.Effects, effect)
		for j := len(s.Effects) - 1; j > 0 && s.Effects[j-1].Kind > effect.Kind; j-- {
			s.Effects[j], s.Effects[j-1] = s.Effects[j-1], effect
		}
	}
}

// Casts returns the effects that a player's orders would make this turn, and leaves the State as it is.
func (s *State) Casts(player int, orders []Order) []Piece {
	trial := *s
	trial.Effects = nil
	trial.cast(player, lineUp(orders))
	return trial.Effects
}

func (s *State) applyEffects() {
	for i := range s.Effects {
		effect := &s.Effects[i]
		effect.Turns--
		if effect.Kind == Oil {
			continue
		}
		for j := range s.Vehicles {
			switch v := &s.Vehicles[j]; {
			case !effect.covers(v):
			case effect.Kind == Tar:
				v.Mass += tarMass
			default:
				v.push(effect.Pos, -1000)
			}
		}
	}
}

func (s *State) runEngines(answers *[Players]answer) {
	tankers := s.Tankers()
	for i := range tankers {
		if t := &tankers[i]; t.full() {
			t.push(plane.Vec{}, -500)
		} else if t.Pos.Len() > TownRadius {
			t.push(plane.Vec{}, 500)
		}
	}
	for player := range answers {
		for _, o := range answers[player][:s.Looters()] {
			if o.Power > 0 {
				s.Looter(player, o.Looter).push(o.Target, float64(o.Power))
			}
		}
	}
}

func (p *Piece) full() bool { return p.Water >= p.Capacity }

func (p *Piece) fill() {
	p.Water++
	p.Mass += 0.5
}

// tendTankers fills the tankers that are in town. It removes those that have got away, and appends their suppliers.
func (s *State) tendTankers(lost []int) []int {
	for i := Players * s.Looters(); i < len(s.Vehicles); i++ {
		t := &s.Vehicles[i]
		if distance := t.Pos.Len(); !t.full() && distance <= TownRadius {
			t.fill()
		} else if t.full() && distance >= spawnRadius+t.Radius {
			lost = append(lost, t.supplier)
			s.Vehicles = remove(s.Vehicles, i)
			i--
		}
	}
	return lost
}

// drink serves every reaper in a wreck, even if the water runs out.
func (s *State) drink() {
	for player := range s.Scores {
		at := s.Looter(player, Reaper).Pos
		for i := range s.Wrecks {
			if wreck := &s.Wrecks[i]; wreck.Holds(at) && !s.Oiled(at, LooterRadius) {
				s.Scores[player]++
				wreck.Water--
			}
		}
	}
	for i := 0; i < len(s.Wrecks); i++ {
		if s.Wrecks[i].Water > 0 {
			continue
		}
		supplier := s.Wrecks[i].supplier
		s.Wrecks = remove(s.Wrecks, i)
		i--
		if s.League == 0 {
			s.spawn(supplier)
		}
	}
}

// settle rounds each vehicle's position, applies friction, and takes away what tar added to its mass.
func (s *State) settle() {
	for i := range s.Vehicles {
		v := &s.Vehicles[i]
		v.Pos = v.Pos.Round()
		if !s.Oiled(v.Pos, v.Radius) {
			v.Vel = v.Vel.Scale(keeps[v.Kind])
		}
		v.Vel = v.Vel.Round()
		for v.Mass >= tarMass {
			v.Mass -= tarMass
		}
	}
}

func (s *State) earnRage() {
	if s.Looters() <= int(Doof) {
		return
	}
	for player := range s.Rage {
		s.Rage[player] += int(s.Looter(player, Doof).Vel.Len() * 0.01)
		if s.Rage[player] > MaxRage {
			s.Rage[player] = MaxRage
		}
	}
}

func (s *State) ended() bool {
	left, survivor := 0, 0
	for player, score := range s.Scores {
		if score >= WinningScore {
			return true
		}
		if !s.forfeited[player] {
			left, survivor = left+1, player
		}
	}
	leader, _ := s.Rivals(survivor)
	return s.Turn >= MaxTurns || left == 0 || left == 1 && s.Scores[survivor] > s.Scores[leader]
}
