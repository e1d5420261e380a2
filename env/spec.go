package env

// DefaultLeague is the league with a game's full rules. Games without leagues accept it.
const DefaultLeague = 3

// AnyLeague is the league of a seat that is not told which one it plays in. See Spec.FindsLeague.
const AnyLeague = -1

// Limits that every game keeps to, so that agents can use fixed arrays.
const (
	MaxPlayers = 2
	MaxUnits   = 4
	MaxTerms   = 8
	// MaxActions is as many as Observation.Legal holds. With Wide, a unit may have MaxWideActions.
	MaxActions     = 64
	MaxWideActions = 1024
)

// Setup determines a game.
type Setup struct {
	Seed    int64
	League  int
	Options []Option
}

// Option overrides something that the seed would decide, such as the fleet size.
type Option struct {
	Name  string
	Value int
}

// Group is a kind of setup. Fair comparisons play every group equally often.
type Group struct {
	Name    string
	Options []Option
}

// Term is a quantity that a player wants to raise. A turn's reward is the
// weighted sum of the changes in the terms.
type Term struct {
	Name   string
	Weight float32 // the default
}

// Spec describes a game.
type Spec struct {
	Name    string
	Rules   int // the version of the rules
	Players int
	Units   int // the most that a player can have
	// TurnBased says that exactly one player moves on each turn, perhaps several turns running.
	TurnBased bool
	// FindsLeague says that NewSeat accepts AnyLeague, and that such a seat works the league out as it plays.
	FindsLeague bool

	// FeatureSet names the features, the actions and the terms, with a version.
	// A model works only with the set that it was trained on.
	FeatureSet string
	Features   int
	MaxActive  int // the most features in one Observation
	Actions    []string
	Terms      []Term
	// FeatureNames is optional. Training carries weights from one set to another by name.
	FeatureNames []string
	// Symmetries may be nil. Training shows the network each position in all of them.
	Symmetries func() []Symmetry
	// FeatureSets lists the game's further sets. Its seats implement the one above.
	FeatureSets []FeatureSet

	// Groups lists at least one group for a league.
	Groups func(league int) []Group
	// NewGame returns a game that must be Reset before use.
	NewGame func() Game
	// NewSeat returns a seat that learns about its game through Read.
	NewSeat func(league int) Seat
}
