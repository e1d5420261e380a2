package train

import (
	"sync"
	"testing"
)

func TestTheLearnerGetsCoresBeforeWaitingActors(t *testing.T) {
	c := &cores{free: 2}
	c.take(2)
	early, late, learner := c.claim(1, false), c.claim(1, false), c.claim(2, true)
	for i, want := range []*sync.WaitGroup{learner, learner, early, late} {
		if c.waiting[0] != want {
			t.Fatalf("core %d goes to the wrong claim", i)
		}
		c.give(1)
	}
	learner.Wait()
	early.Wait()
	late.Wait()
	if c.free != 0 || len(c.waiting) != 0 {
		t.Errorf("%d cores are free, and %d are wanted", c.free, len(c.waiting))
	}
}
