package uttt

import "github.com/broadside/broadside/env/features"

// The sizes of some axes.
const (
	uses         = 3
	exitKinds    = 4
	threatLevels = 4
	lineStates   = 4
	urgencies    = 3
	few          = 3 // a count of 0, 1, or more
	several      = 5 // and one up to 4 or more
)

var (
	useAxis      = features.Labels("nothing", "a threat", "a win")
	threatAxis   = features.Labels("none", "plain", "pair", "deciding")
	progressAxis = features.Labels("blocked", "0", "1", "2")
	gripsAxis    = features.Axis{Size: grips * grips, Label: boardStateName}
	// A cell is an exit if it sends to a closed board, or to one where a single mark would win the game.
	exitAxis = features.Labels("a closed board", "the mover's win", "the other's win", "either's win")
)

var layout2 = features.Layout{Name: "uttt/2", Units: 1, Symmetries: 8, Actions: actionAxis}

// Where each group of features starts. The mover comes first wherever there is a pair.
var (
	f2Board  = layout2.Flags("board", squareAxis, boardAxis).Named("board %s %s").Start
	f2Cell   = layout2.Flags("cell", cellAxis, useAxis, useAxis).Named("empty cell %s makes %s/%s").Most(Cells).Start
	f2Line   = layout2.Flags("line", lineAxis, progressAxis, progressAxis).Named("line %s has %s/%s").Most(8).Start
	f2Role   = layout2.Flags("role", squareAxis, roleAxis, roleAxis).Named("board %s has roles %s/%s").Most(9).Start
	f2Lead   = layout2.Flags("lead", leadAxis, features.Count(2), features.Count(2)).Named(leadName).Most(1).Start
	f2Threat = layout2.Flags("threat", squareAxis, threatAxis, threatAxis).Named("board %s has threats %s/%s").Most(9).Start

	// These are the same in every symmetry. They spare one layer from having to multiply two facts.
	f2Stake = layout2.Flags("stake", roleAxis, roleAxis, gripsAxis).Named("a board with roles %s/%s that is %s").Counting(9).Start
	f2Exit  = layout2.Flags("exit", useAxis, useAxis, exitAxis).Named("a cell that makes %s/%s and sends to %s").Counting(Cells).Start

	f2Threats = layout2.Flags("threats", sideAxis, features.Count(several), features.Count(few), features.Count(few)).
			Named("%s threats: %s in all, %s pair and %s deciding").Most(2).Start
	f2Reach = layout2.Flags("reach", features.Count(several), features.Count(several), features.Count(10)).
		Named("boards won %s/%s with %s to win").Start
	f2TargetRole = layout2.Flags("target role", roleAxis, roleAxis, features.Count(urgencies), features.Count(urgencies)).
			Named("sent to a board with roles %s/%s and urgency %s/%s").Start
	f2FreeMove = layout2.Flags("free move", threatAxis, threatAxis).Named("a free move with threats %s/%s").Start

	f2Target      = layout2.Flags("target", squareAxis).Named("sent to board %s").Start
	f2TargetGrips = layout2.Flags("target grips", gripsAxis).Named("sent to %s").Start
	f2Move        = layout2.Flags("move", squareAxis, effectAxis, offerAxis).Named("cell %s %s and offers %s").Most(9).Start
)
