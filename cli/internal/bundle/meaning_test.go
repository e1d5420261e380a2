package bundle

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside"
)

// tricky has small programs by name. In each, "~" stands for its own folder, whose package has a function Show.
// "-- path" starts another file. Every name with "unused" in it must go.
var tricky = map[string]string{
	"effects": `import ("fmt"; "os"; "regexp"; "sort"; "strings")
type book struct{ moves []int }
func (b *book) add(n int) int { b.moves = append(b.moves, n); return n }
var openings book
var centre = openings.add(40)
var _ int = openings.add(41)
var table [4]int
var alias = table[:]
var copied = copy(alias, []int{3, 1, 2})
var sorted = func() bool { sort.Ints(alias[:2]); return true }()
var hook func()
func bump() { table[3]++ }
func install() bool { hook = bump; return true }
func call() bool { hook(); return true }
var installed, called = install(), call()
var queue = func() chan int { c := make(chan int, 2); c <- 1; c <- 2; return c }()
var skipped = <-queue
var index = map[int]int{1: 1}
var deleted = func(m map[int]int) int { delete(m, 1); return 0 }(index)
var text strings.Builder
var written, _ = fmt.Fprint(&text, "hello")
var set = os.Setenv("TRICKY", "set")
var unusedPattern = regexp.MustCompile("x")
var unusedSum = unusedAdd()
func unusedAdd() (n int) { for _, m := range openings.moves { n += max(m, table[0]) }; return n }
var unusedSpec = struct{ f func(); moves []int; n int }{bump, openings.moves, min(1, 2)}
func Show() { fmt.Println(openings, table, <-queue, index, text.String(), os.Getenv("TRICKY")) }`,

	"order": `import ("fmt"; _ "~/z"; _ "~/y"; "~/log")
var early = log.Add(never)
var second = log.Add(7)
var never int
var limit = log.Limit
func Show() { fmt.Println(log.All, limit) }
-- log/log.go
package log
var All []int
var Limit = 1
func Add(n int) int { All = append(All, n); return n }
-- y/y.go
package y; import "~/log"; func init() { log.Add(1); log.Limit = 5 }
-- z/z.go
package z; import "~/log"; var _ = log.Add(2)`,

	"members": `import ("encoding/json"; "fmt"; "~/base")
type player struct{ base.Player; bonus int }
func (player) score() int { return 2 }
type both interface{ base.Scorer; score() int }
type other struct{}
func (other) score() int { return 3 }
type tagged struct{ N int "json:\"n\"" }
func Show() {
	var b both = player{bonus: 9}
	_, scores := any(other{}).(base.Scorer)
	text, _ := json.Marshal(tagged{})
	fmt.Println(base.Point() == any(struct{ x int }{}))
	fmt.Println(b.score(), base.Score(b), scores, player{bonus: 9}.Bonus(), string(text))
}
-- base/base.go
package base
type Player struct{}
type Scorer interface{ score() int }
func (Player) score() int { return 1 }
func (Player) Bonus() int { return 5 }
func Point() any { return struct{ x int }{} }
func Score(s Scorer) int { return s.score() }`,

	"methods": `import ("errors"; "fmt"; "~/shape")
type square struct{}
type box = square
func (box) Area() int { return 4 }
type late struct{}
func (late) Error() string { return "late" }
type marked interface{ Mark() }
func as[T any](v any) bool { _, ok := v.(T); return ok }
type hides struct{ square }
func (hides) Area(int) {}
func Show() {
	var slow interface{ Slow() bool }
	_, has := any(hides{}).(shape.Shape)
	fmt.Println(shape.Area(square{}), errors.As(late{}, &slow), as[marked](1), has)
}
-- shape/shape.go
package shape; type Shape interface{ Area() int }; func Area(s Shape) int { return s.Area() }`,

	"generics": `import ("fmt"; "~/seat")
type pile struct{ n int }
func (p *pile) Play(take int) { p.n -= take }
func (p *pile) Moves() []int { return []int{1, 2} }
func (p *pile) Draw() string { return "unused" }
func (p *pile) Hint() int { return 2 }
func (p *pile) Explain(int) string { return "unused" }
type song struct{}
func (song) Play() { fmt.Println("unused") }
func clamp[T int | float64](x, low, high T) T { return x + low + high }
func first[S ~[]E, E any](s S, or E) E { return s[0] }
func Show() {
	s := seat.New[pile, int](pile{9})
	fmt.Println(s.Turn(), song{}, clamp(0.5, 0.0, 1.0), clamp(0.5, float64(0), 1), clamp[float64](0.5, 0, 1), first([]float64{1}, 2))
}
-- seat/seat.go
package seat
type State[O any] interface{ Play(O); Moves() []O; Draw() string }
type Hinter[O any] interface{ Hint() O; Explain(O) string }
type Seat interface{ Turn() any; unusedReset() }
type match[S any, O comparable, P interface{ *S; State[O] }] struct{ state S; played map[O]bool }
func New[S any, O comparable, P interface{ *S; State[O] }](start S) Seat { return &match[S, O, P]{state: start} }
func (m *match[S, O, P]) unusedReset() { m.played = nil }
func (m *match[S, O, P]) unusedHelper() {}
func (m *match[S, O, P]) Turn() any {
	p := P(&m.state)
	move := p.Moves()[0]
	if h, ok := any(p).(Hinter[O]); ok { move = h.Hint() }
	p.Play(move)
	return m.state
}`,

	"loops": `import "fmt"
type cursor struct{ at int }
func (c *cursor) next() { c.step(1) }
func (c *cursor) step(n int) { c.at += n }
func Show() {
	var held []func() int
	for i := 0; i < 6; i++ { if i == 2 { i++ }; held = append(held, func() int { return i }) }
	for c := (cursor{}); c.at < 2; c.next() { held = append(held, func() int { return c.at }) }
	for _, v := range []int{7, 8} { held = append(held, func() int { return v }); v := 0; _ = v }
	for a := [1]int{}; a[0] < 2; a[0]++ { s := a[:]; held = append(held, func() int { return s[0] }) }
	for _, f := range append(held, old()...) { fmt.Print(f(), " ") }
	fmt.Println()
}
-- old.go
//go:build go1.21

package loops
func old() (held []func() int) { for i := 0; i < 2; i++ { held = append(held, func() int { return i }) }; return held }`,

	"library": `import ("bytes"; "fmt"; "image"; _ "image/gif"; "math/rand"; "os"; "sort"; "github.com/broadside/broadside/env")
func Show() {
	_, kind, _ := image.DecodeConfig(bytes.NewReader([]byte("GIF89a\x01\x00\x01\x00\x00\x00\x00")))
	s := []int{2, 3, 1}
	sort.Slice(s, func(i, j int) bool { return s[i] > s[j] })
	if len(s) == 0 { fmt.Fprintf(os.Stderr, "%T", any(s)); panic(fmt.Sprintf("%T", any(s))) }
	fmt.Printf("%s %T %v %v %v\n", kind, s, s, rand.Int63() == rand.New(rand.NewSource(1)).Int63(), env.Option{})
}`,

	"setup": `import "fmt"
var Depth int
func Show() { fmt.Println(Depth) }
-- deep/deep.go
package deep; import "~"; func init() { setup.Depth = 3 }`,
}

