package selfplay

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
	"github.com/broadside/broadside/models"
)

// stubborn returns a student's batch from a teacher that has one favourite action, and values everything at 0.25.
func stubborn(t *testing.T, spec env.Spec, student, teacher, favourite int) (*Batch, Config) {
	config, policy := untrained(spec, spec.FeatureSets[student].Name, 32, 8, 400)
	config.TeacherSet = spec.FeatureSets[teacher]
	config.Teacher = models.New(spec, config.TeacherSet, 32, 8, 1)
	clear(config.Teacher.Weights)
	bias := models.Layers(config.Teacher.Shape, config.Teacher.Weights)[models.Output].Bias
	bias[favourite], bias[len(bias)-1] = 20, 0.25
	b := collect(t, newActor(config, 2), policy)
	if slices.Min(b.Returns) != 0.25 || slices.Max(b.Returns) != 0.25 {
		t.Errorf("the values are %v", b.Returns)
	}
	return b, config
}

func TestATeacherOfAnotherSetLabelsActionsByName(t *testing.T) {
	b, config := stubborn(t, toys.Stones(), 1, 0, 100) // take-101
	targets := b.Targets
	for i := range b.Steps() {
		legal := b.Choices(&config.Shape, i)
		if targets[min(legal-1, 1)] < 0.99 {
			t.Fatalf("decision %d has the targets %v", i, targets[:legal])
		}
		targets = targets[legal:]
	}
}

// One of Swarm's sets has errands that last, and the other has independent decisions.
func TestATeacherWhoseDecisionsAreOthersLabelsByItsAnswer(t *testing.T) {
	for sets := range 4 {
		b, _ := stubborn(t, toys.Swarm(), sets/2, sets%2, 2)
		for i, targets := range slices.Collect(slices.Chunk(b.Targets, toys.Colours)) {
			if targets[2] < 0.99 || b.Action(i) != 2 {
				t.Fatalf("from set %d to set %d, decision %d has the targets %v", sets%2, sets/2, i, targets)
			}
		}
	}
}
