package program

import (
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/broadside/broadside/cli/internal/match/proc"
)

// codeExtensions mark the files that an interpreter is given to run.
var codeExtensions = strings.Fields(
	".py .pyc .js .mjs .cjs .ts .rb .pl .php .lua .sh .jar .java .kts .groovy .clj .dll .exe .go .dart .hs .ml .wasm")

// Watch notices when a command's program, or a file that one of its words names,
// is no longer what it was. It is safe for concurrent use. A nil *Watch sees no change.
type Watch struct {
	mu       sync.Mutex
	files    []*watched
	rewrites int
	settled  bool
}

type watched struct {
	path string
	code bool // if not, it may be a file that the bot writes, such as a log
	info fs.FileInfo
	hash uint64
}

// NewWatch finds a command's program, and notes its files as they are now.
func NewWatch(words []string) (*Watch, error) {
	executable, err := Find(words[0])
	if err != nil {
		return nil, err
	}
	paths := []string{executable}
	for _, word := range words[1:] {
		paths = append(append(paths, word), strings.Fields(word)...) // as in sh -c "./bot fast"
	}
	w := &Watch{}
	for i, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || slices.Contains(paths[:i], path) {
			continue
		}
		file := &watched{path: path, info: info}
		file.code = i == 0 || info.Mode()&0o111 != 0 ||
			slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(path)))
		if file.hash, err = hashFile(path); err != nil {
			return nil, err
		}
		w.files = append(w.files, file)
	}
	return w, nil
}

// Check returns an error if a file has changed or gone. Otherwise it counts the
// times that one was written again with the same contents, as a needless build does.
func (w *Watch) Check() (rewrites int, err error) {
	if w == nil {
		return 0, nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, file := range w.files {
		info, touched := file.look()
		if !touched || !file.code && !w.settled {
			continue
		}
		if info == nil {
			return 0, fmt.Errorf("%s has been deleted or moved since play began", file.path)
		}
		hash, err := hashFile(file.path)
		switch {
		case err != nil:
			return 0, err
		case hash != 0 && hash == file.hash:
			file.info = info
			w.rewrites++
		case file.code:
			return 0, fmt.Errorf("%s has changed since play began, and two builds must not share one name"+
				" (to rebuild during play, give it a copy)", file.path)
		default:
			return 0, fmt.Errorf("%s has changed since play began"+
				" (if the bot writes that file, pass it inside a word, such as --log=FILE)", file.path)
		}
	}
	return w.rewrites, nil
}

// Settle is called when a game ends. Files other than code that have changed by
// the end of the first game are taken for the bot's own output, and not watched.
func (w *Watch) Settle() {
	if w == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.settled {
		w.settled = true
		w.files = slices.DeleteFunc(w.files, func(file *watched) bool {
			_, touched := file.look()
			return touched && !file.code
		})
	}
}

// look returns no information for a file that has gone.
func (f *watched) look() (info fs.FileInfo, touched bool) {
	info, err := os.Stat(f.path)
	if err != nil {
		return nil, true
	}
	return info, !os.SameFile(info, f.info) || info.Size() != f.info.Size() || !info.ModTime().Equal(f.info.ModTime())
}

var hashSeed = maphash.MakeSeed()

// hashFile returns 0 for a file that may not be read, as some programs may only be run.
func hashFile(path string) (uint64, error) {
	file, err := os.Open(path)
	if proc.IsShortage(err) {
		return 0, err
	} else if err != nil {
		return 0, nil
	}
	defer func() { _ = file.Close() }()
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	_, err = io.Copy(&hash, file)
	return hash.Sum64(), err
}
