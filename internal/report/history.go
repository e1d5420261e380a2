package report

import (
	"bytes"
	"os"
	"slices"

	"github.com/broadside/broadside/train/metrics"
)

// A chart has no room for more points than this.
const maxPoints = 300

// readHistory returns records from all through the run, the first and the last among
// them. It thins the lines before it parses them, so a long run costs little more than a short one.
func readHistory(path string) ([]metrics.Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var lines [][]byte
	var all, evaluations []int
	for line := range bytes.Lines(data) {
		// Only scores open a second object. They are rare, so they are thinned on their own.
		if bytes.IndexByte(line[1:], '{') >= 0 {
			evaluations = append(evaluations, len(lines))
		}
		all, lines = append(all, len(lines)), append(lines, line)
	}
	kept := slices.Concat(thin(all), thin(evaluations))
	slices.Sort(kept)
	var text bytes.Buffer
	for _, i := range slices.Compact(kept) {
		text.Write(lines[i])
	}
	records, err := metrics.Read(&text)
	if err != nil {
		_, err = metrics.ReadFile(path) // for the line's true number
	}
	return records, err
}

func thin(indexes []int) []int {
	if len(indexes) <= maxPoints {
		return indexes
	}
	kept := make([]int, maxPoints)
	for i := range kept {
		kept[i] = indexes[i*(len(indexes)-1)/(maxPoints-1)]
	}
	return kept
}
