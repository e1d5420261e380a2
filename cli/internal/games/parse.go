package games

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/broadside/broadside/agents/tree"
	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/setting"
)

// AgentString is "NAME[,key=value...]" or "MODEL[,key=value...]", taken apart and checked.
type AgentString struct {
	Agent  Agent
	Config any    // the agent's Config, by value
	Model  string // a path, BuiltinModel or NoModel; "" if the string leaves the choice to the command

	game    *Game
	items   []string // as typed, between the commas that are not part of the model's path
	modelAt int      // the item that names the model, or -1
}

// NamesModel reports whether the string says which model to play with: a path or the built-in one.
func (s *AgentString) NamesModel() bool { return s.Model != "" && s.Model != NoModel }

// NamesFile reports whether the model is a path.
func (s *AgentString) NamesFile() bool {
	_, builtin := cutBuiltin(s.Model)
	return s.NamesModel() && !builtin
}

// With returns the string as it was typed, but with this value for a key, which may be "model".
func (s *AgentString) With(key, value string) string {
	items := slices.Clone(s.items)
	switch i := slices.IndexFunc(items[1:], func(item string) bool { return hasKey(item, key) }); {
	case key == modelKey && s.modelAt == 0:
		items[0] = value
	case i >= 0:
		items[i+1] = key + "=" + value
	default:
		items = append(items, key+"="+value)
	}
	return strings.Join(items, ",")
}

func hasKey(item, key string) bool {
	typed, _, _ := strings.Cut(item, "=")
	return setting.Spelled(strings.TrimSpace(typed), []string{key}) == key
}

// CutCommand returns the COMMAND of "exec:COMMAND".
func CutCommand(text string) (command string, ok bool) {
	prefix, command, ok := strings.Cut(text, ":")
	if !ok || !strings.EqualFold(prefix, "exec") {
		return "", false
	}
	return command, true
}

// IsOutside reports whether an agent string names a program: FILE.go, FILE.js or exec:COMMAND.
func IsOutside(text string) bool {
	_, isCommand := CutCommand(text)
	extension := strings.ToLower(filepath.Ext(text))
	return isCommand || extension == ".go" || extension == ".js"
}

// Parse takes a built-in agent's string apart, and returns a *UsageError for any other. It opens no file, but looks
// at which paths exist: a model's path may have commas in it, and the longest that exists wins.
func (g *Game) Parse(text string) (*AgentString, error) { return g.parseWith(text, exists) }

// ParseBlind is Parse without a look at the disk, for a string that another machine sent.
func (g *Game) ParseBlind(text string) (*AgentString, error) {
	return g.parseWith(text, func(string) bool { return false })
}

func (g *Game) parseWith(text string, exists func(string) bool) (*AgentString, error) {
	names := g.AgentNames()
	if IsOutside(text) {
		return nil, Usagef("%q is an outside program: want a checkpoint or a built-in agent (%s)",
			text, setting.Either(names))
	}
	s := &AgentString{game: g, items: strings.Split(text, ","), modelAt: -1}
	name := strings.TrimSpace(s.items[0])
	var implied []string
	// An agent's exact name wins over a file, and a file over a name in other letter case.
	found := !slices.Contains(names, name) && s.joinPath(0, "", exists)
	name = setting.Spelled(name, names)
	if found || !slices.Contains(names, name) {
		var err error
		if name, err = g.agentFor(modelRef(s.items[0], exists), found); err != nil {
			return nil, err
		}
		s.modelAt, implied = 0, []string{modelKey + "=" + s.items[0]}
	}
	if i := slices.IndexFunc(s.items[1:], func(item string) bool { return hasKey(item, modelKey) }); i >= 0 {
		s.modelAt = i + 1
		key, _, _ := strings.Cut(s.items[s.modelAt], "=")
		s.joinPath(s.modelAt, key+"=", exists)
	}
	s.Agent = g.Agents[slices.Index(names, name)]
	var err error
	if s.Config, s.Model, err = s.Agent.configure(slices.Concat(s.items[1:], implied)); err != nil {
		return nil, err
	}
	s.Model = modelRef(s.Model, exists)
	if s.Model == NoModel && !s.Agent.ModelOptional {
		return nil, Usagef("%s cannot play without a model", name)
	}
	for i, f := range s.Fields() {
		isWeight := f.Struct == reflect.TypeFor[env.Term]()
		if isWeight && s.Agent.takesNetwork() && s.Model != NoModel && !f.Value.Equal(s.Agent.Fields()[i].Value) {
			return nil, Usagef("%s: the weight %s is used only with model=none, since a model keeps the reward that it learnt",
				name, f.Key)
		}
	}
	return s, nil
}

// longestPath bounds the search for a path with commas.
const longestPath = 4096

// joinPath merges an item, which is prefix and the start of a path, with those that make the longest path that exists.
// If none does, it takes those that can only be more of the path, so that the error names the whole of it.
func (s *AgentString) joinPath(at int, prefix string, exists func(string) bool) (found bool) {
	end := at + 1
	for next := end; next <= len(s.items); next++ {
		path := strings.TrimSpace(strings.TrimPrefix(strings.Join(s.items[at:next], ","), prefix))
		if len(path) > longestPath {
			break
		}
		if exists(setting.Path(path)) {
			end, found = next, true
		} else if last := s.items[next-1]; !found && strings.ContainsAny(last, `./\`) && !strings.Contains(last, "=") {
			end = next
		}
	}
	s.items = slices.Replace(s.items, at, end, strings.Join(s.items[at:end], ","))
	return found
}

// modelRef tidies a model as it was typed into a path, BuiltinModel or NoModel.
func modelRef(text string, exists func(string) bool) string {
	text = strings.TrimSpace(text)
	if exists(text) {
		return text
	}
	if name, set, ok := strings.Cut(text, ":"); ok && strings.EqualFold(name, BuiltinModel) {
		return BuiltinModel + ":" + strings.TrimSpace(set)
	}
	return setting.Spelled(setting.Path(text), []string{BuiltinModel, NoModel})
}

// programExtensions mark the bots that people most often name without exec:.
var programExtensions = []string{".c", ".cc", ".cpp", ".cs", ".exe", ".jar", ".java", ".py", ".rs", ".sh", ".ts"}

// agentFor names the agent that a model alone stands for: the default
// agent if that takes a network, and otherwise the last that does.
func (g *Game) agentFor(model string, exists bool) (name string, err error) {
	preferred, _, _ := strings.Cut(g.DefaultAgent, ",")
	for _, a := range g.Agents {
		if a.takesNetwork() && name != preferred {
			name = a.Name
		}
	}
	_, builtin := cutBuiltin(model)
	switch agents := setting.Either(g.AgentNames()); {
	case !exists && strings.EqualFold(model, "tree") && tree.Suits(g.Spec) != nil:
		return "", Usagef("tree cannot play %s soundly, because %v: want %s", g.Spec.Name, tree.Suits(g.Spec), agents)
	case !exists && !builtin && !strings.ContainsAny(model, `./\`):
		return "", Usagef("unknown agent %q for %s: want a checkpoint, %s", model, g.Spec.Name, agents)
	case slices.Contains(programExtensions, strings.ToLower(filepath.Ext(model))):
		return "", Usagef("%q is not a checkpoint: give a program as exec:COMMAND, with the command that runs it", model)
	case name == "":
		return "", Usagef("no agent of %s plays with a model: want %s", g.Spec.Name, agents)
	}
	return name, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
