package imitate

import (
	"slices"

	"github.com/broadside/broadside/models/nn"
	"github.com/broadside/broadside/train/metrics"
)

// mostTested bounds the decisions in one measurement, and so its time.
const mostTested = 100_000

// Accuracy is the share of the stored decisions in which a network's likeliest action is a right one.
// The decisions of one game are alike, so the interval takes the games as its sample.
func (s *Store) Accuracy(net *nn.Network) (metrics.Score, error) {
	evaluator, reader := net.NewEvaluator(), s.NewReader()
	var games []struct{ right, all float64 }
	var right, all float64
	for block := 0; block < s.Blocks && all < mostTested; block++ {
		err := reader.Read(block, func(e Example, startsGame bool) {
			if startsGame {
				games = append(games, struct{ right, all float64 }{})
			}
			game := &games[len(games)-1]
			for _, d := range e.Decisions {
				evaluator.Run(&d.Observation)
				game.all, all = game.all+1, all+1
				if slices.Contains(d.Right, int32(d.Index(evaluator.Best()))) {
					game.right, right = game.right+1, right+1
				}
			}
		})
		if err != nil {
			return metrics.Score{}, err
		}
	}
	if all == 0 {
		return metrics.Score{}, nil
	}
	// Wilson's interval, for as many independent decisions as would vary as much as these games do.
	share, n := right/all, float64(len(games))
	var squares float64
	for _, game := range games {
		surplus := game.right - share*game.all
		squares += surplus * surplus
	}
	independent := n
	if n > 1 && squares > 0 {
		independent = min(max(share*(1-share)/(squares/all/all*n/(n-1)), n), all)
	}
	low, high := metrics.Score{Score: share, Games: int(independent)}.Interval()
	return metrics.Score{Score: share, Games: len(games), Low: low, High: high}, nil
}
