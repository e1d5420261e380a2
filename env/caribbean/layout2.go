package caribbean

// Where each block of caribbean/2 starts. A block's size is on the next line.
const (
	// The ship itself.
	atHelm   = 0
	atRum    = atHelm + 3*2*2*2
	atWalls  = atRum + 21
	atMiddle = atWalls + wallShapes
	atMoves  = atMiddle + zones
	// What lies around it.
	atEnemy    = atMoves + speedMoves*verdicts
	atEnemyBow = atEnemy + places
	atRange    = atEnemyBow + within3
	atThreat   = atRange + 2*4*3*2
	atAlly     = atThreat + 4*3*2
	atAllyBow  = atAlly + spots
	atMine     = atAllyBow + within2
	atBall     = atMine + within4
	// The barrels.
	atBarrel  = atBall + within2 + within3
	atBest    = atBarrel + within3 + zones - 6
	atToBest  = atBest + spots
	atTrip    = atToBest + speedMoves
	atRace    = atTrip + 12*2
	atContest = atRace + 7*stakes
	atSecond  = atContest + 2*2*2
	atShell   = atSecond + zones
	// The nearest enemy, and what lies around it, in its own frame.
	atFoeCourse = atShell + 5*stakes
	atFoeRum    = atFoeCourse + 6*3
	atFoeWalls  = atFoeRum + 11*2
	atFoeMoves  = atFoeWalls + wallShapes
	atFoeView   = atFoeMoves + speedMoves*verdicts
	atFoeBall   = atFoeView + spots
	atFoeMine   = atFoeBall + 2*within2
	atFoeBarrel = atFoeMine + within3
	atFoeToBest = atFoeBarrel + zones
	atMining    = atFoeToBest + speedMoves
	// The race for rum.
	atLead        = atMining + 4
	atTotalLead   = atLead + 2*leads
	atFedLead     = atTotalLead + leads
	atClaimedLead = atFedLead + leads
	atFleets      = atClaimedLead + leads
	atRole        = atFleets + FleetSize*FleetSize*5
	atRichRum     = atRole + 2*2*2*4
	atRichFoe     = atRichRum + 2*11
	atPartner     = atRichFoe + zones
	atPartnerRum  = atPartner + 2*zones
	atWreck       = atPartnerRum + 11
	atWreckTrip   = atWreck + 2*7
	atToPartner   = atWreckTrip + 8*3
	atTurnsLeft   = atToPartner + speedMoves
	featureCount2 = atTurnsLeft + 4

	spots      = within4 + zones - 12 // a spot is a place to distance 4, and a zone beyond
	speedMoves = 3 * moves
	verdicts   = 8
	stakes     = 4 * 2
	// Mines near the ship and the target, barrels, balls twice, up to three verdicts on each of their moves, and the rest.
	maxActive2 = within4 + within3 + maxBarrels + 2*maxBalls + 2*4*moves + 56
)
