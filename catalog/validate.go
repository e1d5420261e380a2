package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/models/nn"
)

// Validate says what is wrong with a catalog, or returns nil. Every command starts with it.
func (c Catalog) Validate() error {
	if len(c) == 0 {
		return errors.New("the catalog has no game")
	}
	var taken names
	for _, game := range c {
		if err := game.Spec.Validate(); err != nil {
			return err
		}
		if err := taken.add("game", game.Spec.Name); err != nil {
			return fmt.Errorf("the catalog: %w", err)
		}
		if err := game.validate(); err != nil {
			return fmt.Errorf("the catalog's entry for %s: %w", game.Spec.Name, err)
		}
	}
	return nil
}

// names are typed on command lines, in any letter case, and a game's is also a folder's.
type names []string

var typable = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

func (n *names) add(kind, name string) error {
	if !typable.MatchString(name) {
		return fmt.Errorf("the %s's name %q must be letters and digits, with - or _ between them", kind, name)
	}
	if n.has(name) {
		return fmt.Errorf("two %ss are called %s", kind, name)
	}
	*n = append(*n, name)
	return nil
}

func (n names) has(name string) bool { return slices.Contains(n, setting.Spelled(name, n)) }

func (g Game) validate() error {
	switch {
	case g.Spec.FirstTurnLimit.Milliseconds() < 1 || g.Spec.TurnLimit.Milliseconds() < 1:
		return fmt.Errorf("FirstTurnLimit is %v and TurnLimit is %v: want durations, such as 50*time.Millisecond",
			g.Spec.FirstTurnLimit, g.Spec.TurnLimit)
	case g.Openings != nil && g.Openings(env.DefaultLeague) < 0:
		return fmt.Errorf("it has %d Openings, want 0 or more", g.Openings(env.DefaultLeague))
	case len(g.Agents) == 0:
		return errors.New("it has no Agents: catalog.Random() and catalog.Policy() play any game")
	}
	var known names
	for _, agent := range g.Agents {
		if err := known.add("agent", agent.Name); err != nil {
			return err
		}
		if err := agent.validate(g.Spec); err != nil {
			return fmt.Errorf("the agent %s: %w", agent.Name, err)
		}
		if agent.Suits != nil && agent.Suits(g.Spec) != nil {
			return fmt.Errorf("the agent %s cannot play it soundly, because %w", agent.Name, agent.Suits(g.Spec))
		}
	}
	if err := g.validateRoles(known); err != nil {
		return err
	}
	return validateSources(g.Sources)
}

// validateRoles checks that the game's agent strings name its agents. Their settings are checked when they are parsed.
func (g Game) validateRoles(known names) error {
	type role struct {
		field, text string
		required    bool
	}
	roles := []role{
		{"DefaultAgent", g.DefaultAgent, true},
		{"DefaultOpponent", g.DefaultOpponent, g.Spec.Players > 1},
		{"Yardstick", g.Yardstick, false},
	}
	for _, text := range g.Pool {
		roles = append(roles, role{"Pool", text, true})
	}
	for i, r := range roles {
		name, _, _ := strings.Cut(r.text, ",")
		switch {
		case r.text == "" && !r.required:
		case i > 0 && g.Spec.Players == 1:
			return fmt.Errorf("%s is %q, but a game for one player has no opponents", r.field, r.text)
		case !known.has(strings.TrimSpace(name)):
			return fmt.Errorf("%s is %q, want one of its Agents: %s", r.field, r.text, setting.Either(known))
		}
	}
	return nil
}

func (a Agent) validate(spec env.Spec) error {
	if (names{"builtin", "none"}).has(a.Name) {
		return errors.New("that name stands for a model, so choose another")
	}
	config := reflect.TypeOf(a.Defaults)
	if config == nil || config.Kind() != reflect.Struct {
		return fmt.Errorf("its Defaults are a %v, want a struct, even an empty one", config)
	}
	result := []reflect.Type{reflect.TypeFor[agents.Agent]()}
	scripted := reflect.FuncOf([]reflect.Type{config}, result, false)
	controls := reflect.TypeFor[env.Controls]()
	encoded := reflect.FuncOf([]reflect.Type{controls, config}, result, false)
	trained := reflect.FuncOf([]reflect.Type{controls, reflect.TypeFor[*nn.Network](), config}, result, false)
	constructor := reflect.TypeOf(a.New)
	switch {
	case constructor != scripted && constructor != encoded && constructor != trained:
		return fmt.Errorf("its New is a %v, want a %v, a %v or a %v", constructor, scripted, encoded, trained)
	case reflect.ValueOf(a.New).IsNil():
		return errors.New("its New is nil")
	case a.ModelOptional && constructor != trained:
		return errors.New("ModelOptional is set, but its New takes no network")
	}
	if err := validateSettings(a.DefaultsIn(spec)); err != nil {
		return err
	}
	return validateSources(a.Sources)
}

func validateSettings(defaults any) error {
	for _, field := range reflect.VisibleFields(reflect.TypeOf(defaults)) {
		if field.Tag.Get("key") != "" && !field.IsExported() {
			return fmt.Errorf("the field %s has a key, so it must be exported", field.Name)
		}
	}
	var keys names
	for _, field := range setting.Fields(defaults, "key") {
		if strings.EqualFold(field.Key, "model") {
			return errors.New("the key model names the network, so choose another")
		}
		if err := keys.add("setting", field.Key); err != nil {
			return err
		}
		if field.Type() == "" {
			return fmt.Errorf("the setting %s is a %v, want a bool, a number, a duration or a string",
				field.Key, field.Value.Type())
		}
		if err := field.Check(); err != nil {
			return fmt.Errorf("the default of %s is %q, but its tags %w", field.Key, field.String(), err)
		}
	}
	return nil
}

func validateSources(sources []Source) error {
	for _, source := range sources {
		if source.Files == nil || source.ImportPath == "." || !fs.ValidPath(source.ImportPath) {
			return fmt.Errorf("the Source %q needs Files, and the ImportPath of their root, such as the module's path",
				source.ImportPath)
		}
	}
	return nil
}
