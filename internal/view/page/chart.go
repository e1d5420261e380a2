package page

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Chart is a line chart that stretches to any size and needs no script.
type Chart struct {
	Title, Note string
	Series      []Series
	// The vertical axis covers the points and these values too.
	Include []float64
}

// Series is one line, from left to right.
type Series struct {
	Name   string
	Points []Point
}

// Point is a place in a chart.
type Point struct{ X, Y float64 }

// Plot is a chart laid out for the template.
type Plot struct {
	Rows, Columns []tick
	Lines         []line
}

type tick struct {
	At, Label string // At is a percentage
	Zero      bool
}

type line struct{ Name, Path, Dots, Last string }

// A line this short has its points marked, so that even one shows.
const fewPoints = 20

// Plot lays the chart out.
func (c Chart) Plot() Plot {
	var across, up axis
	for _, y := range c.Include {
		up.cover(y)
	}
	for _, series := range c.Series {
		for _, p := range series.Points {
			across.cover(p.X)
			up.cover(p.Y)
		}
	}
	across.widen()
	up.widen()
	step := up.step(4)
	up.lo, up.hi = math.Floor(up.lo/step)*step, math.Ceil(up.hi/step)*step
	plot := Plot{Rows: up.ticks(step), Columns: across.ticks(max(1, across.step(6)))}
	for _, series := range c.Series {
		var path, dots strings.Builder
		l := line{Name: series.Name}
		for i, p := range series.Points {
			at := fmt.Sprintf("%.1f %.1f", 1000*across.share(p.X), 1000-1000*up.share(p.Y))
			path.WriteString("ML"[min(i, 1):][:1] + at)
			if len(series.Points) <= fewPoints || i == len(series.Points)-1 {
				dots.WriteString("M" + at + "h0")
				l.Last = Number(p.Y)
			}
		}
		l.Path, l.Dots = path.String(), dots.String()
		plot.Lines = append(plot.Lines, l)
	}
	return plot
}

type axis struct {
	lo, hi float64
	used   bool
}

func (a *axis) cover(v float64) {
	if !a.used {
		*a = axis{v, v, true}
	}
	a.lo, a.hi = min(a.lo, v), max(a.hi, v)
}

// widen gives a length to an axis that has only one value.
func (a *axis) widen() {
	if size := max(math.Abs(a.lo), math.Abs(a.hi)); a.hi-a.lo <= size*1e-9 {
		if a.lo, a.hi = min(a.lo, 0), max(a.hi, 0); size == 0 {
			a.hi = 1
		}
	}
}

func (a *axis) share(v float64) float64 { return (v - a.lo) / (a.hi - a.lo) }

// step is the least round number that cuts the axis into at most that many parts.
func (a *axis) step(parts float64) float64 {
	rough := (a.hi - a.lo) / parts
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough {
			return factor * power
		}
	}
	return 10 * power
}

func (a *axis) ticks(step float64) (ticks []tick) {
	const slack = 1e-6
	first := math.Ceil(a.lo/step - slack)
	for i := 0.0; i < 10 && first+i <= a.hi/step+slack; i++ {
		v := (first + i) * step
		ticks = append(ticks, tick{At: fmt.Sprintf("%.2f", 100*a.share(v)), Label: Number(v), Zero: v == 0})
	}
	return ticks
}

// Number spells a value in three figures, with k, M or G for large ones.
func Number(v float64) string {
	suffix := ""
	for _, next := range []string{"k", "M", "G"} {
		if math.Abs(v) >= 999.5 {
			v, suffix = v/1000, next
		}
	}
	return strconv.FormatFloat(v, 'g', 3, 64) + suffix
}
