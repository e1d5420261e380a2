package metrics

import (
	"fmt"
	"math"
	"slices"
)

// The keys of Record.Scores that are not agent strings.
const (
	Solo     = "solo"              // the share of a one-player game's games that are won
	Champion = "best so far"       // against the model to beat
	Parent   = "the parent"        // against the model that the run started from
	HeldOut  = "held-out accuracy" // the share of saved moves that the policy repeats, in games that it has not learned from
)

// Score is the mean share of the other players that the policy outranks, with a tie as a half.
type Score struct {
	Score float64 `json:"score"`
	Games int     `json:"games"`
	// Low and High are a 95% interval, which release 1 did not record; see Interval.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Distinct is how many of the games differed, or 0 if all did. Repeats do not narrow the interval.
	Distinct int `json:"distinct,omitempty"`
}

// Interval returns the score's 95% interval. If none was recorded, it is Wilson's for independent games.
func (s Score) Interval() (low, high float64) {
	if s.High > 0 {
		return s.Low, s.High
	}
	const zz = 1.959964 * 1.959964
	n := float64(max(s.Games, 0))
	middle := (n*s.Score + zz/2) / (n + zz)
	margin := math.Sqrt(zz*(n*max(s.Score*(1-s.Score), 0)+zz/4)) / (n + zz)
	return max(middle-margin, 0), min(middle+margin, 1)
}

// Counter is how often each side did one of the things that the game counts, in one seat of one game.
type Counter struct {
	Name     string  `json:"name"`
	Against  string  `json:"against"` // a key of Record.Scores
	Policy   float64 `json:"policy"`
	Opponent float64 `json:"opponent"` // 0 in a game for one player
}

// Stretch says what the training between two steps gained.
type Stretch struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
	// Gain is the later policy's score against the earlier, less ½. In a run that has one
	// measure (one player, an agent to exploit or games to imitate) it is the rise in that.
	Gain float64 `json:"gain"`
	// Low and High are a 95% interval for Gain.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Gained reports whether the gain is too large to be chance.
func (s Stretch) Gained() bool { return s.Low > 0 }

// String is the verdict, as a sentence.
func (s Stretch) String() string {
	verdict := "gained nothing measurable"
	if s.Gained() {
		verdict = "still gained"
	} else if s.High < 0 {
		verdict = "lost ground"
	}
	return fmt.Sprintf("The last stretch, from step %d to %d, %s: %+.3f in score (95%% interval %+.3f to %+.3f).",
		s.From, s.To, verdict, s.Gain, s.Low, s.High)
}

// LastStretch returns the latest stretch that was measured, and whether there is one.
func LastStretch(records []Record) (Stretch, bool) {
	for _, record := range slices.Backward(records) {
		if record.Stretch != nil {
			return *record.Stretch, true
		}
	}
	return Stretch{}, false
}
