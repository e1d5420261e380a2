package caribbean

import "strconv"

// featureNames numbers the features within their blocks.
func featureNames() (names []string) {
	blocks := []struct {
		name  string
		start int
	}{
		{"helm", fHelm}, {"rum", fRum}, {"walls", fWalls}, {"middle", fMiddle},
		{"enemy", fEnemy}, {"enemy-bow", fEnemyBow}, {"enemy-now", fEnemyNow}, {"enemy-range", fEnemyRange},
		{"ally", fAlly}, {"ally-bow", fAllyBow}, {"mine", fMine}, {"ball", fBall},
		{"barrel", fBarrel}, {"far-barrel", fFarBarrel}, {"best-barrel", fBestBarrel}, {"barrel-race", fBarrelRace},
		{"target-course", fTargetCourse}, {"target-rum", fTargetRum}, {"target-walls", fTargetWalls},
		{"target-ball", fTargetBall}, {"target-mine", fTargetMine}, {"target-barrel", fTargetBarrel},
		{"richest-lead", fRichestLead}, {"total-lead", fTotalLead}, {"fed-lead", fFedLead},
		{"fleets", fFleets}, {"role", fRole}, {"richest-rum", fRichestRum}, {"richest-enemy", fRichEnemy},
		{"partner", fPartner}, {"partner-rum", fPartnerRum}, {"turns-left", fTurnsLeft}, {"", featureCount},
	}
	for i, block := range blocks[:len(blocks)-1] {
		for n := 0; n < blocks[i+1].start-block.start; n++ {
			names = append(names, block.name+"-"+strconv.Itoa(n))
		}
	}
	return names
}
