package train

import (
	"reflect"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/evaluation"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// messageFixtures are messages as version 1 wrote them, in testdata/messages.
var messageFixtures = []struct {
	file   string
	format frame.Format
	want   any
}{
	{"order-1.bin", orderFormat, &order{Setup: "s", Weights: "w", Updates: 3, Shares: []float32{0.25}, Seed: 1 << 63}},
	{"setup-1.bin", setupFormat, &setup{
		FeatureSet: "set-1", Settings: "seed = 1\n", Champion: evaluation.Champion{Weights: []float32{1, 2}, Steps: 5},
		Past: []pastPolicy{{Name: "past-5", Weights: []byte{7}}},
	}},
	{"weights-1.bin", weightsFormat, &playingWeights{[]float32{0.5, -1}}},
	{"experience-1.bin", experienceFormat, &experience{FeatureSet: "set-1", Batch: &selfplay.Batch{
		FeatureStarts: []int32{0, 1}, Features: []uint16{4}, Legal: []uint64{3}, Actions: []uint8{1}, Probabilities: []float32{0.5},
		TeamStarts: []int32{0, 1}, Advantages: []float32{0.25}, Returns: []float32{1},
		Updates: 3, Outcomes: []selfplay.Outcome{{Opponent: "rule@0", Result: -1, Turns: 9}},
	}}},
}

func TestMessagesOfVersion1StillOpen(t *testing.T) {
	for _, f := range messageFixtures {
		got := reflect.New(reflect.TypeOf(f.want).Elem()).Interface()
		if err := f.format.ReadFile("testdata/messages/"+f.file, got); err != nil || !reflect.DeepEqual(got, f.want) {
			t.Errorf("%s: got %+v (error %v), want %+v", f.file, got, err, f.want)
		}
	}
}

// FuzzWorkerMessages puts a body, in a sound frame, in the place of each message of one exchange.
// Neither side may panic, and the learner takes only what is safe to learn from.
func FuzzWorkerMessages(f *testing.F) {
	job := tinyJob(f, shadows.Spec(), 1)
	o, attachments := firstOrder(f, job)
	formats := [...]frame.Format{orderFormat, setupFormat, weightsFormat, experienceFormat}
	sound := [len(formats)][]byte{must(orderFormat.Marshal(o)), attachments[o.Setup], attachments[o.Weights]}
	sound[3] = must((&Worker{Spec: job.Spec}).Play(sound[0], attachments))
	for place, data := range sound {
		f.Add(uint(place), data[frame.HeaderSize:])
	}
	f.Fuzz(func(t *testing.T, place uint, body []byte) {
		place %= uint(len(formats))
		messages := sound
		var err error
		if messages[place], err = formats[place].Marshal(msgpack.RawMessage(body)); err != nil {
			return
		}
		if place < 3 {
			worker := Worker{Spec: job.Spec, Resolve: resolver(testAgent)}
			if messages[3], err = worker.Play(messages[0],
				map[string][]byte{o.Setup: messages[1], o.Weights: messages[2]}); err != nil {
				return
			}
		}
		if batch, err := job.decodeExperience(messages[3], 0, nil); err == nil &&
			(batch.Check(job.Spec) != nil || batch.Steps() == 0) {
			t.Errorf("the learner took %+v", batch)
		}
	})
}
