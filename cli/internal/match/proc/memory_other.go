//go:build !linux

package proc

// PeakMemory is 0, for unknown.
func (g *Group) PeakMemory() int64 { return 0 }
