package train

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/train/metrics"
)

func TestATrainerWhoseFolderIsGoneWritesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a folder with an open file cannot be moved")
	}
	whole := tinyJob(t, shadows.Spec(), 2500)
	finish(t, whole)
	for _, c := range []struct{ moved, replaced bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		job := tinyJob(t, shadows.Spec(), 2500)
		other, moved := job, job
		other.Settings.Seed, other.Settings.Steps, moved.Dir = 2, 300, job.Dir+"-moved"
		before := map[string]string{}
		job.Settings.SaveEvery, job.Saved = 1, func() {
			succeed(t, os.Rename(job.Dir, moved.Dir))
			if !c.moved {
				succeed(t, os.RemoveAll(moved.Dir))
			}
			if c.replaced {
				finish(t, other)
				before = contents(job.Dir)
			}
		}
		_, err := Run(t.Context(), job)
		mention(t, fmt.Sprint(err), job.Dir, "moved, deleted or replaced")
		if !maps.Equal(before, contents(job.Dir)) {
			t.Errorf("%+v: it wrote to the old path", c)
		}
		if c.moved {
			finish(t, moved)
			sameRun(t, moved, whole)
		}
	}
}

func TestFilesThatTheTrainerDidNotWriteAreKept(t *testing.T) {
	job := twoSaves(t)
	for n, suffix := range []string{"-original", "-original-2"} {
		mine := map[string]string{
			"best.msgpack":           string(must(job.newModel(32, 8, uint64(n)).Encode())),
			"settings.toml":          contents(job.Dir)["settings.toml"] + "# try a lower rate\n",
			"state-previous.msgpack": fmt.Sprint("notes ", n),
		}
		for name, text := range mine {
			write(t, job.file(name), []byte(text))
		}
		job.Settings.Steps += 600
		log, after := finish(t, job), contents(job.Dir)
		for name, text := range mine {
			kept := strings.Replace(name, ".", suffix+".", 1)
			mention(t, log, "kept as "+kept)
			if after[kept] != text {
				t.Errorf("%s was lost", name)
			}
		}
	}
	job.Settings.Steps += 600
	if log := finish(t, job); strings.Contains(log, "so it is kept") {
		t.Errorf("its own files were set aside: %s", log)
	}
}

func TestMetricsAsAnEditorSavesThemLoseNoRecord(t *testing.T) {
	whole := tinyJob(t, shadows.Spec(), 2500)
	finish(t, whole)
	crlf := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) }
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, save := range map[string]func([]byte) []byte{
		"CRLF":            crlf,
		"BOM":             func(b []byte) []byte { return append([]byte("\ufeff"), b...) },
		"UTF-16":          func(b []byte) []byte { return must(utf16.Bytes(crlf(b))) },
		"empty lines":     func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\n\n")) },
		"no last newline": bytes.TrimSpace,
	} {
		job := twoSaves(t)
		count := len(job.records())
		write(t, job.file(metrics.FileName), save([]byte(contents(job.Dir)[metrics.FileName])))
		if got := len(job.records()); got != count {
			t.Errorf("%s: %d of %d records are read", name, got, count)
		}
		if log := finish(t, job); strings.Contains(log, "missing") {
			t.Errorf("%s: %s", name, log)
		}
		sameRun(t, job, whole)
	}
}
