package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// ErrForeign means that a file was left alone because it is not of the kind that would have replaced it.
var ErrForeign = errors.New("refusing to replace it: choose another name, or move that file away")

// largestOwn is more than any file that Broadside writes, so a larger one need not be read.
const largestOwn = 1 << 28

// Kind is a kind of file that may replace an earlier one of its kind, and nothing else.
type Kind struct {
	Name      string                // with its article, such as "an exported bot"
	Recognise func(old []byte) bool // given the whole of a file that is not empty
}

// Write is the package's Write, once Check has passed.
func (k Kind) Write(path string, data []byte) error {
	if err := k.Check(path); err != nil {
		return err
	}
	return Write(path, data)
}

// Check returns an ErrForeign if writing to path would destroy a file of another
// kind. An empty file, a device and a pipe have nothing to lose.
func (k Kind) Check(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder: name a file", path)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	case info.Size() <= largestOwn:
		if old, err := os.ReadFile(path); err != nil || k.Recognise(old) {
			return err
		}
	}
	return fmt.Errorf("%s exists and is not %s; %w", path, k.Name, ErrForeign)
}
