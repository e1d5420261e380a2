package heuristic

import (
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
	"github.com/broadside/broadside/env/hex"
)

// selfPlay returns every answer of a game between two agents with the same settings.
func selfPlay(t *testing.T, config Config, seed, league int) (answers []byte) {
	game := caribbean.Spec().NewGame()
	ships := env.Option{Name: caribbean.OptionShips, Value: 1 + seed%caribbean.FleetSize}
	if err := game.Reset(env.Setup{Seed: int64(seed), League: league, Options: []env.Option{ships}}); err != nil {
		t.Fatal(err)
	}
	for players := [...]agents.Agent{New(config), New(config)}; !game.Done(); game.Step() {
		for player, agent := range players {
			agent.Decide(game.Seat(player))
			answers = game.Seat(player).AppendAnswer(answers)
		}
	}
	return answers
}

// Scores against this agent are compared across releases, so its play must not
// change. Give a better bot a new name instead of updating these checksums.
func TestPlayIsPinned(t *testing.T) {
	for _, pin := range []struct {
		league, iters, games int
		sum                  uint32
	}{
		{0, 4, 3, 0x713ef95c},
		{1, 4, 3, 0x44e42078},
		{2, 4, 6, 0xc29a7100},
		{3, 4, 30, 0xc481b22f}, // the yardstick
		{3, 30, 6, 0x71e98dae},
		{3, 100, 3, 0xa767fa2e}, // as deep and wide as at full time
	} {
		config, sum := Defaults(), uint32(0)
		config.Iters = pin.iters
		for seed := range pin.games {
			sum = crc32.Update(sum, crc32.IEEETable, selfPlay(t, config, seed, pin.league))
		}
		if sum != pin.sum {
			t.Errorf("league %d, iters=%d: the answers' checksum is %#08x, want %#08x", pin.league, pin.iters, sum, pin.sum)
		}
	}
}

func TestAnyWeightsGiveLegalAnswers(t *testing.T) {
	rng := env.Rand(1)
	for seed := range 24 {
		config := Config{Budget: agents.Budget{Iters: 1 + rng.Intn(3)}}
		for _, weight := range reflect.ValueOf(&config.Weights).Elem().Fields() {
			if weight.CanFloat() {
				weight.SetFloat([]float64{-1e9, -1, 0, 1, 1e9}[rng.Intn(5)])
			} else {
				weight.SetBool(rng.Intn(2) == 0)
			}
		}
		for line := range strings.Lines(string(selfPlay(t, config, seed, seed%4))) {
			command, err := caribbean.ParseCommand(strings.TrimSpace(line))
			if err != nil || !hex.Inside(command.X, command.Y) {
				t.Fatalf("%+v answered %q", config, line)
			}
		}
	}
}
