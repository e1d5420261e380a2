package cluster

import (
	"errors"
	"fmt"
	"strings"

	"github.com/broadside/broadside/internal/storage/frame"
)

var (
	offerFormat    = frame.Format{Name: "job offer", Magic: "BSJO", Version: 1, MaxSize: 1 << 18, MaxValues: 1 << 11}
	presenceFormat = frame.Format{Name: "worker's presence", Magic: "BSJP", Version: 1, MaxSize: 1 << 12, MaxValues: 1 << 6}
	taskFormat     = frame.Format{Name: "task", Magic: "BSJT", Version: 1, MaxSize: 1 << 16, MaxValues: 1 << 6}
	partFormat     = frame.Format{Name: "answer", Magic: "BSJA", Version: 1, MaxSize: maxPartFrame, MaxValues: 1 << 6}
)

const (
	maxPart       = 512 << 10
	partOverhead  = 1 << 10
	maxPartFrame  = maxPart + partOverhead
	maxAnswer     = 32 << 20
	maxAttachment = 128 << 20
	maxRefused    = 256

	// MaxCores is the most that one worker may have.
	MaxCores = 1024
)

// Job says what a host wants done, so that a worker can tell whether it is able to.
type Job struct {
	Name       string `msgpack:"name"` // for people, and need not be unique
	Kind       string `msgpack:"kind"`
	Game       string `msgpack:"game"`
	Rules      int    `msgpack:"rules"`
	FeatureSet string `msgpack:"feature_set"`
	Release    string `msgpack:"release"`
}

// offer is a host's sign of life, sent to all workers.
type offer struct {
	ID      jobID             `msgpack:"id"`
	Job     Job               `msgpack:"job"`
	Refused map[uint64]string `msgpack:"refused"` // why, by worker
	Over    bool              `msgpack:"over"`
}

// presence is a worker's reply to each offer.
type presence struct {
	Worker  uint64 `msgpack:"worker"`
	Name    string `msgpack:"name"`
	Release string `msgpack:"release"`
	Cores   int    `msgpack:"cores"` // 0 when it leaves
	Refusal string `msgpack:"refusal"`
}

type task struct {
	Number      uint64   `msgpack:"number"`
	Order       []byte   `msgpack:"order"`
	Attachments []string `msgpack:"attachments"`
}

// part is a piece of an answer, which may be larger than a server lets a message be.
type part struct {
	Task   uint64 `msgpack:"task"`
	Worker uint64 `msgpack:"worker"`
	Answer uint64 `msgpack:"answer"` // tells apart two answers to one task
	Offset int    `msgpack:"offset"`
	Size   int    `msgpack:"size"` // of the whole answer
	Data   []byte `msgpack:"data"`
}

func decodePart(data []byte) (p part, err error) {
	err = partFormat.Unmarshal(data, &p)
	if err == nil && (p.Size < 0 || p.Size > maxAnswer || p.Offset < 0 || p.Offset > p.Size-len(p.Data)) {
		err = errors.New("a part of an answer lies outside it")
	}
	return p, err
}

// jobID is drawn afresh by each host, so nothing sent to one that died can reach its successor.
type jobID uint64

const (
	offerSubject = "broadside.offers"
	consumerName = "broadside"
	namePrefix   = "BROADSIDE_"
)

func (id jobID) subject(kind string) string {
	return fmt.Sprintf("broadside.%016x.%s", uint64(id), kind)
}
func (id jobID) bucket() string    { return fmt.Sprintf("%s%016x", namePrefix, uint64(id)) }
func (id jobID) tasks() string     { return id.bucket() + "_TASKS" }
func (id jobID) answers() string   { return id.bucket() + "_ANSWERS" }
func (id jobID) objects() string   { return "OBJ_" + id.bucket() }
func (id jobID) streams() []string { return []string{id.tasks(), id.answers(), id.objects()} }

// jobOf returns the job that a stream's name suggests.
func jobOf(stream string) (id jobID, ok bool) {
	_, err := fmt.Sscanf(strings.TrimPrefix(stream, "OBJ_"), namePrefix+"%16x", &id)
	return id, err == nil
}
