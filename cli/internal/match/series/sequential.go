package series

import (
	"fmt"

	"github.com/broadside/broadside/internal/stats"
)

// TestReport is the state of a sequential test.
type TestReport struct {
	Verdict stats.Verdict `json:"verdict"`
	LLR     float64       `json:"llr"`
	Bounds  [2]float64    `json:"bounds"`
	Elo0    float64       `json:"elo0"`
	Elo1    float64       `json:"elo1"`
	Alpha   float64       `json:"alpha"`
	Beta    float64       `json:"beta"`

	// DecidedByForfeits says that the pairs without a forfeit would not give this verdict.
	DecidedByForfeits  bool    `json:"decided_by_forfeits"`
	LLRWithoutForfeits float64 `json:"llr_without_forfeits"`
}

func newTestReport(test *stats.SPRT, s *Summary) *TestReport {
	lower, upper := test.Bounds()
	verdict := test.Verdict(s.Total)
	return &TestReport{
		Verdict: verdict, LLR: test.LLR(s.Total), Bounds: [2]float64{lower, upper},
		Elo0: test.Elo0, Elo1: test.Elo1, Alpha: test.Alpha, Beta: test.Beta,
		DecidedByForfeits:  verdict != stats.Undecided && verdict != test.Verdict(s.withoutForfeits),
		LLRWithoutForfeits: test.LLR(s.withoutForfeits),
	}
}

// String is the test's lines in a report.
func (t *TestReport) String() string {
	conclusion := fmt.Sprintf("is undecided between %+g and %+g Elo", t.Elo0, t.Elo1)
	switch t.Verdict {
	case stats.AcceptH0:
		conclusion = fmt.Sprintf("accepts H0: the lead is below %+g Elo", t.Elo1)
	case stats.AcceptH1:
		conclusion = fmt.Sprintf("accepts H1: the lead is above %+g Elo", t.Elo0)
	}
	return fmt.Sprintf("SPRT %s; LLR %+.2f, bounds %+.2f and %+.2f\n%s",
		conclusion, t.LLR, t.Bounds[0], t.Bounds[1], t.Warning())
}

// Warning is a line if forfeits decided the test, and otherwise "".
func (t *TestReport) Warning() string {
	if !t.DecidedByForfeits {
		return ""
	}
	return fmt.Sprintf("Forfeits decided this verdict: the pairs without one give an LLR of %+.2f.\n",
		t.LLRWithoutForfeits)
}