func TestTrickyProgramsComputeTheSameInOneFile(t *testing.T) {
	needOldGo(t)
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"go.mod":  fmt.Sprintf("module mine\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", broadside.Module, root),
		"main.go": "package main\nimport (\"@/b\"; _ \"@/setup/deep\")\nfunc main() { b.Run() }",
	}
	head, body := "package b\n", ""
	for _, name := range slices.Sorted(maps.Keys(tricky)) {
		for _, file := range strings.Split("main.go\npackage "+name+"\n"+tricky[name], "\n-- ") {
			path, text, _ := strings.Cut(file, "\n")
			files[name+"/"+path] = strings.ReplaceAll(text, `"~`, `"@/`+name)
		}
		head, body = head+`import "@/`+name+"\"\n", body+name+".Show()\n"
	}
	files["b/b.go"] = head + "func Run() {\n" + body + "}"
	want := runAsModule(t, files)
	source, err := export(files)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := execute(t, compile(t, source), nil); got != want {
		t.Errorf("the file printed\n%s\nand the module\n%s", got, want)
	}
	if strings.Contains(string(source), "unused") {
		t.Errorf("something unused was kept:\n%s", source)
	}
}

func TestAnOlderModuleKeepsItsLoops(t *testing.T) {
	needOldGo(t)
	source, err := export(map[string]string{"go.mod": "module mine\r\n\r\ngo 1.21\r\n", "b/b.go": `package b; import "fmt"
		func Run() { for _, v := range []int{1, 2} { defer func() { fmt.Print(v) }() } }`})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := execute(t, compile(t, source), nil); got != "22" {
		t.Errorf("got %s, want 22", got)
	}
}

