package rundir

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/broadside/broadside/internal/storage/atomicfile"
)

// ledgerName is the file that tells what the trainer wrote from what a user has put in its place. A line has a
// file's name and the checksums of its last two contents, since a crash may come between the ledger and the file.
const ledgerName = ".written"

func checksum(data []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data)) }

// ledger returns the checksums that are recorded for a file, and the lines about the others.
func (d *Dir) ledger(name string) (sums []string, others string) {
	text, _ := os.ReadFile(d.file(ledgerName)) // release 1 kept none
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == name {
			sums = words[1:]
		} else if len(words) > 1 {
			others += strings.Join(words, " ") + "\n"
		}
	}
	return sums, others
}

// wrote reports whether the trainer wrote these contents. A file that the ledger lacks is known by how it starts.
func (d *Dir) wrote(name string, data []byte, start string) bool {
	if sums, _ := d.ledger(name); sums != nil {
		return slices.Contains(sums, checksum(data))
	}
	return bytes.HasPrefix(data, []byte(start))
}

// replace writes a file, and sets aside what was there unless the trainer wrote that too.
func (d *Dir) replace(name string, data []byte, start string) error {
	if err := d.Check(); err != nil {
		return err
	}
	old, err := os.ReadFile(d.file(name))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	} else if err == nil && len(old) > 0 && !d.wrote(name, old, start) {
		err = d.setAside(name)
		old = nil
	}
	if err != nil {
		return err
	}
	_, others := d.ledger(name)
	ledger := fmt.Appendf([]byte(others), "%s %s %s\n", name, checksum(old), checksum(data))
	if err := atomicfile.Write(d.file(ledgerName), ledger); err != nil {
		return err
	}
	return atomicfile.Write(d.file(name), data)
}

func (d *Dir) setAside(name string) error {
	kept, err := atomicfile.SetAside(d.file(name))
	if err == nil {
		d.logf("%s is not as the trainer wrote it, so it is kept as %s", d.file(name), filepath.Base(kept))
	}
	return err
}
