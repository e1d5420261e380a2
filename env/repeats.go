package env

// Repeats is what a Seat may add so that the gym can bound each feature tightly.
// Without it, any feature may be listed up to MaxActive times.
type Repeats interface {
	// MaxRepeats is how often one Observation in the named set can list the feature.
	MaxRepeats(set string, feature int) int
}
