package helm

import (
	"testing"

	"github.com/broadside/broadside/env/caribbean"
)

func TestNoChartIsLeftForALaterTurnToSurvey(t *testing.T) {
	ChartFor(&caribbean.State{League: 3})
	for i := range charts {
		if charts[i].Turns(&caribbean.Ship{Centre: Middle}, Middle+3) == 0 {
			t.Errorf("the chart for top speed %d is not surveyed", i+1)
		}
	}
}
