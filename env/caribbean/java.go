package caribbean

import "math"

// javaAtan2 matches Java's atan2 to the last bit for the finite arguments that
// MOVE produces. Go's own differs often enough to change 709 on-board orders.
func javaAtan2(y, x float64) float64 {
	const piError = 1.2246467991473531772e-16 // pi minus its nearest float64
	switch {
	case y == 0 && x >= 0:
		return 0
	case x == 0:
		return math.Copysign(math.Pi/2, y)
	}
	angle := javaAtan(math.Abs(y / x))
	if x < 0 {
		angle = math.Pi - (angle - piError)
	}
	return math.Copysign(angle, y)
}

// javaAtan follows fdlibm's method for x >= 0: move x next to a known angle,
// then sum a series. Products are rounded by float64() so that none is fused.
func javaAtan(x float64) float64 {
	var known, knownError float64
	switch {
	case x < 7.0/16:
		return x - atanShortfall(x)
	case x < 11.0/16:
		known, knownError, x = 4.63647609000806093515e-01, 2.26987774529616870924e-17, (float64(2*x)-1)/(2+x)
	case x < 19.0/16:
		known, knownError, x = 7.85398163397448278999e-01, 3.06161699786838301793e-17, (x-1)/(x+1)
	case x < 39.0/16:
		known, knownError, x = 9.82793723247329054082e-01, 1.39033110312309984516e-17, (x-1.5)/(1+float64(1.5*x))
	default:
		known, knownError, x = 1.57079632679489655800e+00, 6.12323399573676603587e-17, -1/x
	}
	return known - ((atanShortfall(x) - knownError) - x)
}

// atanShortfall is x - atan(x) for small x.
func atanShortfall(x float64) float64 {
	square := x * x
	fourth := square * square
	horner := func(coefficients ...float64) (sum float64) {
		for _, c := range coefficients {
			sum = c + float64(fourth*sum)
		}
		return sum
	}
	plus := horner(1.62858201153657823623e-02, 4.97687799461593236017e-02, 6.66107313738753120669e-02,
		9.09088713343650656196e-02, 1.42857142725034663711e-01, 3.33333333333329318027e-01)
	minus := horner(-3.65315727442169155270e-02, -5.83357013379057348645e-02, -7.69187620504482999495e-02,
		-1.11111104054623557880e-01, -1.99999999998764832476e-01)
	return float64(x * (float64(square*plus) + float64(fourth*minus)))
}
