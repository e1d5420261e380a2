package command

import (
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestContinuingDoesNotHoldTheWholeOfTheMetrics(t *testing.T) {
	t.Chdir(t.TempDir())
	const lines, width = 16_000, 1 << 10
	allocated := func(dir, history string) int {
		trains(t, "-game shadows -steps 1 -out "+dir+tinyTraining)
		if err := os.WriteFile(dir+"/metrics.jsonl", []byte(history), 0o666); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		trains(t, "-steps 600 -workers 1 -out "+dir)
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc - before.TotalAlloc)
	}
	line := func(padding int) string { return `{"version":1,` + strings.Repeat(" ", padding) + `"steps":1}` + "\n" }
	narrow := allocated("narrow", strings.Repeat(line(0), lines))
	if extra := allocated("wide", strings.Repeat(line(width), lines)) - narrow; extra > lines*width/4 {
		t.Errorf("%d more bytes in the file cost %d more in memory", lines*width, extra)
	}
}
