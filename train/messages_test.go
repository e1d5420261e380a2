package train

import (
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/train/internal/remote"
)

// FuzzWorkerMessages puts a body, in a sound frame, in the place of each message of one exchange.
// Neither side may panic, and the learner takes only what is safe to learn from.
func FuzzWorkerMessages(f *testing.F) {
	job := tinyJob(f, shadows.Spec(), 1)
	o, attachments := firstOrder(f, job)
	formats := [...]frame.Format{remote.OrderFormat, setupFormat, remote.WeightsFormat, remote.ExperienceFormat}
	sound := [len(formats)][]byte{must(remote.OrderFormat.Marshal(o)), attachments[o.Setup], attachments[o.Weights]}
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
		if batch, err := job.decoder().Decode(messages[3], 0, nil); err == nil &&
			(batch.Check(job.set) != nil || batch.Steps() == 0) {
			t.Errorf("the learner took %+v", batch)
		}
	})
}
