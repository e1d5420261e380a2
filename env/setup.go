package env

import "fmt"

// DefaultLeague is the league with a game's full rules.
const DefaultLeague = 3

// AnyLeague is the league of a seat that is not told which one it plays in. See Spec.FindsLeague.
const AnyLeague = -1

// Leagues is a range of leagues that includes both ends.
type Leagues struct{ First, Last int }

// Setup determines a game.
type Setup struct {
	Seed    int64
	League  int
	Options []Option
}

// Option overrides something that the seed would decide, such as the fleet size.
type Option struct {
	Name  string
	Value int
}

// Group is a kind of setup. Fair comparisons play every group equally often.
type Group struct {
	Name    string
	Options []Option
}

// Option returns the last value that the named option is given, or else the fallback.
func (s Setup) Option(name string, fallback int) int {
	for _, option := range s.Options {
		if option.Name == name {
			fallback = option.Value
		}
	}
	return fallback
}

// checkSetup refuses a league or an option that the Spec does not declare.
func (s *Spec) checkSetup(setup Setup) error {
	switch first, last := s.Leagues.First, s.Leagues.Last; {
	case setup.League >= first && setup.League <= last:
	case first == last:
		return fmt.Errorf("there is no league %d: %s has only league %d", setup.League, s.Name, first)
	default:
		return fmt.Errorf("there is no league %d: want %d to %d", setup.League, first, last)
	}
	for _, option := range setup.Options {
		known := false
		for _, name := range s.Options {
			known = known || name == option.Name
		}
		if len(s.Options) == 0 {
			return fmt.Errorf("unknown option %.40q: the game has none", option.Name)
		} else if !known {
			return fmt.Errorf("unknown option %.40q: want %s", option.Name, either(s.Options))
		}
	}
	return nil
}
