package page

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestNumber(t *testing.T) {
	for v, want := range map[float64]string{0: "0", 0.30000000000000004: "0.3", -0.00123: "-0.00123", 999: "999",
		999.7: "1k", 45678: "45.7k", 2.5e6: "2.5M", 3e9: "3G"} {
		if got := Number(v); got != want {
			t.Errorf("Number(%v) = %q, want %q", v, got, want)
		}
	}
}

func TestPlotPlacesPoints(t *testing.T) {
	plot := Chart{Series: []Series{{Points: []Point{{10, 0}, {20, 150}, {50, 300}}}}}.Plot()
	if got, want := plot.Lines[0].Path, "M0.0 1000.0L250.0 500.0L1000.0 0.0"; got != want {
		t.Errorf("the path is %q, want %q", got, want)
	}
	const want = "[{0.00 0 true} {33.33 100 false} {66.67 200 false} {100.00 300 false}]"
	if got := fmt.Sprint(plot.Rows); got != want {
		t.Errorf("the rows are %s, want %s", got, want)
	}
}

func TestEveryPointIsInsideThePlot(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var series Series
		base := math.Pow(10, float64(rng.IntN(24)-12)) * float64(rng.IntN(3)-1)
		spread := math.Pow(10, float64(rng.IntN(24)-12)) * float64(rng.IntN(2))
		for i := range 1 + rng.IntN(4) {
			series.Points = append(series.Points, Point{float64(i * 1000), base + spread*rng.NormFloat64()})
		}
		plot := Chart{Series: []Series{series}}.Plot()
		if len(plot.Rows) < 2 {
			t.Fatalf("%v has the rows %v", series.Points, plot.Rows)
		}
		for _, pair := range strings.Split(plot.Lines[0].Path[1:], "L") {
			var x, y float64
			if _, err := fmt.Sscan(pair, &x, &y); err != nil || !(x >= 0 && x <= 1000 && y >= 0 && y <= 1000) {
				t.Fatalf("%v has a point at %q", series.Points, pair)
			}
		}
	}
}
