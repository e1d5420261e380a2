package meanmax

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
)

func FuzzSeat(f *testing.F) { envtest.FuzzSeat(f, Spec()) }
