package go118

import (
	"go/token"
	"testing"
)

func TestEveryPackageImports(t *testing.T) {
	library := NewLibrary(token.NewFileSet())
	for path := range declarations() {
		if _, err := library.Import(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestTheLibraryStopsAt118(t *testing.T) {
	for path, want := range map[string]bool{"net/netip": true, "unsafe": true, "slices": false, "internal/poll": false} {
		if Has(path) != want {
			t.Errorf("Has(%q) is %t", path, !want)
		}
	}
	strings, err := NewLibrary(token.NewFileSet()).Import("strings")
	if err != nil || strings.Scope().Lookup("Cut") == nil || strings.Scope().Lookup("CutPrefix") != nil {
		t.Errorf("strings should have Cut, from 1.18, and not CutPrefix, from 1.20 (error %v)", err)
	}
}