func TestWhatWouldComputeOtherwiseIsRefused(t *testing.T) {
	others := map[string]string{
		"log/log.go": "package log; var All []int; type Entry struct{ n int }",
		"x/x.go":     `package x; import ("@/log"; "strings"); func init() { log.All = append(log.All, strings.Count("", "")) }; type Len int`,
		"y/y.go":     `package y; import "@/log"; func init() { log.All = append(log.All, 2) }`,
	}
	for _, c := range []struct{ head, body, want string }{
		{`func clamp[T any](x, low, high T) {}`, `clamp(0.5, 0, 1)`, "b/b.go:4:1: CodinGame's Go 1.18 does not infer these " +
			"type arguments: write clamp[float64]"},
		{`func all[T any](...T) {}; const c = 'c'`, `all(1, c)`, "write all[rune]"},
		{`type list []int; func two[T any](a, b T) {}`, `two([]int{}, list{})`, "write two[list]"},
		{`type s int; func (s) Play(int) {}; func seat[O any, P interface{ Play(O) }](P) {}`, `seat(s(0))`, "write seat[int, s]"},
		{`type s struct{}; func (s) Get() int { return 0 }; func get[T any](interface{ Get() T }) {}`, `get(s{})`, "Go 1.18"},
		{`func id[T any](T) {}`, `var f func(int) = id; f(1)`, "requires go1.21"},
		{`func set[T comparable]() {}`, `set[any]()`, "requires go1.20"},
		{`type adder[A adder[A]] interface{ Add(A) }; func sum[A adder[A]]() {}; type n int; func (n) Add(n) {}`, `sum[n]()`,
			"requires go1.26"},
		{``, `for i, f := 0, func() {}; i < 2; f = func() { i++ } { f() }`, "b/b.go:4:47: Go 1.18 shares i"},
		{`type c struct{ self *c }; func (v *c) next() { v.self = v }`, `for v := (c{}); ; v.next() {}`, "shares v"},
		{`import "fmt"; type t int`, `fmt.Printf("%T", t(0))`, "b/b.go:4:12: a submission's types are all in package main"},
		{`import "fmt"; type t int; const f = "%#" + "v"`, `fmt.Printf(f, []any{t(0)})`, "%#v would print another name"},
		{`import ("fmt"; "@/log"); type t struct{ log.Entry; n int }`, `fmt.Printf("%+v", t{})`, "renames a field"},
		{`import ("encoding/json"; "@/x"); type t struct{ x.Len }; func Len() {}`, `Len(); Len(); json.Marshal(t{})`, "key of this JSON"},
		{`import "fmt"`, `_ = fmt.Errorf("%w %w", nil, nil)`, "only one %w"},
		{`import "reflect"`, `_ = reflect.TypeOf(1)`, "cannot use reflect.TypeOf"},
		{`import "reflect"`, `reflect.ValueOf(1).MethodByName("M")`, "cannot use reflect.MethodByName"},
		{`import "math/rand"`, `rand.Seed(1)`, "rand.Seed does nothing"},
		{`import "sort"; var s []int`, `sort.Slice(s, func(i, j int) bool { return s[i]%2 < s[j]%2 })`, "use sort.SliceStable"},
		{`import "sort"; var s sort.Interface`, `sort.Sort(sort.Reverse(s))`, "use sort.Stable"},
		{`type t struct{ N int "json:\",omitzero\"" }`, `_ = t{}`, "ignores omitzero"},
		{`type g[T any] struct{}; func (*g[T]) M() {}; type t struct{ g[int] }`, `(*t).M(nil)`, "use a function literal"},
		{`type t[P *int | *string,] struct{}`, `_ = t[*int]{}`, "in interface{ }"},
		{`import "@/x"; type deep struct{}; func (deep) Len() {}; type mid struct{ deep }; type t struct{ x.Len; mid }; func Len() {}`,
			`Len(); Len(); _ = any(t{}).(interface{ Len() })`, "no longer hide the method Len"},
		{``, `panic(nil)`, "panic(nil)"},
		{`import (_ "@/x"; _ "@/y")`, ``, "whether this or x/x.go:1:44 runs first"},
		{`import _ "@/absent"`, ``, "no Go files for mine/absent"},
		{`var Depth int`, `_ = Depth`, "main.go:1:46: a submission does not run your main"},
	} {
		files := maps.Clone(others)
		files["b/b.go"] = "package b\n" + c.head + "\nfunc Run() {\n" + c.body + "}"
		if strings.Contains(c.head, "Depth") {
			files["main.go"] = `package main;import "@/b";func main() { b.Depth = 3; b.Run() }`
		}
		if _, err := export(files); err == nil || !strings.Contains(err.Error(), c.want) || !fileAndLine.MatchString(err.Error()) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestMainSetsAFieldThatIsRenamed(t *testing.T) {
	program, err := link(module(map[string]string{
		"a/a.go": "package a; type Base struct{ depth int }",
		"b/b.go": `package b; import "@/a"; type Config struct{ a.Base; depth int }; func Run(Config) {}`,
	}), `package main; import "mine/b"; func main() { b.Run(b.Config{depth: 3}) }`)
	if err != nil {
		t.Fatal(err)
	}
	if source, err := program.print("", false); err != nil || !strings.Contains(string(source), "Config{bDepth: 3}") {
		t.Errorf("got %s (error %v)", source, err)
	}
}
