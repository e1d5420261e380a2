package imitate

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"

	"github.com/broadside/broadside/env"
)

// Store keeps examples in a scratch file, so that memory does not grow with them. The file is blocks of one
// size, which lets a reader pick one at random with no index. A block holds whole examples, and then zeros.
//
// An example is 16-bit words: its number of decisions, 1 if it starts a game, and its return (two words); then
// each decision: its facts, its legal actions, each candidate's facts, and the places of its right actions.
// Facts are a list of features and then the values. A list comes after its length. All but features take two words.
type Store struct {
	file      *os.File
	unlinked  bool
	set       env.FeatureSet
	blockSize int
	open      []byte // the block that is being filled

	Blocks, Games, Decisions int
}

// smallestBlock holds some tens of decisions, so that a batch draws on many games.
const smallestBlock = 8 << 10

// NewStore makes an empty store at a path.
func NewStore(path string, set env.FeatureSet) (*Store, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	factsSize := func(in env.Inputs) int { return 4 + 2*in.MaxActive + 4*in.Values }
	largest := 8 + max(set.Units, 1)*(8+factsSize(set.Inputs)+8*set.Width()+set.MaxCandidates*factsSize(set.Candidate))
	// Where an open file can be removed, even a kill leaves nothing behind.
	return &Store{file: file, unlinked: os.Remove(path) == nil, set: set, blockSize: max(smallestBlock, largest)}, nil
}

// Close removes the file.
func (s *Store) Close() {
	_ = s.file.Close()
	if !s.unlinked {
		_ = os.Remove(s.file.Name()) // the next start empties it
	}
}

// Add stores one game's examples.
func (s *Store) Add(examples []Example) error {
	var data []byte
	for i, e := range examples {
		data = appendExample(data[:0], e, i == 0)
		if len(data) > s.blockSize {
			return fmt.Errorf("an observation has more features or candidates than %s declares", s.set.Name)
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
		data = appendNumbers(appendFacts(data, d.Facts), d.Actions)
		for _, facts := range d.Candidates {
			data = appendFacts(data, facts)
		}
		data = appendNumbers(data, d.Right)
	}
	return data
}

func appendFacts(data []byte, facts env.Facts) []byte {
	data = order.AppendUint32(data, uint32(len(facts.Features)))
	for _, feature := range facts.Features {
		data = order.AppendUint16(data, feature)
	}
	for _, value := range facts.Values {
		data = order.AppendUint32(data, math.Float32bits(value))
	}
	return data
}

func appendNumbers(data []byte, numbers []int32) []byte {
	data = order.AppendUint32(data, uint32(len(numbers)))
	for _, n := range numbers {
		data = order.AppendUint32(data, uint32(n))
	}
	return data
}

// Reader reads a Store's blocks for one goroutine.
type Reader struct {
	store     *Store
	data      []byte
	rest      []byte // of data
	decisions []Decision
}

// NewReader returns a reader.
func (s *Store) NewReader() *Reader {
	return &Reader{store: s, data: make([]byte, s.blockSize), decisions: make([]Decision, max(s.set.Units, 1))}
}

// Read shows visit each example of a block, which is valid only during the call.
func (r *Reader) Read(block int, visit func(e Example, startsGame bool)) error {
	if _, err := r.store.file.ReadAt(r.data, int64(block)*int64(len(r.data))); err != nil {
		return err
	}
	set := &r.store.set
	for r.rest = r.data; len(r.rest) > 0 && order.Uint16(r.rest) > 0; {
		decisions := r.decisions[:r.word()]
		starts, value := r.word() == 1, math.Float32frombits(r.long())
		for i := range decisions {
			d := &decisions[i]
			d.Clear(set.Values, set.Candidate.Values)
			r.readFacts(&d.Facts)
			d.Right = r.numbers(d.Right[:0]) // it holds the legal actions for the moment
			for _, action := range d.Right {
				if set.MaxCandidates > 0 {
					r.readFacts(d.Offer(int(action)))
				} else {
					d.Allow(int(action))
				}
			}
			d.Right = r.numbers(d.Right[:0])
		}
		visit(Example{decisions, value}, starts)
	}
	return nil
}

func (r *Reader) word() uint16 {
	word := order.Uint16(r.rest)
	r.rest = r.rest[2:]
	return word
}

func (r *Reader) long() uint32 { return uint32(r.word()) | uint32(r.word())<<16 }

func (r *Reader) numbers(dst []int32) []int32 {
	for range r.long() {
		dst = append(dst, int32(r.long()))
	}
	return dst
}

func (r *Reader) readFacts(facts *env.Facts) {
	for range r.long() {
		facts.Features = append(facts.Features, r.word())
	}
	for i := range facts.Values {
		facts.Values[i] = math.Float32frombits(r.long())
	}
}
