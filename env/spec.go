package env

import (
	"fmt"
	"reflect"
	"strings"
	"time"
)

// Spec describes a game. An author fills in what differs from the zero value, and passes it to Define.
type Spec struct {
	Name    string
	Rules   int // the version of the rules; raise it when they change, so that old replays are refused
	Players int

	// TurnBased says that exactly one player moves on each turn, perhaps several turns running.
	TurnBased bool
	// Chance says that Step rolls dice.
	Chance bool
	// Hidden says that a player's own State can lack something that bears on the game.
	Hidden bool
	// ZeroSum says that each of one player's Terms is always the negative of the other's.
	ZeroSum bool

	// MaxTurns is the most turns that the rules allow, up to LongestGame. The referee ends any game there.
	MaxTurns int
	// The time that CodinGame allows for an answer. The defaults are its engine's, 1 s and 50 ms.
	FirstTurnLimit, TurnLimit time.Duration

	// Leagues must include DefaultLeague. By default that is the only one.
	Leagues Leagues
	// FindsLeague says that ReadInput can work the league out, so that one submission plays them all.
	FindsLeague bool
	// Options names those that Reset understands.
	Options []string
	// Groups lists the kinds of setup in a league. By default there is one.
	Groups func(league int) []Group

	// Terms names what State.Measure writes. By default that is only the result, as "win".
	Terms []Term
	// Counters are things that a player does, whose means eval and a run's report show. There may be none.
	Counters []Counter
	// FeatureSets has at least one set from Encode. The first is the default.
	FeatureSets []FeatureSet

	// Picture returns what a player knows as lines of text. It may be nil.
	Picture func(seat Seat) string
	// Board gives the gym planes. It may be nil.
	Board *Board

	// Define sets the rest.

	// NewGame returns a game that must be Reset before use.
	NewGame func() Game
	// NewSeat returns a seat that learns about its game through Read.
	NewSeat func(league int) Seat
	// RanksForfeits says that the game has a Hooks.Forfeit, so that its scores alone decide the ranks.
	RanksForfeits bool
	// State and Order are the game's types, which the exporter names.
	State, Order reflect.Type
}

// Term is a quantity that a player wants to raise. A turn's reward is the weighted sum of the
// changes in the terms, and a search without a network values a position by their weighted sum.
type Term struct {
	Name   string
	Weight float32 // the default
}

// Counter counts something that a player does, such as firing a shot.
type Counter struct {
	Name string
	// Count is how often the answer on a seat does it. It is asked once a turn, of each seat that has answered.
	Count func(seat Seat) int
}

// Define completes the Spec of the game whose State is *S.
func Define[S any, O comparable, P statePointer[S, O]](spec Spec, hooks Hooks[S, O]) Spec {
	if spec.FirstTurnLimit == 0 {
		spec.FirstTurnLimit = time.Second
	}
	if spec.TurnLimit == 0 {
		spec.TurnLimit = 50 * time.Millisecond
	}
	if spec.Leagues == (Leagues{}) {
		spec.Leagues = Leagues{DefaultLeague, DefaultLeague}
	}
	if spec.Groups == nil {
		spec.Groups = func(int) []Group { return []Group{{Name: "any map"}} }
	}
	if spec.Terms == nil {
		spec.Terms, spec.ZeroSum = []Term{{"win", 1}}, spec.Players == 2
	}
	spec.FeatureSets = append([]FeatureSet(nil), spec.FeatureSets...)
	for i := range spec.FeatureSets {
		spec.FeatureSets[i].adopt(&spec)
	}
	if spec.Board != nil {
		board := *spec.Board
		board.FullActions.adopt(&spec)
		spec.Board = &board
	}
	spec.RanksForfeits = hooks.Forfeit != nil
	spec.State, spec.Order = typeOf[S](), typeOf[O]()
	spec.NewSeat = func(league int) Seat { return NewSeat[S, O, P](league) }
	spec.NewGame = func() Game { return newReferee(&spec, hooks) }
	return spec
}

func typeOf[T any]() reflect.Type { return reflect.TypeOf((*T)(nil)).Elem() }

// FeatureSet returns the set of that name, or the default one for "".
func (s Spec) FeatureSet(name string) (FeatureSet, error) {
	var names []string
	for _, set := range s.FeatureSets {
		if name == "" || strings.EqualFold(set.Name, name) {
			return set, nil
		}
		names = append(names, set.Name)
	}
	return FeatureSet{}, fmt.Errorf("%s has no feature set %.40q: want %s", s.Name, name, either(names))
}

// Weights returns the default weight of each of Terms.
func (s Spec) Weights() []float32 {
	weights := make([]float32, len(s.Terms))
	for i, term := range s.Terms {
		weights[i] = term.Weight
	}
	return weights
}

func either(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
