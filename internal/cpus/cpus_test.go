package cpus

import (
	"testing"
	"testing/fstest"
)

func TestAContainersLimitLowersTheCount(t *testing.T) {
	for name, c := range map[string]struct {
		groups string
		files  map[string]string
		want   int
	}{
		"no groups":     {"", nil, 8},
		"no limit":      {"0::/\n", map[string]string{"cpu.max": "max 100000\n"}, 8},
		"one CPU":       {"0::/\n", map[string]string{"cpu.max": "100000 100000\n"}, 1},
		"half a CPU":    {"0::/\n", map[string]string{"cpu.max": "50000 100000\n"}, 1},
		"2.5 CPUs":      {"0::/\n", map[string]string{"cpu.max": "250000 100000\n"}, 2},
		"a loose limit": {"0::/\n", map[string]string{"cpu.max": "6400000 100000\n"}, 8},
		"a parent's":    {"0::/a/b\n", map[string]string{"a/cpu.max": "300 100\n", "a/b/cpu.max": "max 100\n"}, 3},
		"version 1": {"5:cpuset:/\n4:cpu,cpuacct:/docker/f00\n", map[string]string{
			"cpu,cpuacct/cpu.cfs_quota_us": "100000\n", "cpu,cpuacct/cpu.cfs_period_us": "100000\n"}, 1},
		"version 1 without a limit": {"4:cpu:/\n", map[string]string{
			"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for file, text := range c.files {
			root["sys/fs/cgroup/"+file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := within(8, root); got != c.want {
			t.Errorf("%s: got %d workers, want %d", name, got, c.want)
		}
	}
}
