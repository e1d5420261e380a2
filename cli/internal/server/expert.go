package server

import (
	"reflect"
	"sync"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/agents/policy"
	"github.com/broadside/broadside/agents/random"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/gym"
	"github.com/broadside/broadside/internal/games"
	"github.com/broadside/broadside/internal/storage/frame"
)

// maxExperts bounds the memory of a client that names a new agent in every request.
const maxExperts = 8

// expert gives a built-in agent's choices as the batch's actions.
type expert struct {
	recipe *games.Recipe
	masks  *gym.Env // the batch's actions, without its views
	// direct is set if the agent picks among the batch's own actions, so that they can be overheard.
	direct   bool
	advisers [][env.MaxPlayers]adviser // by game and player
	matchers []matcher                 // by worker
}

// adviser follows one player through one game, so its agent remembers the turns that it was asked about.
type adviser struct {
	agent    agents.Agent
	seat     env.Seat
	controls *gym.Controls
	listener *listener   // if the agent is overheard
	nearest  env.Nearest // if the seat can name its answer in the batch's actions
	turn     int         // that of the choice
	choice
}

type choice struct {
	actions [env.MaxUnits]int
	exact   [env.MaxUnits]bool // whether the action gives the agent's very answer
}

// listener is a seat that notes what is chosen on it.
type listener struct {
	env.Seat
	heard *choice
}

func (l *listener) Choose(unit, action int) {
	l.heard.actions[unit], l.heard.exact[unit] = action, true
}

func (b *batch) expert(text string) (*expert, error) {
	if x, ok := b.experts[text]; ok {
		return x, nil
	}
	recipe, err := b.game.Recipe(text, games.Options{Log: b.log})
	if err != nil {
		return nil, err
	}
	config := b.config
	config.Views = 0
	x := &expert{recipe: recipe, advisers: make([][env.MaxPlayers]adviser, b.Len())}
	if x.masks, err = gym.New(b.spec, config); err != nil {
		return nil, err
	}
	// Other agents may need the game's own type of seat, or choose in their simulations.
	is := func(constructor any) bool {
		return reflect.ValueOf(recipe.Constructor).Pointer() == reflect.ValueOf(constructor).Pointer()
	}
	x.direct = (is(policy.New) || is(random.New)) && recipe.Spec.FeatureSet == b.spec.FeatureSet && !config.FullActions
	x.matchers = make([]matcher, min(max(b.Workers, 1), b.Len()))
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
	players, units := b.Space().Players, b.spec.Units
	work := func(worker int) {
		for _, index := range listed {
			if index%len(x.matchers) == worker { // a game that is listed twice stays with one worker
				for side, player := range players {
					b.consult(x, index, player, b.sentMasks(index, side), &x.matchers[worker])
				}
			}
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < len(x.matchers); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()

	size := len(listed) * len(players) * units
	actions, exact := make(frame.Int32s, 0, size), make(frame.Raw[uint8], 0, size)
	for _, index := range listed {
		for _, player := range players {
			a := &x.advisers[index][player]
			for _, action := range a.actions[:units] {
				actions = append(actions, int32(action))
			}
			exact = appendFlags(exact, a.exact[:units])
		}
	}
	return fields{"actions": actions, "exact": exact}, nil
}

// sentMasks returns a side's masks if the last reply has them, which spares working out the features again.
func (b *batch) sentMasks(index, side int) []uint64 {
	sent, sides := &b.present.state, len(b.present.state.Scores)
	if b.present.outdated || index >= len(sent.Indices) || int(sent.Indices[index]) != index {
		return nil
	}
	words := len(sent.Legal) / sides
	return sent.Legal[(index*sides/len(sent.Indices)+side)*words:][:words]
}

// consult brings an adviser's choice up to date. It leaves an answer on the seat, which the next step replaces.
func (b *batch) consult(x *expert, index, player int, masks []uint64, m *matcher) {
	e, a := b.Env(index), &x.advisers[index][player]
	seat := e.Game().Seat(player)
	if e.Over() || e.Game().Done() || !env.Moves(seat) {
		a.choice = choice{}
		return
	}
	if a.agent != nil && a.turn == e.Game().Turn() {
		return
	}
	if a.agent == nil || a.seat != seat {
		b.hire(x, a, e, player)
	}
	if a.turn, a.choice = e.Game().Turn(), (choice{}); a.listener != nil {
		a.agent.Decide(a.listener)
		return
	}
	a.agent.Decide(seat)
	m.match(a, player, b.spec.Units, masks, b.config.FullActions)
}

func (b *batch) hire(x *expert, a *adviser, e *gym.Env, player int) {
	recipe, seat := x.recipe, e.Game().Seat(player)
	if b.game.Openings != nil {
		recipe = recipe.Reseeded(uint64(e.Seed()))
	}
	*a = adviser{seat: seat}
	_, mirrored := seat.(env.Mirror)
	mirrored = mirrored && b.config.OwnSide && player == 1
	if x.direct && !mirrored {
		a.agent, a.listener = recipe.Bare(), &listener{b.spec.View(seat), &a.choice}
		return
	}
	a.agent, a.controls = recipe.New(), x.masks.Controls(seat, player)
	if !mirrored && !b.config.FullActions && b.spec.FeatureSet == b.game.Spec.FeatureSet {
		a.nearest, _ = seat.(env.Nearest)
	}
}
