package bundle

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// constraint holds for CodinGame's Go, and fails for any Go that builds Broadside.
// A file that is named on the command line is exempt.
const constraint = "//go:build !go1.26\n\n" +
	"// The line above only hides this file from go build ./..., and may be deleted.\n"

// unsealed stands in the heading until the rest of the file is known.
const unsealed = "00000000"

func (b bot) heading() string {
	league := fmt.Sprint("league ", b.league)
	if b.league < 0 { // the seat finds its own
		league = "every league"
	}
	text := fmt.Sprintf("// Broadside's %q bot for %s, %s. MIT licence. CRC %s\n", b.String(), b.Spec.Name, league, unsealed)
	if b.hidden {
		return constraint + text
	}
	return text
}

// headingLine matches every release's heading. Release 1's has no checksum.
var headingLine = regexp.MustCompile(
	`\A\s*(?:(?://.*)?\n){0,4}// Broadside's ".*" bot for .*, (?:league -?\d+|every league)\. MIT licence\.(?: CRC ([0-9a-f]{8}))?`)

// IsExport reports whether a file's text started as an export.
func IsExport(text []byte) bool { return headingLine.Match(plainText(text)) }

// IsEdited reports whether an export's code has been changed since, other than in its white space.
func IsEdited(export []byte) bool {
	export = plainText(export)
	at := headingLine.FindSubmatchIndex(export)
	return at != nil && at[2] >= 0 && string(export[at[2]:at[3]]) != checksum(export[at[3]:])
}

func checksum(code []byte) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(bytes.Join(bytes.Fields(code), nil)))
}

// seal fills in the heading's checksum.
func seal(export []byte) {
	at := headingLine.FindSubmatchIndex(export)
	copy(export[at[2]:], checksum(export[at[3]:]))
}

// joinsAPackage reports whether a file at path would lie among other Go files of a module, whose build it would break.
func joinsAPackage(path string) bool {
	path, err := filepath.Abs(path)
	if err != nil {
		return true
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return filepath.Ext(entry.Name()) == ".go" && entry.Name() != filepath.Base(path)
	}) {
		return false
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return true
		}
	}
	return false
}
