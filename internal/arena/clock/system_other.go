//go:build !windows

package clock

import "time"

var origin = time.Now()

func systemTime() time.Duration { return time.Since(origin) }
