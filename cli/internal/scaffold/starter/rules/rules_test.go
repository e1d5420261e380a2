package rules

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
)

// TestConformance checks everything that the trainer, the searches, the gym and the arena rely on.
func TestConformance(t *testing.T) { envtest.Run(t, Spec()) }

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, Spec()) }
