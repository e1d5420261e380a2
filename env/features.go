package env

import (
	"fmt"
	"strings"
)

// FeatureSet is one way for a network to see and move a game's units.
type FeatureSet struct {
	// Name ends in a version, as "tower/2" does. A model works only with the
	// set that it was trained on, so a set that changes takes a new name.
	Name         string
	Features     int
	FeatureNames []string          // optional; training carries weights from one set to another by name
	MaxActive    int               // the most features in one Observation
	Actions      []string          // nil for those of the game's own set
	Symmetries   func() []Symmetry // optional

	// These stand in for the Side's own methods, unless nil. They are given the
	// game's own Seat, or a Side of its Simulation. A submission calls them by
	// name, so they are top-level functions.
	Observe func(side Side, unit int, obs *Observation)
	Choose  func(side Side, unit, action int)
}

// Symmetry is a turn or a reflection that leaves the rules as they are. It has
// the feature that each feature becomes, and likewise for the actions.
type Symmetry struct{ Features, Actions []uint16 }

// Sets lists all of the game's feature sets, with the one that its seats implement first.
func (s Spec) Sets() []FeatureSet {
	sets := append([]FeatureSet(nil), s.FeatureSets...)
	if s.otherSet() == nil {
		own := FeatureSet{
			Name: s.FeatureSet, Features: s.Features, FeatureNames: s.FeatureNames,
			MaxActive: s.MaxActive, Actions: s.Actions, Symmetries: s.Symmetries,
		}
		sets = append([]FeatureSet{own}, sets...)
	}
	for i := range sets {
		if sets[i].Actions == nil {
			sets[i].Actions = sets[0].Actions
		}
	}
	return sets
}

// otherSet is the entry of FeatureSets that With has picked, if it has been called.
func (s Spec) otherSet() *FeatureSet {
	for i := range s.FeatureSets {
		if s.FeatureSets[i].Name == s.FeatureSet {
			return &s.FeatureSets[i]
		}
	}
	return nil
}

// With returns the Spec with the features and actions of the named set. Its
// games and seats stay the game's own, and View shows a seat through the set.
func (s Spec) With(name string) (Spec, error) {
	if name == s.FeatureSet {
		return s, nil
	}
	var names []string
	sets := s.Sets()
	for _, set := range sets {
		if names = append(names, set.Name); set.Name == name {
			s.FeatureSet, s.Features, s.FeatureNames, s.MaxActive = set.Name, set.Features, set.FeatureNames, set.MaxActive
			s.Actions, s.Symmetries, s.FeatureSets = set.Actions, set.Symmetries, sets
			return s, nil
		}
	}
	return s, fmt.Errorf("%s has no feature set %.40q: want %s", s.Name, name, strings.Join(names, " or "))
}

// View returns one of the game's own seats as a network of the Spec's feature
// set sees it. For the set that the seat implements, that is the seat itself.
func (s Spec) View(seat Seat) Seat {
	if set := s.otherSet(); set != nil && (set.Observe != nil || set.Choose != nil) {
		return NewView(seat, set.Observe, set.Choose)
	}
	return seat
}
