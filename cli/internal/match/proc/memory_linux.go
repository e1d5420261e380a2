package proc

import (
	"fmt"
	"os"
	"strings"
)

// PeakMemory is the most resident memory, in bytes, that the running command has
// had, or 0 if unknown. The figure from wait4 will not do: it starts at the parent's.
func (g *Group) PeakMemory() int64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", g.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return 0
	}
	return kilobytes << 10
}
