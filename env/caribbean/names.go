package caribbean

import "strconv"

// block is a run of features. Blocks of two sets share a name only if they mean the same.
type block struct {
	name  string
	start int
}

var blocks1 = []block{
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

var blocks2 = []block{
	{"helm", atHelm}, {"rum", atRum}, {"walls", atWalls}, {"middle", atMiddle}, {"moves", atMoves},
	{"enemy", atEnemy}, {"enemy-bow", atEnemyBow}, {"range", atRange}, {"threat", atThreat},
	{"ally-spot", atAlly}, {"ally-bow", atAllyBow}, {"mine", atMine}, {"late-ball", atBall},
	{"barrel", atBarrel}, {"barrel-zone", atBarrel + within3}, {"quickest-barrel", atBest}, {"to-barrel", atToBest},
	{"trip", atTrip}, {"race", atRace}, {"contest", atContest}, {"second-barrel", atSecond}, {"shell", atShell},
	{"foe-course", atFoeCourse}, {"foe-rum", atFoeRum}, {"target-walls", atFoeWalls}, {"foe-moves", atFoeMoves},
	{"foe-view", atFoeView}, {"foe-ball", atFoeBall}, {"target-mine", atFoeMine}, {"target-barrel", atFoeBarrel},
	{"foe-to-barrel", atFoeToBest}, {"mining", atMining},
	{"richest-lead", atLead}, {"total-lead", atTotalLead}, {"fed-lead", atFedLead}, {"claimed-lead", atClaimedLead},
	{"fleets", atFleets}, {"role", atRole}, {"richest-rum", atRichRum}, {"richest-enemy", atRichFoe},
	{"partner", atPartner}, {"partner-rum", atPartnerRum}, {"wreck-race", atWreck}, {"wreck-trip", atWreckTrip},
	{"to-partner", atToPartner}, {"turns-left", atTurnsLeft}, {"", featureCount2},
}

// featureNames numbers the features within their blocks.
func featureNames(blocks []block) (names []string) {
	for i, block := range blocks[:len(blocks)-1] {
		for n := 0; n < blocks[i+1].start-block.start; n++ {
			names = append(names, block.name+"-"+strconv.Itoa(n))
		}
	}
	return names
}
