package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
)

// What Windows answers to a rename while a reader, an indexer or a virus scanner has either file open.
const (
	errAccessDenied     = syscall.Errno(5)
	errSharingViolation = syscall.Errno(32)
)

const patience = 5 * time.Second

func rename(from, to string) error {
	if runtime.GOOS != "windows" {
		return os.Rename(from, to)
	}
	return outwaitReaders(func() error { return os.Rename(from, to) })
}

// outwaitReaders repeats a Windows rename for as long as an open file may be what stops it.
func outwaitReaders(rename func() error) error {
	start := time.Now()
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := rename()
		errno, _ := errors.AsType[syscall.Errno](err)
		if errno != errAccessDenied && errno != errSharingViolation {
			return err
		}
		if time.Since(start) > patience {
			return &os.PathError{
				Op: "rename", Err: fmt.Errorf("it is read-only, or another program keeps it open: %w", errno),
			}
		}
		time.Sleep(pause)
	}
}
