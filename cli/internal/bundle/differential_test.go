package bundle

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 4, "how many generated programs to compare with their exports")

// runAsModule returns what a module prints when the go command builds it. Its main calls b.Run.
func runAsModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for _, set := range []map[string]string{{"go.mod": "module mine\ngo 1.26\n", "main.go": entryOfB}, files} {
		for name, text := range set {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "@/", "mine/")), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", "module.exe")
	build.Dir, build.Env = dir, append(os.Environ(), "GOFLAGS=", "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	printed, _ := execute(t, filepath.Join(dir, "module.exe"), nil)
	return printed
}

// export returns a module as one file, in its most squeezed form.
func export(files map[string]string) ([]byte, error) {
	program, err := link(module(files), entryOfB)
	if err != nil {
		return nil, err
	}
	source, err := program.print("", false)
	if err != nil {
		return nil, err
	}
	return squeeze(source, false), checkBundled(source)
}

func needOldGo(t *testing.T) {
	t.Helper()
	if os.Getenv(oldGo) == "" {
		t.Skipf("%s is not set, so there is no Go 1.18 to compare with", oldGo)
	}
}

var fileAndLine = regexp.MustCompile(`^\S+\.go:\d+:\d+: `)

func TestGeneratedProgramsComputeTheSameInOneFile(t *testing.T) {
	needOldGo(t)
	for compared, seed := 0, 0; compared < *programs; seed++ {
		if seed > 2**programs+4 {
			t.Fatalf("only %d of %d programs were not refused", compared, seed)
		}
		files := generate(uint64(seed))
		source, err := export(files)
		if err != nil && fileAndLine.MatchString(err.Error()) {
			t.Logf("seed %d is refused: %v", seed, err)
			continue
		}
		compared++
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			want := runAsModule(t, files)
			if err != nil {
				t.Fatalf("%v\n%v", err, files)
			}
			if got, _ := execute(t, compile(t, source), nil); got != want {
				t.Errorf("the file printed\n%s\nand the module\n%s\n%v", got, want, files)
			}
		})
	}
}

// generator writes packages that draw on a few names, so that those collide.
type generator struct {
	*rand.Rand
	names []string
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) name() (name string) {
	name, g.names = g.names[0], g.names[1:]
	return name
}

const tracePackage = `package trace
var Log []int
var Sum = 1
func Note(n int) int { Log = append(Log, n); Sum += n; return len(Log) }
func Clamp[T int | float64](x, low, high T) T { if x < low { return low }; if x > high { return high }; return x }
type Box struct{ N int }
func (b *Box) Get() int { return b.N }
func (b *Box) Add(n int) int { b.N += n; return Note(b.N) }
`

func generate(seed uint64) map[string]string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 118))}
	files := map[string]string{"trace/trace.go": tracePackage}
	packages := []string{"a", "a-z/c", "a/d", "e", "u", "z"}
	g.Shuffle(len(packages), func(i, j int) { packages[i], packages[j] = packages[j], packages[i] })
	packages = packages[:3+g.IntN(2)]
	imports, calls := "", ""
	for i, dir := range packages {
		g.writePackage(files, dir, packages[:i])
		imports += fmt.Sprintf("import p%d \"@/%s\"\n", i, dir)
		calls += fmt.Sprintf("fmt.Println(p%d.Results())\n", i)
	}
	files["b/b.go"] = "package b\nimport (\"fmt\"; \"@/trace\")\n" + imports +
		"func Run() {\n" + calls + "fmt.Println(trace.Log, trace.Sum)\n}\n"
	return files
}

