package rundir

import (
	"os"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/metrics"
)

// Package train tries kills, full disks and damage on whole runs.

var testFormat = frame.Format{Name: "test", Magic: "TEST", Version: 1, MaxSize: 100}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns a folder that holds the given files.
func open(t *testing.T, files map[string]string) *Dir {
	d, err := Open(t.TempDir(), t.Logf)
	succeed(t, err)
	t.Cleanup(d.Close)
	for name, text := range files {
		succeed(t, os.WriteFile(d.file(name), []byte(text), 0o666))
	}
	return d
}

func (d *Dir) holds(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(d.file(name)); err != nil || string(got) != want {
		t.Errorf("%s holds %.80q (error %v), want %.80q", name, got, err, want)
	}
}

func TestADamagedStateNeverReplacesTheGoodOne(t *testing.T) {
	d := open(t, map[string]string{stateName: "junk"})
	succeed(t, testFormat.WriteFile(d.file(previousName), 1))
	for _, next := range []int{2, 3} {
		var got int
		found, damage, err := ReadState(d.path, testFormat, &got)
		succeed(t, err)
		if !found || damage == nil || got != 1 {
			t.Fatalf("found %v, damage %v, state %d", found, damage, got)
		}
		succeed(t, os.Truncate(d.file(stateName), 3))
		succeed(t, d.Tidy(testFormat, true))
		succeed(t, d.WriteState(testFormat, next))
		succeed(t, os.Truncate(d.file(stateName), 3))
	}
}

func TestMetricsAreCutBackToTheState(t *testing.T) {
	const one, two, three = `{"steps":1}` + "\n", `{"steps":2}` + "\n", `{"steps":3}` + "\n"
	for text, want := range map[string]string{
		"":                      "",
		one + two + three:       one + two,
		one + `{"steps":2}`:     one + two,
		one + `{"ste`:           one,
		one + "my note\n" + two: one + "my note\n" + two,
	} {
		d := open(t, map[string]string{metrics.FileName: text})
		kept, err := d.RewindMetrics(2)
		succeed(t, err)
		if kept != int64(len(want)) {
			t.Errorf("%q: kept %d bytes, want %d", text, kept, len(want))
		}
		succeed(t, d.AppendMetrics([]byte("new\n")))
		d.holds(t, metrics.FileName, want+"new\n")
	}
}

func TestTheUsersOwnSettingsFileIsKept(t *testing.T) {
	d := open(t, map[string]string{settingsName: "# my notes\n"})
	succeed(t, d.RecordSettings("seed = 1\n"))
	succeed(t, d.RecordSettings("seed = 2\n"))
	d.holds(t, settingsName, settingsHeader+"seed = 2\n")
	d.holds(t, "settings-original.toml", "# my notes\n")
}

func TestThinnedCheckpointsSpanTheRun(t *testing.T) {
	others := map[string]string{"checkpoint-5.msgpack": "mine", "checkpoint-000000000005.msgpack.bak": "mine", bestName: "best"}
	d := open(t, others)
	const last = 500
	for steps := int64(1); steps <= last; steps++ {
		succeed(t, os.WriteFile(d.CheckpointPath(steps), nil, 0o666))
		succeed(t, d.ThinCheckpoints())
	}
	all := checkpoints(d.path)
	if len(all) != maxCheckpoints || all[0] != 1 || all[len(all)-keptLatest] != last-keptLatest+1 {
		t.Fatalf("kept %v", all)
	}
	for i := range all[1:] {
		if all[i+1]-all[i] > last/10 {
			t.Errorf("there is a wide gap after %d in %v", all[i], all)
		}
	}
	for name, text := range others {
		d.holds(t, name, text)
	}
}

// FuzzRewindMetrics holds that a rewound file is whole lines, so that a record can be appended, and stays as it is.
func FuzzRewindMetrics(f *testing.F) {
	f.Add("\ufeff{\"steps\":1}\r\n\r\nnote\n{\"steps\":3}\n{\"ste")
	f.Fuzz(func(t *testing.T, text string) {
		d := open(t, map[string]string{metrics.FileName: "\ufeff\n" + text})
		size, err := d.RewindMetrics(2)
		succeed(t, err)
		kept, err := os.ReadFile(d.file(metrics.FileName))
		succeed(t, err)
		if int64(len(kept)) != size || size > 0 && kept[size-1] != '\n' {
			t.Fatalf("%q is said to have %d bytes", kept, size)
		}
		succeed(t, os.WriteFile(d.file(metrics.FileName), append([]byte("\ufeff\n"), kept...), 0o666))
		_, err = d.RewindMetrics(2)
		succeed(t, err)
		d.holds(t, metrics.FileName, string(kept))
	})
}
