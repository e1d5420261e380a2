package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Rating is a player's Elo relative to the average player, give or take a 95% margin.
type Rating struct{ Elo, Margin float64 }

// Ratings fits the Bradley-Terry model to results[i][j], the tally of player i
// against player j. Each player is also given one won and one lost pair, spread
// over its rivals, which keeps an unbeaten player's rating finite. Margins come
// from how far the pairs scatter around the fit (the sandwich estimate).
func Ratings(results [][]Tally) []Rating {
	n := len(results)
	ratings := make([]Rating, n)
	if n < 2 {
		return ratings
	}
	strength := mat.NewVecDense(n, nil) // in log-odds
	var inverse, covariance mat.Dense
	for range 200 {
		gradient, curvature, scatter := linearise(results, strength)
		_ = inverse.Inverse(curvature) // positive definite, so this can only warn of rounding
		var step mat.VecDense
		step.MulVec(&inverse, gradient)
		size := step.Norm(math.Inf(1))
		covariance.Product(&inverse, scatter, &inverse)
		if size < 1e-9 {
			break
		}
		strength.AddScaledVec(strength, min(1, 1/size), &step) // Newton's method overshoots from afar
	}
	for i := range ratings {
		ratings[i] = Rating{eloPerLogit * strength.AtVec(i), z * eloPerLogit * math.Sqrt(max(0, covariance.At(i, i)))}
	}
	return ratings
}

// linearise returns the log-likelihood's gradient, its negated Hessian and the gradient's variance.
func linearise(results [][]Tally, strength *mat.VecDense) (gradient *mat.VecDense, curvature, scatter *mat.Dense) {
	n := len(results)
	gradient, curvature, scatter = mat.NewVecDense(n, nil), mat.NewDense(n, n, nil), mat.NewDense(n, n, nil)
	link := func(m *mat.Dense, i, j int, weight float64) {
		m.Set(i, i, m.At(i, i)+weight)
		m.Set(i, j, m.At(i, j)-weight)
	}
	for i, row := range results {
		for j, tally := range row {
			// Only differences are observed. A constant in every cell holds the mean at 0.
			curvature.Set(i, j, curvature.At(i, j)+1)
			if i == j {
				continue
			}
			pairs := tally.padded(1 / float64(n-1))
			p := Expected(eloPerLogit * (strength.AtVec(i) - strength.AtVec(j)))
			gradient.SetVec(i, gradient.AtVec(i)+pairs.size()*(pairs.mean()-p))
			link(curvature, i, j, pairs.size()*p*(1-p))
			link(scatter, i, j, pairs.squaredError(p))
		}
	}
	return gradient, curvature, scatter
}
