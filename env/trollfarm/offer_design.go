package trollfarm

// offerSaving asks whether to save for no troll, to go on saving, or to choose a new design.
func (v *view) offerSaving() {
	first := saveNothing
	if v.League == Farming && v.Turn == 0 { // a second troll pays, but no term shows that of one that cannot chop
		first = saveAnew
	}
	for choice := first; choice <= saveAnew; choice++ {
		if choice == saveOn && v.memory.design.Speed == 0 {
			continue
		}
		f := v.obs.Offer(choice)
		savingTime.On(f, choice, v.TurnsLeft())
		savingTeam.On(f, choice, v.Teams[v.player])
		if choice == saveOn {
			total := 0
			for _, good := range paidIn {
				total += most(v.lack[good], 0)
			}
			savingLack.On(f, total/2)
		}
	}
}

// offerLevels offers the levels of one part of a design. Each part is paid for in a good of its own, so
// four short decisions do the work of one among some hundreds of designs.
func (v *view) offerLevels(part int) {
	lowest, highest := [4]int{1, 1, 1, 1}, [4]int{3, 4, 2, 3}
	if v.League < FullGame {
		lowest[3], highest[3] = 0, 0
	} else if v.Teams[v.player] > 1 { // a third troll comes late and costs more, so only a woodcutter can pay
		lowest = [4]int{1, 2, 0, 2}
	}
	design, good := v.memory.design, paidIn[part]
	for n := lowest[part]; n <= highest[part]; n++ {
		*design.parts()[part] = n
		missing := most(v.Price(v.player, design)[good]-v.Stocks[v.player][good]-v.carried[good], 0)
		f := v.obs.Offer(n)
		level.On(f, part, n)
		levelLack.On(f, part, missing)
		levelWork.On(f, missing*(v.supply[good]+1))
	}
}
