package bundle

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/cli/internal/games/gamestest"
)

func TestTheRoomAddsUpAndTheWidestNetworkJustFits(t *testing.T) {
	for _, game := range slices.Concat(gamestest.Table[:1], gamestest.Toys[2:3]) {
		build := func(width int) (*Room, *File) {
			recipe := untrained(t, game, "policy", width)
			file, _ := Build(game, 3, recipe)
			room, err := Measure(game, 3, recipe, file)
			if err != nil {
				t.Fatal(err)
			}
			return room, file
		}
		room, file := build(64)
		sum := func(parts []Part) (size int) {
			for _, part := range parts {
				size += part.Size
			}
			return size
		}
		if sum(room.Weights) != file.Weights || sum(room.Code) != file.Size-file.Weights ||
			slices.ContainsFunc(slices.Concat(room.Code, room.Weights), func(p Part) bool { return p.Size <= 0 }) {
			t.Errorf("%s is not made of\n%s", file, room)
		}
		if _, widest := build(room.Widest); widest == nil {
			t.Errorf("%s: a width of %d does not fit", game.Spec.Name, room.Widest)
		}
		if room.Widest < 512 {
			if over, wider := build(room.Widest + 32); wider != nil || over.Widest != room.Widest {
				t.Errorf("%s: %d is not the widest, or a wider network says otherwise:\n%s", game.Spec.Name, room.Widest, over)
			}
		}
	}
}
