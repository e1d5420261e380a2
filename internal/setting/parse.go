package setting

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	errWhole    = errors.New("want a whole number, such as 500, 5k, 10M or 1e7")
	errNumber   = errors.New("want a number, such as 0.25, 3e-4 or 5k")
	errDuration = errors.New("want a duration, such as 50ms, 90s, 5m or 1h30m")
	errRange    = errors.New("the number is too large")
)

var (
	// decimal keeps the exponent short, because big.Rat would spell any number out in full.
	decimal = regexp.MustCompile(strings.ReplaceAll(
		`^([+-]?(?:DIGITS\.?|(?:DIGITS)?\.DIGITS)(?:[eE][+-]?\d{1,3})?) ?([kKmMgGbB]?)$`, "DIGITS", `\d+(?:_\d+)*`))
	grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+$`)
	scales  = map[string]int64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "b": 1e9}
)

// exact reads a decimal number with an optional k, M, G or B.
func exact(text string) (*big.Rat, bool) {
	parts := decimal.FindStringSubmatch(text)
	if parts == nil {
		return nil, false
	}
	x, ok := new(big.Rat).SetString(strings.ReplaceAll(parts[1], "_", ""))
	if !ok {
		return nil, false
	}
	return x.Mul(x, big.NewRat(scales[strings.ToLower(parts[2])], 1)), true
}

func whole(text string) (*big.Int, error) {
	text = strings.TrimSpace(text)
	if grouped.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	if x, ok := exact(text); ok {
		if !x.IsInt() {
			return nil, errWhole
		}
		return x.Num(), nil
	}
	if n, ok := new(big.Int).SetString(text, 0); ok && strings.ContainsAny(text, "xXoObB") {
		return n, nil
	}
	return nil, errWhole
}

// Int reads a whole number such as 010 (which is ten), 1_000, 1,000, 5k, 1.5M, 1e7 or 0xff.
func Int(text string) (int64, error) {
	n, err := whole(text)
	if err != nil {
		return 0, err
	}
	if !n.IsInt64() {
		return 0, errRange
	}
	return n.Int64(), nil
}

// Uint is Int for the numbers from 0 to 2⁶⁴-1.
func Uint(text string) (uint64, error) {
	n, err := whole(text)
	switch {
	case err != nil:
		return 0, err
	case n.Sign() < 0:
		return 0, errors.New("want a whole number that is not negative")
	case !n.IsUint64():
		return 0, errRange
	}
	return n.Uint64(), nil
}

// Float reads a finite number such as 0.25, 3e-4, 1_000 or 5k.
func Float(text string) (float64, error) {
	text = strings.TrimSpace(text)
	x, err := strconv.ParseFloat(text, 64)
	if scaled, ok := exact(text); err != nil && ok && !strings.HasSuffix(text, "m") { // m might mean thousandths
		x, _ = scaled.Float64()
		err = nil
	}
	if err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
		return x, nil
	}
	if pointed := strings.Replace(text, ",", ".", 1); pointed != text && decimal.MatchString(pointed) {
		return 0, fmt.Errorf("want a number without a comma, such as %s", pointed)
	}
	return 0, errNumber
}

// Bool reads true, yes, on or 1, or their opposites, in any letter case.
func Bool(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "t", "yes", "y", "on", "1":
		return true, nil
	case "false", "f", "no", "n", "off", "0":
		return false, nil
	}
	return false, errors.New("want true or false")
}

var (
	durationPart = regexp.MustCompile(`^([\d_.]+(?:e[+-]?\d+)?) *([a-zµμ]+) *`)
	units        = map[string]time.Duration{
		"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "μs": time.Microsecond,
		"ms": time.Millisecond, "msec": time.Millisecond, "milli": time.Millisecond, "millisecond": time.Millisecond,
		"s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "mn": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
		"d": 24 * time.Hour, "day": 24 * time.Hour,
	}
)

// Duration reads what time.ParseDuration does, and spellings such as 5min, "2 hours" and 1d.
// A bare number could mean any unit, so its error shows the choices.
func Duration(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if d, err := time.ParseDuration(text); err == nil {
		return d, nil
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && decimal.MatchString(text) {
		return 0, fmt.Errorf("it needs a unit: write %[1]sms, %[1]ss or %[1]sm", text)
	}
	var total float64
	for rest := text; rest != "" || text == ""; {
		parts := durationPart.FindStringSubmatch(rest)
		if parts == nil {
			return 0, errDuration
		}
		unit, known := units[parts[2]]
		if !known {
			unit, known = units[strings.TrimSuffix(parts[2], "s")]
		}
		count, err := strconv.ParseFloat(parts[1], 64)
		if err != nil || !known {
			return 0, errDuration
		}
		total, rest = total+count*float64(unit), rest[len(parts[0]):]
	}
	if total >= math.MaxInt64 {
		return 0, errRange
	}
	return time.Duration(math.Round(total)), nil
}

// Path expands a leading ~/, which shells leave alone after an equals sign or in quotes.
// A path that exists as it is written stays.
func Path(text string) string {
	if text != "~" && !strings.HasPrefix(filepath.ToSlash(text), "~/") {
		return text
	}
	home, err := os.UserHomeDir()
	if _, missing := os.Lstat(text); err != nil || missing == nil {
		return text
	}
	return home + text[1:]
}
