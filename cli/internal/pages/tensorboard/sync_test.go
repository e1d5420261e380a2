package tensorboard

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/broadside/broadside/train/metrics"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func save(t testing.TB, dir string, steps []int64, unfinished string) {
	t.Helper()
	var lines []byte
	for _, n := range steps {
		record := metrics.Record{Steps: n, Seconds: float64(n), Scores: map[string]metrics.Score{"rule": {Score: 0.5}}}
		lines = append(lines, must(record.Line())...)
	}
	if err := os.WriteFile(filepath.Join(dir, metrics.FileName), append(lines, unfinished...), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Sync(dir); err != nil {
		t.Fatal(err)
	}
}

// storedSteps returns the step of every summary in every file.
func storedSteps(t *testing.T, dir string) (steps []int64) {
	t.Helper()
	for _, f := range must(listFiles(dir)) {
		for data := must(os.ReadFile(f.path)); len(data) > 0; {
			size := int(binary.LittleEndian.Uint64(data))
			event := data[12:][:size]
			if !bytes.HasPrefix(data, appendChecked(appendChecked(nil, data[:8]), event)) {
				t.Fatalf("%s has a bad checksum", f.path)
			}
			step, n := protowire.ConsumeVarint(event[10:])
			if field, _, _ := protowire.ConsumeTag(event[10+n:]); field == eventSummary {
				steps = append(steps, int64(step))
			}
			data = data[16+size:]
		}
	}
	return steps
}

func TestEventsFollowGrowthCutsAndTornWrites(t *testing.T) {
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	steps := []int64{1}
	save(t, dir, steps, "")
	for range 200 {
		files := must(listFiles(dir))
		last := files[len(files)-1].path
		before, disturbed := must(os.ReadFile(last)), true
		switch rng.IntN(8) {
		case 0:
			steps = steps[:1+rng.IntN(len(steps))]
		case 1:
			if err := os.Truncate(last, rng.Int64N(int64(len(before)))); err != nil {
				t.Fatal(err)
			}
		default:
			disturbed = false
		}
		for range rng.IntN(4) {
			steps = append(steps, steps[len(steps)-1]+1+rng.Int64N(1000))
		}
		save(t, dir, steps, `{"version":1,"ste`[:rng.IntN(17)])
		if got := storedSteps(t, dir); !slices.Equal(got, steps) {
			t.Fatalf("the events have steps %v, want %v", got, steps)
		}
		after := must(os.ReadFile(last))
		if !disturbed && (!bytes.HasPrefix(after, before) || len(must(listFiles(dir))) != len(files)) {
			t.Fatal("growing metrics did more than append to the file")
		}
	}
}

func TestMetricsAsEditorsSaveThem(t *testing.T) {
	const crlf = "{\"version\":1,\"steps\":1}\r\n{\"version\":1,\"steps\":2}\r\n"
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf))
	for _, text := range []string{crlf, "\ufeff" + strings.TrimSpace(crlf), crlf + "\r\n", utf16} {
		dir := t.TempDir()
		save(t, dir, nil, text)
		if got := storedSteps(t, dir); !slices.Equal(got, []int64{1, 2}) {
			t.Errorf("%q gives the steps %v", text, got)
		}
	}
}

func TestNoMetricsMakeNoFile(t *testing.T) {
	dir := t.TempDir()
	if err := Sync(dir); err != nil || len(must(os.ReadDir(dir))) != 0 {
		t.Fatalf("got error %v and files %v", err, must(os.ReadDir(dir)))
	}
	if Sync(filepath.Join(dir, "absent")) == nil {
		t.Fatal("a missing folder is no error")
	}
}

func FuzzDamagedEventFile(f *testing.F) {
	f.Add([]byte{})
	f.Add(eventFile{start: 1}.bookmark(prefix{14, 7}))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := eventFile{filepath.Join(t.TempDir(), "events"), 1}
		if err := os.WriteFile(file.path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if done, ok := file.lastBookmark(); ok && !bytes.HasSuffix(data, file.bookmark(done)) {
			t.Fatalf("%q passed for %d bytes of metrics", data, done.size)
		}
	})
}

func BenchmarkSyncLongRun(b *testing.B) {
	dir, steps := b.TempDir(), make([]int64, 10000)
	save(b, dir, steps, "")
	for b.Loop() {
		if err := Sync(dir); err != nil {
			b.Fatal(err)
		}
	}
}
