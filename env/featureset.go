package env

import "reflect"

// Limits of a feature set.
const (
	MaxActions = 1024 // fixed actions, or candidates
	MaxValues  = 512  // real values of the position, or of a candidate
)

// FeatureSet is one way for a network to see and play a game. Package features builds it, and Encode completes it.
type FeatureSet struct {
	// Name ends in a version, as "tower/2" does. A model works only with the
	// set that it was trained on, so a set that changes takes a new name.
	Name string
	// Units, unless 0, says that a turn's decisions are independent: their keys rise and are below
	// Units, and what is chosen for one changes nothing of another. The gym then takes them all in one step.
	Units int
	// ObservesEnd says that Next and Observe also work once the game is over, for the gym's last observation.
	ObservesEnd bool

	// Inputs describes the position's facts.
	Inputs
	// Actions names the fixed actions. A set with candidates has none.
	Actions []string
	// Candidate describes each candidate's facts, and MaxCandidates is the most that one decision has.
	Candidate     Inputs
	MaxCandidates int
	// Symmetries may be nil. Training shows the network each position in all of them.
	Symmetries func() []Symmetry
	// Intent lets imitation label a choice that lasts several turns, which one turn's orders may not show. It has a player's
	// seat with its answer, for the decision's turn and each later one. It returns the one of the actions that the player
	// was carrying out, or any of them and false. If it is nil, the label is the action that comes nearest to the turn's orders.
	Intent func(turns []Seat, key int, actions []int32) (action int, known bool)
	// KeyName and CandidateName are for people to read, and may be nil. In place of ""
	// a decision is shown by its key, and a candidate that gives no order by its facts.
	KeyName       func(key int) string
	CandidateName func(key, action int) string

	// Encode and Define set the rest.

	// Encoder is the type that the exporter names.
	Encoder      reflect.Type
	Traits       Traits
	state, order reflect.Type
	newControls  func(Traits) Controls
}

// Inputs describes the Facts of a position or of a candidate.
type Inputs struct {
	// The numbers of binary features and of real values.
	Features, Values int
	// Training carries weights from one set to another by these names.
	FeatureNames, ValueNames []string
	// MaxActive is the most features that are listed at once.
	MaxActive int
	Groups    []FeatureGroup
}

// FeatureGroup is a run of binary features, or of real values, that were declared together.
type FeatureGroup struct {
	Name        string
	Real        bool
	Start, Size int
	// Most is how many of its features can be listed at once, and Repeats how often one of them can.
	Most, Repeats int
}

// Symmetry is a turn or a reflection that leaves the rules as they are.
type Symmetry struct {
	Renumbering // of the position's facts
	Candidate   Renumbering
	Actions     []uint16 // what each fixed action becomes
}

// Renumbering has the feature that each feature becomes, and likewise for the values.
type Renumbering struct {
	Features, Values []uint16
	Negated          []bool // whether each value changes its sign on the way
}

// Encode completes the FeatureSet whose Encoder is *E.
func Encode[S any, O comparable, E any, P encoderPointer[S, O, E]](set FeatureSet) FeatureSet {
	set.state, set.order, set.Encoder = typeOf[S](), typeOf[O](), typeOf[E]()
	set.newControls = func(traits Traits) Controls { return NewControls[S, O, E, P](traits) }
	return set
}

func (f *FeatureSet) adopt(spec *Spec) {
	f.Traits = Traits{
		Players: spec.Players, ZeroSum: spec.ZeroSum, Independent: f.Units > 0,
		Values: f.Values, CandidateValues: f.Candidate.Values,
	}
}

// NewControls returns the set's controls for one player and one game. The set must be one of a Spec's.
func (f FeatureSet) NewControls() Controls { return f.newControls(f.Traits) }

// Width is the most actions that one decision can have.
func (f FeatureSet) Width() int { return len(f.Actions) + f.MaxCandidates }
