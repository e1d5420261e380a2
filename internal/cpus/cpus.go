// Package cpus says how many cores this process may keep busy.
package cpus

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Available is the default number of workers. It is GOMAXPROCS, lowered to the whole cores in a container's CPU
// limit: Go rounds that limit up, and to at least 2, and a bot that is throttled in mid-turn loses on time.
// The GOMAXPROCS environment variable overrides the limit, as it does for Go.
func Available() int {
	procs := runtime.GOMAXPROCS(0)
	if n, err := strconv.Atoi(os.Getenv("GOMAXPROCS")); err == nil && n > 0 || runtime.GOOS != "linux" {
		return procs
	}
	return within(procs, os.DirFS("/"))
}

// within lowers procs to the tightest quota of this process's control groups and their parents.
func within(procs int, root fs.FS) int {
	read := func(dir, name string) string {
		data, _ := fs.ReadFile(root, path.Join(dir, name)) // a missing file sets no limit
		return string(data)
	}
	limit := float64(procs)
	for line := range strings.Lines(read("proc/self", "cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		// A container may see its own group at the mount's root, under whatever name, so the walk ends there.
		for group = path.Join("/", group); ; group = path.Dir(group) {
			dir := path.Join("sys/fs/cgroup", controllers, group)
			if controllers == "" { // version 2
				limit = min(limit, cores(read(dir, "cpu.max")))
			} else if slices.Contains(strings.Split(controllers, ","), "cpu") {
				limit = min(limit, cores(read(dir, "cpu.cfs_quota_us")+" "+read(dir, "cpu.cfs_period_us")))
			}
			if group == "/" {
				break
			}
		}
	}
	return max(1, int(limit))
}

// cores reads "QUOTA PERIOD". A quota of "max" or -1 is no limit.
func cores(text string) float64 {
	if words := strings.Fields(text); len(words) == 2 {
		quota, _ := strconv.Atoi(words[0])
		period, _ := strconv.Atoi(words[1])
		if quota > 0 && period > 0 {
			return float64(quota) / float64(period)
		}
	}
	return math.Inf(1)
}
