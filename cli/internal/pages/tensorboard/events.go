package tensorboard

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/broadside/broadside/train/metrics"
)

// Field numbers from TensorFlow's event.proto and summary.proto.
const (
	eventWallTime    = 1
	eventStep        = 2
	eventFileVersion = 3
	eventSummary     = 5
	eventLogMessage  = 6
	eventSessionLog  = 7
	logMessageText   = 2
	sessionStatus    = 1
	sessionStart     = 1 // a value of sessionStatus
	summaryValue     = 1
	valueTag         = 1
	valueSimple      = 2
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// appendChecked appends data and its checksum, as a TFRecord file stores both lengths and contents.
func appendChecked(dst, data []byte) []byte {
	sum := crc32.Checksum(data, castagnoli)
	return binary.LittleEndian.AppendUint32(append(dst, data...), (sum>>15|sum<<17)+0xa282ead8)
}

func appendBytes(dst []byte, field protowire.Number, data []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(dst, field, protowire.BytesType), data)
}

func appendInt(dst []byte, field protowire.Number, n int64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(dst, field, protowire.VarintType), uint64(n))
}

// appendEvent appends a record that holds an event with one field besides its time and step.
func appendEvent(dst []byte, wallTime float64, step int64, field protowire.Number, content []byte) []byte {
	event := protowire.AppendTag(nil, eventWallTime, protowire.Fixed64Type)
	event = protowire.AppendFixed64(event, math.Float64bits(wallTime))
	event = appendBytes(appendInt(event, eventStep, step), field, content)
	return appendChecked(appendChecked(dst, binary.LittleEndian.AppendUint64(nil, uint64(len(event)))), event)
}

// opening starts a file. It tells a reader to forget what earlier files said.
func opening(wallTime float64) []byte {
	version := appendEvent(nil, wallTime, 0, eventFileVersion, []byte("brain.Event:2"))
	return appendEvent(version, wallTime, 0, eventSessionLog, appendInt(nil, sessionStatus, sessionStart))
}

// summary returns a record's scalars.
func summary(r metrics.Record) (values []byte) {
	add := func(tag string, x float64) {
		value := protowire.AppendTag(appendBytes(nil, valueTag, []byte(tag)), valueSimple, protowire.Fixed32Type)
		values = appendBytes(values, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(x))))
	}
	add("train/policy_loss", r.PolicyLoss)
	add("train/value_loss", r.ValueLoss)
	add("train/entropy", r.Entropy)
	add("train/kl", r.KL)
	add("train/clip_fraction", r.ClipFraction)
	add("train/explained_variance", r.ExplainedVariance)
	add("train/learning_rate", r.LearningRate)
	add("run/steps_per_second", r.StepsPerSecond)
	add("run/updates", float64(r.Updates))
	add("run/games", float64(r.Games))
	add("run/game_turns", r.GameTurns)
	if r.StaleSteps != 0 || r.Lag != 0 {
		add("workers/stale_steps", float64(r.StaleSteps))
		add("workers/lag", r.Lag)
	}
	if r.OutsideSteps != 0 || r.Faults != 0 {
		add("outside/steps", float64(r.OutsideSteps))
		add("outside/faults", float64(r.Faults))
	}
	if r.Stretch != nil {
		add("stretch/gain", r.Stretch.Gain)
		add("stretch/low", r.Stretch.Low)
		add("stretch/high", r.Stretch.High)
	}
	for _, opponent := range slices.Sorted(maps.Keys(r.Scores)) {
		add("score/"+opponent, r.Scores[opponent].Score)
	}
	return values
}
