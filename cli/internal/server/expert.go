package server

import (
	"reflect"
	"sync"

	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/cli/internal/games"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/storage/frame"
)

// maxExperts bounds the memory of a client that names a new agent in every request.
const maxExperts = 8

// expert gives a built-in agent's choices as the batch's actions.
type expert struct {
	recipe *games.Recipe
	// direct is set if the agent only picks among the batch's own actions, so that it can be shown the batch's decisions.
	direct   bool
	blank    env.Seat                   // has no answer
	advisers [][env.MaxPlayers]*adviser // by game and player
}

// adviser follows one player through one game, so its agent remembers the turns that it was asked about.
type adviser struct {
	agent      env.Agent
	questions  *questions // if the agent is shown the batch's decisions
	answer     env.Seat   // otherwise, its answer for the turn
	step, turn int        // those of the choice
	actions    []int
	exact      []bool // whether the action gives the agent's very answer
}

// questions shows an agent a step's decisions, and notes its choices. It serves only agents that do not search.
type questions struct {
	env.Controls
	to    *adviser
	units []int
	shown []*env.Observation
	at    int
}

func (q *questions) Begin(env.Seat)               { q.at = -1 }
func (q *questions) Observe(obs *env.Observation) { *obs = *q.shown[q.at] }

func (q *questions) Next() (key int, due bool) {
	q.at++
	return q.at, q.at < len(q.units)
}

func (q *questions) Choose(action int) {
	if obs := q.shown[q.at]; len(obs.Candidates) > 0 {
		action = obs.Index(action)
	}
	q.to.actions[q.units[q.at]], q.to.exact[q.units[q.at]] = action, true
}

func (b *batch) expert(text string) (*expert, error) {
	if x, ok := b.experts[text]; ok {
		return x, nil
	}
	recipe, err := b.game.Recipe(text, games.Options{Log: b.log})
	if err != nil {
		return nil, err
	}
	is := func(constructor any) bool {
		return reflect.ValueOf(recipe.Constructor).Pointer() == reflect.ValueOf(constructor).Pointer()
	}
	x := &expert{
		recipe: recipe, blank: b.game.Spec.NewSeat(b.config.League), advisers: make([][env.MaxPlayers]*adviser, b.Len()),
		direct: (is(random.New) || is(policy.New) && recipe.Set.Name == b.Space().Set.Name) && !b.config.FullActions,
	}
	if len(b.experts) == maxExperts {
		clear(b.experts)
	}
	b.experts[text] = x
	return x, nil
}

func (x *expert) forget(index int) { clear(x.advisers[index][:]) }

func (b *batch) choices(r *request) (any, error) {
	listed, err := b.list(r.Indices)
	if err != nil {
		return nil, err
	}
	x, err := b.expert(r.Agent)
	if err != nil {
		return nil, err
	}
	players, workers := b.Space().Players, min(max(b.Workers, 1), b.Len())
	work := func(worker int) {
		for _, index := range listed {
			if index%workers == worker { // a game that is listed twice stays with one worker
				for _, player := range players {
					b.consult(x, index, player)
				}
			}
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()

	size := len(listed) * len(players) * b.Space().Units
	actions, exact := make(frame.Int32s, 0, size), make(frame.Raw[uint8], 0, size)
	for _, index := range listed {
		for _, player := range players {
			a := x.advisers[index][player]
			for _, action := range a.actions {
				actions = append(actions, int32(action))
			}
			exact = appendFlags(exact, a.exact)
		}
	}
	return fields{"actions": actions, "exact": exact}, nil
}

// consult brings an adviser's choice up to date. It leaves an answer on the seat, which the next step replaces.
func (b *batch) consult(x *expert, index, player int) {
	e, a := b.Env(index), x.advisers[index][player]
	if a == nil {
		a = b.hire(x, e, player)
		x.advisers[index][player] = a
	}
	if a.step == b.steps[index] {
		return
	}
	a.step = b.steps[index]
	clear(a.actions)
	clear(a.exact)
	seat := e.Game().Seat(player)
	if e.Over() || !seat.Moves() {
		return
	}
	if q := a.questions; q != nil {
		q.units, q.shown = q.units[:0], q.shown[:0]
		for unit, obs := range e.Decisions(player) {
			q.units, q.shown = append(q.units, unit), append(q.shown, obs)
		}
		a.agent.Decide(seat)
		return
	}
	if a.turn != e.Game().Turn() {
		a.turn = e.Game().Turn()
		seat.Follow(x.blank)
		a.agent.Decide(seat)
		a.answer.Follow(seat)
	}
	e.Nearest(player, a.answer, a.actions, a.exact)
}

func (b *batch) hire(x *expert, e *gym.Env, player int) *adviser {
	recipe, space := x.recipe, b.Space()
	if b.game.Openings != nil {
		recipe = recipe.Reseeded(uint64(e.Seed()))
	}
	a := &adviser{step: -1, turn: -1, actions: make([]int, space.Units), exact: make([]bool, space.Units)}
	if mirrored := b.config.OwnSide && player == 1 && space.Layout.Reflect != nil; x.direct && !mirrored {
		a.questions = &questions{to: a}
		a.agent = recipe.NewWith(a.questions)
	} else {
		a.agent, a.answer = recipe.New(), x.blank.Clone()
	}
	return a
}
