package env

// Repeats is what a Seat adds if an Observation can list a feature more than once.
// The gym's tight bounds rest on it: without it, every feature is 0 or 1.
type Repeats interface {
	// MaxRepeats is how often one Observation in the named set can list the feature.
	MaxRepeats(set string, feature int) int
}
