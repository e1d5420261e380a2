package broadside

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = Module

// A package belongs to the layer of its nearest listed folder. It may import
// from its own layer and from those before it.
var layers = []struct {
	folders    []string
	submission bool // its code goes into submissions, so it imports only the standard library and the like
}{
	{[]string{"env", "models/nn"}, true},
	{[]string{"agents"}, true},
	{[]string{".", "internal"}, false},
	{[]string{"models", "env/gym", "env/envtest"}, false},
	{[]string{"train"}, false},
	{[]string{"catalog"}, false},
	{[]string{"cli/internal"}, false},
	{[]string{"cli/internal/command"}, false},
	{[]string{"cli"}, false},
	{[]string{"cmd", "cli/internal/scaffold/starter"}, false},
}

// gameBlind are the folders that must serve a new game without an edit.
var gameBlind = []string{
	"agents/policy", "agents/random", "agents/rollout", "agents/lookahead", "agents/tree", "env/envtest", "env/gym",
	"models", "train", "internal/arena", "cli/internal/match/series", "cli/internal/bundle", "cli/internal/replay",
}

func layerOf(dir string) int {
	for ; ; dir = path.Dir(dir) {
		for i, layer := range layers {
			if slices.Contains(layer.folders, dir) {
				return i
			}
		}
	}
}

func within(dir, folder string) bool { return strings.HasPrefix(dir+"/", folder+"/") }

// breach says which rule an import breaks, or returns "".
func breach(dir, imported string) string {
	from := layerOf(dir)
	if !within(imported, module) {
		host, _, _ := strings.Cut(imported, "/")
		if layers[from].submission && (strings.Contains(host, ".") || host == "C" || host == "embed") {
			return "a submission is one file with only the standard library"
		}
		return ""
	}
	target := path.Clean("." + strings.TrimPrefix(imported, module))
	if layerOf(target) > from {
		return "imports run one way, from cmd down to env and models/nn"
	}
	isGame := path.Dir(target) == "env" && target != "env/features" && layers[layerOf(target)].submission
	if isGame && slices.ContainsFunc(gameBlind, func(folder string) bool { return within(dir, folder) }) {
		return "it must know games only through package env"
	}
	return ""
}

func TestImportsKeepToTheLayers(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || name == "runs"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := breach(path.Dir(name), imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d imports (error %v)", checked, err)
	}
}

func TestEachRuleCatchesItsBreach(t *testing.T) {
	for _, c := range [][2]string{
		{"env/hex", module + "/agents"},
		{"agents/rule", module + "/env/gym"},
		{"agents/rule", module + "/internal/arena"},
		{"internal/arena", module + "/models"},
		{"agents/policy", module + "/models"},
		{"models/nn", "golang.org/x/sys/cpu"},
		{"train/metrics", module + "/cli/internal/games"},
		{"cli/internal/match/series", module + "/cli/internal/command"},
		{"train", module + "/env/caribbean"},
	} {
		if breach(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}

func TestImportsBetweenTopLevelFoldersRunOneWay(t *testing.T) {
	order := []string{".", "env", "internal", "models", "agents", "train", "catalog", "cli", "cmd"}
	place := func(pkg string) int {
		top, _, _ := strings.Cut(path.Clean("."+strings.TrimPrefix(pkg, module)), "/")
		return slices.Index(order, top)
	}
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil || len(output) == 0 {
		t.Fatalf("go list gave %d bytes (error %v)", len(output), err)
	}
	for line := range strings.Lines(string(output)) {
		packages := strings.Fields(line)
		for _, imported := range packages[1:] {
			if within(imported, module) && place(imported) > place(packages[0]) {
				t.Errorf("%s imports %s, but the order is %v", packages[0], imported, order)
			}
		}
	}
}

func TestTestToolsStayOutOfTheBinaries(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "./cmd/...").Output()
	packages := strings.Fields(string(output))
	if err != nil || !slices.Contains(packages, module+"/env") {
		t.Fatalf("go list gave %d packages (error %v)", len(packages), err)
	}
	for _, tool := range []string{
		"github.com/nats-io/nats-server", "github.com/chromedp", module + "/env/envtest", module + "/internal/testkit",
	} {
		if i := slices.IndexFunc(packages, func(p string) bool { return within(p, tool) }); i >= 0 {
			t.Errorf("the commands link %s", packages[i])
		}
	}
}
