package clock

import (
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter")
	frequency = sync.OnceValue(func() int64 { return query(kernel32.NewProc("QueryPerformanceFrequency")) })
)

// systemTime reads the performance counter, because time.Now may tick only every 15.6 ms: a third of a turn.
func systemTime() time.Duration { return counted(query(counter), frequency()) }

func query(call *windows.LazyProc) (value int64) {
	_, _, _ = call.Call(uintptr(unsafe.Pointer(&value))) // neither call can fail since Windows XP
	return value
}
