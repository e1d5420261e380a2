package stats

// MaxSeats is the most players in a game whose scores are exact.
const MaxSeats = 4

// Place is how one player finished a game: how many of the others ranked above it, level with it and below it.
type Place struct{ Above, Level, Below int }

// Places places each player of a game. The lower rank is the better, and equal ranks tie.
func Places(ranks []int) []Place {
	places := make([]Place, len(ranks))
	for player, rank := range ranks {
		for other, otherRank := range ranks {
			switch {
			case otherRank < rank:
				places[player].Above++
			case otherRank > rank:
				places[player].Below++
			case other != player:
				places[player].Level++
			}
		}
	}
	return places
}

// Versus is the place for a result of 1, 0 or -1 against one rival. A lone player's rival is the puzzle.
func Versus(result int) Place { return Places([]int{0, result})[0] }

// Others is the number of rivals.
func (p Place) Others() int { return p.Above + p.Level + p.Below }

// Lost reports whether anyone ranked higher.
func (p Place) Lost() bool { return p.Above > 0 }

// Score is the share of the others that the player outranked, with a tie as half.
func (p Place) Score() float64 { return float64(p.points()) / gamePoints }

// Reversed is the game as the rivals see it, taken as one side.
func (p Place) Reversed() Place { return Place{Above: p.Below, Level: p.Level, Below: p.Above} }

// gamePoints is what a win is worth. It makes a tie with one of up to three rivals a whole number.
const gamePoints = 12

func (p Place) points() int { return gamePoints * (2*p.Below + p.Level) / (2 * p.Others()) }
