package caribbeanrecords

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// keyframe is a whole position of Coders of the Caribbean, as CodinGame recorded it.
type keyframe struct {
	fleets                [2][]entity // the ships afloat
	balls, mines, barrels []entity
}

// entity is a line of a keyframe, whose numbers start "id y x".
type entity struct {
	id, x, y int
	rest     []int
}

// Where things are in an entity's rest.
const (
	shipHeading, shipRum, shipSpeed, shipNumbers = 0, 1, 2, 3
	ballTurns, ballShip, ballNumbers             = 3, 4, 5
	barrelRum, barrelNumbers                     = 0, 1
)

// viewReader takes the lines of a keyframe one by one. After an error it returns zeros.
type viewReader struct {
	rest string
	err  error
}

// numbers reads the first count words of the next line.
func (v *viewReader) numbers(count int) []int {
	numbers := make([]int, count)
	if v.err == nil && v.rest == "" {
		v.err = errors.New("its view is cut short")
	}
	if v.err != nil {
		return numbers
	}
	line, rest, _ := strings.Cut(v.rest, "\n")
	v.rest = rest
	words := strings.SplitN(strings.TrimSpace(line), " ", count+1)
	for i := range numbers {
		var err error
		if i < len(words) {
			numbers[i], err = strconv.Atoi(words[i])
		}
		if i >= len(words) || err != nil {
			v.err = fmt.Errorf("its view has the line %.60q, which should start with %d numbers", line, count)
		}
	}
	return numbers
}

func (v *viewReader) entities(count, extra int) (all []entity) {
	if count < 0 || count > hex.Width*hex.Height {
		v.err = fmt.Errorf("its view has a list of %d things", count)
	}
	for ; count > 0 && v.err == nil; count-- {
		n := v.numbers(3 + extra)
		if v.err == nil && !hex.Inside(n[2], n[1]) {
			v.err = fmt.Errorf("its view puts entity %d off the board", n[0])
		}
		all = append(all, entity{id: n[0], y: n[1], x: n[2], rest: n[3:]})
	}
	return all
}

// parseKeyframe reads the lines of a view that follow its heading.
func parseKeyframe(view string, ships int) (keyframe, error) {
	v := viewReader{rest: view}
	var k keyframe
	for player := range k.fleets {
		v.numbers(1)
		fleet := v.entities(ships, shipNumbers)
		k.fleets[player] = slices.DeleteFunc(fleet, func(ship entity) bool { return ship.rest[shipRum] <= 0 })
	}
	k.balls = v.entities(v.numbers(1)[0], ballNumbers)
	k.mines = v.entities(v.numbers(1)[0], 0)
	k.barrels = v.entities(v.numbers(1)[0], barrelNumbers)
	return k, v.err
}

func (e entity) cell() hex.Cell { return hex.At(e.x, e.y) }

// inputs returns what each player read. It comes from the keyframe alone, so
// that it is evidence against which the rules can be checked.
func (k *keyframe) inputs() []string {
	inputs := make([]string, len(k.fleets))
	for player, own := range k.fleets {
		var listed []string
		list := func(kind string, e entity, a, b, c, d int) {
			listed = append(listed, fmt.Sprintln(e.id, kind, e.x, e.y, a, b, c, d))
		}
		for i, fleet := range [][]entity{own, k.fleets[1-player]} {
			for _, ship := range fleet {
				list("SHIP", ship, ship.rest[shipHeading], ship.rest[shipSpeed], ship.rest[shipRum], 1-i)
			}
		}
		for _, mine := range k.mines {
			sees := func(ship entity) bool { return hex.Distance(ship.cell(), mine.cell()) <= caribbean.SightRange }
			if slices.ContainsFunc(own, sees) {
				list("MINE", mine, 0, 0, 0, 0)
			}
		}
		for _, ball := range k.balls {
			list("CANNONBALL", ball, ball.rest[ballShip], ball.rest[ballTurns], 0, 0)
		}
		for _, barrel := range k.barrels {
			list("BARREL", barrel, barrel.rest[barrelRum], 0, 0, 0)
		}
		inputs[player] = fmt.Sprintf("%d\n%d\n%s", len(own), len(listed), strings.Join(listed, ""))
	}
	return inputs
}

// unseenDifference compares the mines, which are all that the inputs may leave out.
func (k *keyframe) unseenDifference(game env.Game) string {
	played := game.State().(*caribbean.Match).Mines
	var recorded hex.Set
	for _, mine := range k.mines {
		recorded.Add(mine.cell())
	}
	for i := range hex.Width * hex.Height {
		x, y := i%hex.Width, i/hex.Width
		switch c := hex.At(x, y); {
		case recorded.Has(c) && !played.Has(c):
			return fmt.Sprintf("a mine is recorded at %d %d, and the rules give none", x, y)
		case played.Has(c) && !recorded.Has(c):
			return fmt.Sprintf("no mine is recorded at %d %d, and the rules give one", x, y)
		}
	}
	return ""
}
