package caribbean

import (
	"slices"
	"testing"

	"github.com/broadside/broadside/env/hex"
)

func forecastOf(s State) forecast {
	var v survey
	v.take(&s)
	v.forecast.make(&s, &v)
	return v.forecast
}

func TestAForecastGivesEachBarrelToTheFirstShipThere(t *testing.T) {
	s := alone(3, Ship{Centre: hex.At(3, 10), Speed: 2, Rum: 40})
	s.Ships[FleetSize] = Ship{Centre: hex.At(20, 10), Heading: 3, Speed: 2, Rum: 95, Afloat: true}
	s.AddBarrel(Barrel{hex.At(17, 10), 20}) // the enemy's on the first turn, when it has room for only 6
	s.AddBarrel(Barrel{hex.At(9, 10), 12})
	s.AddBarrel(Barrel{hex.At(6, 10), 10})
	want := forecast{made: true, lasts: [2]int{62, 101}, lastDrink: [2]int{3, 1}, first: [Slots]int{2, -1, -1, 0, -1, -1}}
	if got := forecastOf(s); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	s.AddBall(Ball{Cell: hex.At(9, 10), Turns: 2})
	want.lasts[0], want.lastDrink[0] = 50, 1
	if got := forecastOf(s); got != want {
		t.Errorf("with the middle barrel shelled, got %+v, want %+v", got, want)
	}
}

func TestAForecastFavoursNeitherSide(t *testing.T) {
	races := 0
	eachBrawlTurn(t, 60, func(s State, _ *game) {
		if s.barrelCount == 0 || s.barrelCount > forecastBarrels {
			return
		}
		races++
		want := forecastOf(s)
		slices.Reverse(want.lasts[:])
		slices.Reverse(want.lastDrink[:])
		want.first = [Slots]int(slices.Concat(want.first[FleetSize:], want.first[:FleetSize]))
		if got := forecastOf(s.as(1)); got != want {
			t.Fatalf("with the fleets swapped, got %+v, want %+v", got, want)
		}
	})
	if races < 100 {
		t.Errorf("only %d positions had a race", races)
	}
}

// A model of caribbean/2 plays as before when it is carried over only because of this.
func TestTheThirdSetOnlyAddsToTheSecond(t *testing.T) {
	second, third := spec.FeatureSets[0], spec.FeatureSets[2]
	if !slices.Equal(second.FeatureNames, third.FeatureNames[:second.Features]) {
		t.Fatal("the sets number their shared features differently")
	}
	eachCrowdedTurn(30, func(s State, _ Orders, _ State) {
		for slot, ship := range s.Ships {
			if !ship.Afloat {
				continue
			}
			old, now := observe(new(Encoder2), s, slot), observe(new(Encoder3), s, slot)
			shared := slices.DeleteFunc(now.Features, func(f uint16) bool { return int(f) >= second.Features })
			if !slices.Equal(shared, old.Features) || !slices.Equal(now.Actions, old.Actions) {
				t.Fatalf("ship %d sees %v, and %v in the second set", slot, shared, old.Features)
			}
		}
	})
}
