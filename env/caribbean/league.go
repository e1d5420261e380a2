package caribbean

// firstBarrelID is the lowest id that a barrel can have in a league with mines.
// Ids count up, and at least two ships and five mines are created before it.
const firstBarrelID = 7

// guessLeague returns the highest league that the game may be in, given the last
// position, the orders given in it, and the next position with its lowest barrel id.
// No order forfeits in any league, so a player loses little by hoping for the
// most, and its first attempt at speed 2 settles the matter. Leagues 1 and 2
// differ only in the number of ships, so 2 stands for both.
func guessLeague(was *State, orders *[FleetSize]Order, now *State, barrelID int) int8 {
	league := was.League
	if barrelID < firstBarrelID {
		return 0
	}
	for i, ship := range now.Ships {
		if ship.Speed == 2 {
			return 3
		}
		// A collision would have left the ship at speed 0, so only the limit can have held it at 1.
		if league == 3 && i < FleetSize && orders[i].Action == Faster && was.Ships[i].Speed == 1 && ship.Speed == 1 {
			league = 2
		}
	}
	return league
}
