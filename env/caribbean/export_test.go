package caribbean

import "github.com/broadside/broadside/env/hex"

// SetMines changes the true position. The seats learn of it in the next Step.
func (g *Game) SetMines(mines hex.Set) { g.state.Mines = mines }
