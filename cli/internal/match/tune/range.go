package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/broadside/broadside/internal/setting"
)

// Range is the values that a key may take.
type Range struct {
	Key       string
	Low, High float64
	Start     float64 // where the search begins; NaN if that is left to the agent
	Whole     bool

	stretched bool // whether a linear scale is stretched at both ends
}

var rangeText = regexp.MustCompile(`^\s*([^\s=:{}]+)\s*=(.+?)\.\.([^.@][^@]*)(?:@(.+))?$`)

// largest keeps whole numbers exact in a float64.
const largest = 1e15

// ParseRanges reads one or more ranges, with commas between.
func ParseRanges(text string) (ranges []Range, err error) {
	for item := range strings.SplitSeq(text, ",") {
		r, err := parseRange(item)
		if err != nil {
			return nil, err
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

// parseRange reads KEY=LOW..HIGH or KEY=LOW..HIGH@START. It takes the range for one of whole
// numbers if it is written without a point and has more than two, which a key's own type may overrule.
func parseRange(text string) (r Range, err error) {
	parts := rangeText.FindStringSubmatch(text)
	if parts == nil || strings.Contains(text, "...") { // 0...5 might end at 5 or at .5
		return r, errors.New("want KEY=LOW..HIGH, such as depth=1..8 or blend=0..0.5")
	}
	r = Range{Key: parts[1], Start: math.NaN(), Whole: true}
	for i, number := range []*float64{&r.Low, &r.High, &r.Start} {
		word := parts[2+i]
		if word == "" {
			continue
		}
		if *number, err = setting.Float(word); err != nil {
			return r, fmt.Errorf("%q: %w", word, err)
		}
		r.Whole = r.Whole && *number == math.Trunc(*number) && !strings.Contains(word, ".")
	}
	r.Whole = r.Whole && r.High-r.Low > 1
	switch {
	case r.Low >= r.High:
		return r, errors.New("LOW must be less than HIGH")
	case r.Low < -largest || r.High > largest:
		return r, fmt.Errorf("the range must lie within ±%g", largest)
	case r.Start < r.Low || r.Start > r.High:
		return r, errors.New("START must lie from LOW to HIGH")
	}
	return r, nil
}

// isLogarithmic reports whether the range spans so many sizes that each should get a like share of the trials.
func (r Range) isLogarithmic() bool { return r.Low > 0 && r.High >= 100*r.Low }

// position places a value from 0 to 1.
func (r Range) position(value float64) float64 {
	value = clamp(value, r.Low, r.High)
	if r.isLogarithmic() {
		return (math.Log(value) - math.Log(r.Low)) / (math.Log(r.High) - math.Log(r.Low))
	}
	share := (value - r.Low) / (r.High - r.Low)
	if r.stretched {
		return clamp((r.logOdds(share)/r.logOdds(1)+1)/2, 0, 1)
	}
	return share
}

// finest is the share of the range, at each end, within which a stretched scale is linear again.
func (r Range) finest() float64 {
	if r.Whole {
		return max(0.002, 1/(r.High-r.Low))
	}
	return 0.002
}

// logOdds is the stretched scale, on which the distance from the nearer end counts by its logarithm.
func (r Range) logOdds(share float64) float64 {
	return math.Log((share + r.finest()) / (1 - share + r.finest()))
}

// share is how far along a linear range a position lies.
func (r Range) share(position float64) float64 {
	if !r.stretched {
		return position
	}
	return (1+2*r.finest())/(1+math.Exp((1-2*position)*r.logOdds(1))) - r.finest()
}

// value is the inverse of position, rounded to the digits that matter.
func (r Range) value(position float64) float64 {
	value, scale := r.Low+r.share(position)*(r.High-r.Low), r.High-r.Low
	if r.isLogarithmic() {
		value = math.Exp(math.Log(r.Low) + position*(math.Log(r.High)-math.Log(r.Low)))
		scale = 10 * value
	}
	decimals := max(3-int(math.Floor(math.Log10(scale))), 0)
	if r.Whole {
		decimals = 0
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return clamp(value, r.Low, r.High) + 0 // adding 0 turns -0 into 0
}

// starts is the point at which the ranges start.
func starts(ranges []Range) (point []float64) {
	for _, r := range ranges {
		point = append(point, r.position(r.Start))
	}
	return point
}

// valuesAt has each range's value at a point.
func valuesAt(ranges []Range, point []float64) (values []float64) {
	for i, r := range ranges {
		values = append(values, r.value(point[i]))
	}
	return values
}

// format writes no exponent, which a bot's own parser may not read.
func format(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// String describes the range to the user.
func (r Range) String() string {
	text := fmt.Sprintf("%s from %s to %s", r.Key, format(r.Low), format(r.High))
	if r.Whole {
		text += " in whole numbers"
	}
	if r.isLogarithmic() {
		text += " on a log scale"
	}
	return text + ", starting at " + format(r.Start)
}
