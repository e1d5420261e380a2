package meanmax

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
)

func TestConformance(t *testing.T) { envtest.Run(t, Spec()) }

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, Spec()) }
