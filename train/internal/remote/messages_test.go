package remote

import (
	"reflect"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/selfplay"
)

// messageFixtures are messages in their present versions, in testdata.
var messageFixtures = []struct {
	file   string
	format frame.Format
	want   any
}{
	{"order-1.bin", OrderFormat, &Order{Setup: "s", Weights: "w", Updates: 3, Shares: []float32{0.25}, Seed: 1 << 63}},
	{"weights-1.bin", WeightsFormat, &Weights{[]float32{0.5, -1}}},
	{"experience-1.bin", ExperienceFormat, &Experience{FeatureSet: "set-1", Batch: &selfplay.Batch{
		FeatureStarts: []int32{0, 1}, Features: []uint16{4}, Legal: []uint64{3}, Actions: []uint8{1}, Probabilities: []float32{0.5},
		TeamStarts: []int32{0, 1}, Advantages: []float32{0.25}, Returns: []float32{1},
		Updates: 3, Outcomes: []selfplay.Outcome{{Opponent: "rule@0", Result: -1, Turns: 9}},
	}}},
}

func TestMessagesKeepTheirFields(t *testing.T) {
	for _, f := range messageFixtures {
		got := reflect.New(reflect.TypeOf(f.want).Elem()).Interface()
		if err := f.format.ReadFile("testdata/"+f.file, got); err != nil || !reflect.DeepEqual(got, f.want) {
			t.Errorf("%s: got %+v (error %v), want %+v", f.file, got, err, f.want)
		}
	}
}
