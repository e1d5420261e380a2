package toys_test

import (
	"testing"

	"github.com/broadside/broadside/env/envtest"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func TestConformance(t *testing.T) {
	for _, spec := range toys.All() {
		t.Run(spec.Name, func(t *testing.T) { envtest.Run(t, spec) })
	}
}

func FuzzSwarm(f *testing.F)  { envtest.FuzzSeat(f, toys.Swarm()) }
func FuzzMarket(f *testing.F) { envtest.FuzzSeat(f, toys.Market()) }
