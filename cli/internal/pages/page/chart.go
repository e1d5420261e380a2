package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Chart is a line chart that stretches to any size and needs no script.
type Chart struct {
	ID, Title, Note string
	Series          []Series
	// The axes cover the points and these values too: Include the vertical one, and Across the other.
	Include, Across []float64
	// Flag, unless its Label is empty, marks one place on the horizontal axis.
	Flag Flag
}

// Series is one line, from left to right.
type Series struct {
	Name   string
	Points []Point
	// Intervals is empty, or has one for each point.
	Intervals []Interval
}

// Point is a place in a chart.
type Point struct{ X, Y float64 }

// Interval is the range in which a point's true Y lies.
type Interval struct{ Low, High float64 }

// Flag is a labelled line down a chart.
type Flag struct {
	X     float64
	Label string
}

// Plot is a chart laid out for the template.
type Plot struct {
	Rows, Columns []tick
	Lines         []line
	FlagAt        float64 // a percentage
}

type tick struct {
	At, Label string // At is a percentage
	Zero      bool
}

// line has SVG paths. Band and Bars show the intervals, and Rings the points at the flag.
type line struct{ Name, Path, Dots, Band, Bars, Rings, Last, Range string }

// A line this short has its points marked, so that even one shows.
const fewPoints = 20

// Plot lays the chart out.
func (c Chart) Plot() Plot {
	var across, up axis
	across.cover(c.Across...)
	up.cover(c.Include...)
	for _, series := range c.Series {
		for _, p := range series.Points {
			across.cover(p.X)
			up.cover(p.Y)
		}
		for _, interval := range series.Intervals {
			up.cover(interval.Low, interval.High)
		}
	}
	if c.Flag.Label != "" {
		across.cover(c.Flag.X)
	}
	across.widen()
	up.widen()
	step := up.step(4)
	up.lo, up.hi = math.Floor(up.lo/step)*step, math.Ceil(up.hi/step)*step
	plot := Plot{
		Rows: up.ticks(step), Columns: across.ticks(max(1, across.step(6))),
		FlagAt: math.Round(1e4*across.share(c.Flag.X)) / 100,
	}
	place := func(x, y float64) string {
		return fmt.Sprintf("%.1f %.1f", 1000*across.share(x), 1000-1000*up.share(y))
	}
	for _, series := range c.Series {
		plot.Lines = append(plot.Lines, series.line(place, c.Flag))
	}
	return plot
}

func (s Series) line(place func(x, y float64) string, flag Flag) line {
	l := line{Name: s.Name}
	var path, lows, highs []string
	for i, p := range s.Points {
		at, marked := place(p.X, p.Y), len(s.Points) <= fewPoints || i == len(s.Points)-1
		path = append(path, at)
		if marked {
			l.Dots, l.Last = l.Dots+"M"+at+"h0", Number(p.Y)
		}
		if flag.Label != "" && p.X == flag.X {
			l.Rings = "M" + at + "h0"
		}
		if len(s.Intervals) > 0 {
			in := s.Intervals[i]
			lows, highs = append(lows, place(p.X, in.Low)), append(highs, place(p.X, in.High))
			if marked {
				l.Bars += "M" + lows[i] + "L" + highs[i]
				l.Last, l.Range = fmt.Sprintf("%.2f", p.Y), fmt.Sprintf("%.2f to %.2f", in.Low, in.High)
			}
		}
	}
	if len(path) > 0 {
		l.Path = "M" + strings.Join(path, "L")
	}
	slices.Reverse(lows)
	if len(lows) > 0 {
		l.Band = "M" + strings.Join(append(highs, lows...), "L") + "z"
	}
	return l
}

type axis struct {
	lo, hi float64
	used   bool
}

func (a *axis) cover(values ...float64) {
	for _, v := range values {
		if !a.used {
			*a = axis{v, v, true}
		}
		a.lo, a.hi = min(a.lo, v), max(a.hi, v)
	}
}

// widen gives a length to an axis that has only one value.
func (a *axis) widen() {
	if size := max(math.Abs(a.lo), math.Abs(a.hi)); a.hi-a.lo <= size*1e-9 {
		a.lo, a.hi = min(a.lo, 0), max(a.hi, 0)
		if size == 0 {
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
