package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// SetAside renames a file that is in the way, from a.txt to a-original.txt or else
// a-original-2.txt and so on, and returns its new path.
func SetAside(path string) (string, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "-original"
	for free, n := stem+extension, 2; ; free, n = fmt.Sprintf("%s-%d%s", stem, n, extension), n+1 {
		if _, err := os.Lstat(free); err != nil {
			return free, os.Rename(path, free)
		}
	}
}