// writePackage spreads a package over two files. Each has a type Part, which may embed another package's.
func (g *generator) writePackage(files map[string]string, dir string, earlier []string) {
	g.names = strings.Fields("fmt cap copy main real value score table total first rest Box Note Log Sum Run Clamp aPart")
	g.Shuffle(len(g.names), func(i, j int) { g.names[i], g.names[j] = g.names[j], g.names[i] })
	head := "package " + filepath.Base(dir) + "\nimport \"@/trace\"\nvar _ = trace.Note\n"
	imports, embedded, inner := "", "", "0"
	if len(earlier) > 0 && g.IntN(3) > 0 {
		imports, embedded = "import other \"@/"+g.pick(earlier...)+"\"\n", "other.Part"
		inner = "other.Ask(p)"
	}
	if g.IntN(12) == 0 { // which delays the package
		imports += "import _ \"" + g.pick("strings", "errors", "math/bits", "os") + "\"\n"
	}
	member, n := g.pick("score", "size"), g.IntN(100)
	part := g.pick(
		fmt.Sprintf("type Part struct{ %s }\nfunc (Part) %s() int { return %d }\n", embedded, member, n),
		fmt.Sprintf("type Part struct{ %s int; %s }\n", member, embedded),
		fmt.Sprintf("type Part struct{ %s }\n", embedded))
	part += fmt.Sprintf("func Ask(p any) int { if s, ok := p.(interface{ %s() int }); ok { return s.%[1]s() + %s }; return %[2]s - 1 }\n",
		member, inner)

	late, hook := g.name(), g.name()
	var decls, results []string
	for range 5 {
		name, n := g.name(), g.IntN(100)
		value := g.pick("trace.Note(#)", "trace.Note(# + "+late+")", "(&trace.Box{}).Add(#)", hook+"(#)", "trace.Sum",
			"func() int { trace.Sum *= 2; return # }()", "interface{ Add(int) int }(new(trace.Box)).Add(#)")
		decl := g.pick("var "+name+" = $", "var _ = $", "var _ int = $", "var _, "+name+" = func() (int, int) { return 0, $ }()", "func init() { trace.Note($) }")
		decls = append(decls, strings.ReplaceAll(strings.ReplaceAll(decl, "$", value), "#", fmt.Sprint(n)))
		if strings.Contains(decl, " "+name+" =") && g.IntN(2) == 0 {
			results = append(results, name)
		}
	}
	for range 4 {
		name := g.name()
		decls, results = append(decls, g.loop(name)), append(results, name+"()")
	}
	results = append(results, "Ask(Part{})", "int(trace.Clamp("+g.pick("5, 0, 3", "2.5, 0.0, 2.0", "float64(7), 0, 4.0")+"))")
	if g.IntN(50) == 0 {
		results = append(results, "int(4 * trace.Clamp(0.5, 0, 1))")
	}
	decls = append(decls, "var "+late+" int", "var "+hook+" = trace.Note",
		"func Results() []any { return []any{"+strings.Join(results, ", ")+"} }")
	g.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
	half := g.IntN(len(decls))
	files[dir+"/"+g.pick("A", "m", "z")+".go"] = head + strings.Join(decls[:half], "\n")
	files[dir+"/b.go"] = strings.Replace(head, "\n", "\n"+imports, 1) + part + strings.Join(decls[half:], "\n")
}

// loop returns a function whose loop keeps hold of its variable v, and that says what it holds afterwards.
func (g *generator) loop(name string) string {
	head := g.pick("v := (trace.Box{}); v.N < 6; v.N++", "v, w := (trace.Box{}), 0; v.Get() < 6; v.N, w = v.N+1, w+1",
		"_, v := range []trace.Box{{1}, {2}, {3}}", "_, v := range [...]trace.Box{{2}, {3}, {5}}")
	var body []string
	for range 1 + g.IntN(4) {
		body = append(body, g.pick(
			"held = append(held, func() int { return v.N })", "held = append(held, v.Get)",
			"{ p := &v.N; held = append(held, func() int { return *p }) }",
			"defer func() { seen = append(seen, v.N) }()", "defer v.Add(1)",
			"if v.N == 1 { v.N++ }", "func() { v.N++ }()", "v.Add(1)", "if v.N%2 == 0 { v.N++; continue }",
			"for j := 0; j < 2; j++ { defer func() { seen = append(seen, j) }(); if j == 0 { j++; continue } }",
			"for v := 0; v < 3; v++ { held = append(held, func() int { return v }); if v++; len(held)%2 == 0 { continue outer } }"))
	}
	return fmt.Sprintf("func %s() (seen []int) {\nvar held []func() int\nouter:\nfor %s {\nif v.N > 4 { continue outer }\n%s\n%s}\n"+
		"for _, f := range held { seen = append(seen, f()) }\nreturn seen\n}",
		name, head, strings.Join(body, "\n"), g.pick("", "v := 1; _ = v\n"))
}
