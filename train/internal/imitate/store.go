package imitate

import (
	"encoding/binary"
	"errors"
	"math"
	"os"

	"github.com/broadside/broadside/env"
)

// Store keeps examples in a scratch file, so that memory does not grow with them. The file is blocks of one
// size, which lets a reader pick one at random with no index. A block holds whole examples, and then zeros.
//
// An example is 16-bit words: its number of decisions, 1 if it starts a game, and its return (two words); then
// each decision's three lists, each after its length (two words).
type Store struct {
	file      *os.File
	unlinked  bool
	blockSize int
	open      []byte // the block that is being filled

	Blocks, Games, Decisions int
}

// smallestBlock holds some tens of decisions, so that a batch draws on many games.
const smallestBlock = 8 << 10

// NewStore makes an empty store at a path.
func NewStore(path string, spec env.Spec) (*Store, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	largest := 8 + spec.Units*(12+2*spec.MaxActive+4*len(spec.Actions))
	// Where an open file can be removed, even a kill leaves nothing behind.
	return &Store{file: file, unlinked: os.Remove(path) == nil, blockSize: max(smallestBlock, largest)}, nil
}

// Close removes the file.
func (s *Store) Close() {
	if _ = s.file.Close(); !s.unlinked {
		_ = os.Remove(s.file.Name()) // the next start empties it
	}
}

// Add stores one game's examples.
func (s *Store) Add(examples []Example) error {
	var data []byte
	for i, e := range examples {
		data = appendExample(data[:0], e, i == 0)
		if len(data) > s.blockSize {
			return errors.New("an observation has more features than MaxActive allows")
		}
		if len(s.open)+len(data) > s.blockSize {
			if err := s.Flush(); err != nil {
				return err
			}
		}
		s.open, s.Decisions = append(s.open, data...), s.Decisions+len(e.Decisions)
	}
	s.Games++
	return nil
}

// Flush makes all that has been added readable.
func (s *Store) Flush() error {
	if len(s.open) == 0 {
		return nil
	}
	_, err := s.file.Write(append(s.open, make([]byte, s.blockSize-len(s.open))...))
	s.open, s.Blocks = s.open[:0], s.Blocks+1
	return err
}

var order = binary.LittleEndian

func appendExample(data []byte, e Example, startsGame bool) []byte {
	var starts uint16
	if startsGame {
		starts = 1
	}
	data = order.AppendUint16(order.AppendUint16(data, uint16(len(e.Decisions))), starts)
	data = order.AppendUint32(data, math.Float32bits(e.Return))
	for _, d := range e.Decisions {
		for _, list := range [...][]uint16{d.Features, d.Legal, d.Right} {
			data = order.AppendUint32(data, uint32(len(list)))
			for _, word := range list {
				data = order.AppendUint16(data, word)
			}
		}
	}
	return data
}

// Reader reads a Store's blocks for one goroutine.
type Reader struct {
	store     *Store
	data      []byte
	words     []uint16
	decisions [env.MaxUnits]Decision
}

// NewReader returns a reader.
func (s *Store) NewReader() *Reader {
	return &Reader{store: s, data: make([]byte, s.blockSize), words: make([]uint16, s.blockSize/2)}
}

// Read shows visit each example of a block, which is valid only during the call.
func (r *Reader) Read(block int, visit func(e Example, startsGame bool)) error {
	if _, err := r.store.file.ReadAt(r.data, int64(block)*int64(len(r.data))); err != nil {
		return err
	}
	words := r.words
	for i := range words {
		words[i] = order.Uint16(r.data[2*i:])
	}
	long := func() uint32 {
		x := uint32(words[0]) | uint32(words[1])<<16
		words = words[2:]
		return x
	}
	list := func() []uint16 {
		n := long()
		items := words[:n:n]
		words = words[n:]
		return items
	}
	for len(words) > 0 && words[0] > 0 {
		decisions, starts := r.decisions[:words[0]], words[1] == 1
		words = words[2:]
		value := math.Float32frombits(long())
		for i := range decisions {
			decisions[i] = Decision{list(), list(), list()}
		}
		visit(Example{decisions, value}, starts)
	}
	return nil
}
