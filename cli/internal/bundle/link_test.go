package bundle

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/broadside/broadside/catalog"
)

// module makes the sources of a user's module, whose path has no dot. "@/" stands for that path.
func module(files map[string]string) sources {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "@/", "mine/"))}
	}
	return withLibrary([]catalog.Source{{ImportPath: "mine", Files: tree}})
}

const entryOfB = `package main
import "mine/b"
func main() { b.Run() }`

// awkward uses what could go wrong when packages become one. Every name with "unused" in it must go.
var awkward = map[string]string{
	"a/a.go": `package a

import (
	"strings"
	unusedOS "os"
)

const (
	Zero = iota
	_
	Two
)

const (
	// unusedConstant has a comment.
	unusedConstant = 1 // and an unused one here
	Seven          = 7 // is kept
)

// Config is embedded by another.
type Config struct {
	Depth int ` + "`key:\"unused\"`" + `
	Name string ` + "`json:\"name\"`" + `
}

func (c Config) Twice() int { return 2 * c.Depth }
func (c Config) unusedMethod() { unusedOS.Exit(1) }

type Shape interface{ unusedCorners() int; Area() int }
type Square struct{}
func (Square) Area() int { return 4 }
func (Square) unusedCorners() int { return 4 }
var _ Shape = unusedShape{}
type unusedShape struct{ Square }

type Marked interface{ mark() }
type Plain struct{}

type Pooled struct{}
func (*Pooled) Hello() string { return "pooled" }

type Word int
func (w Word) String() string { return strings.Repeat("w", int(w)) }
func (w Word) Next() int { return int(w) + 1 }

type Box[T any] struct{ Config; Item T }
func (b *Box[T]) Get() T { return b.Item }
func (b *Box[T]) unusedGeneric() {}

var Table [2]int
func init() { Table[0] = 5 }
func init() { Table[1] = Table[0] + 1 }
var _ = func() int { Late = 9; return 0 }()
var Late int

func Limit() int { return bits + cap(3) }
func cap(n int) int { return n }
const bits = 10
func main() string { return "a.main" }
func Main() string { return main() }
`,
	"a/new.go":     "//go:build go1.21\n\npackage a\n\nconst Release = \"new\"\n",
	"a/old.go":     "//go:build !go1.21\r\n\r\npackage a\r\n\r\n// Release is old.\r\nconst Release = \"unused\"\r\n",
	"a/a_test.go":  "package a\n\nfunc init() { panic(\"unused\") }\n",
	"a/testdata/x": "not Go",
	"a/tool.go": `package a

import (
	"slices"

	"example.com/unused"
	"github.com/broadside/broadside/cli"
)

func unusedMain() { cli.Main(slices.Clone(unused.Games[:min(1, 2)])) }
`,
	"a/bot.go": "// Broadside's \"unused\" bot for x, league 3. MIT licence.\n\npackage main\n\nconst Seven = 8\n",
	"b/late.go": "\ufeff" + `package b

import (
	"container/heap"
	"crypto/rand"
	"fmt"
	. "math"
	chance "math/bits"
)

type queue struct{ descending }
func (q *queue) Push(x any) { q.descending = append(q.descending, x.(int)) }
func (q *queue) Pop() any { return nil }

var squares [3]int
var ready = fill()
var unusedCopy = unusedRead()
func fill() bool { for i := range squares { set(i) }; return true }
func set(i int) { squares[i] = i * i }
func unusedRead() (n int) { n = squares[1]; return n }

type counter int
func (c *counter) get() int { return int(*c) }

func late() {
	var calls []func() int
	var pointers []*int
	for i := 0; i < 2; i++ { calls = append(calls, func() int { return i }) }
	for _, c := range []counter{5, 6} { // a method value
		calls = append(calls, c.get)
	}
	for i, pair := range [][2]int{{7, 0}, {8, 0}} {
		i := i
		pointers = append(pointers, &pair[0], &i)
	}
	skips := 0
	for i := 0; i < 4; i++ { func() { i++; skips++ }() }
	q := new(queue)
	heap.Push(q, 1)
	heap.Push(q, 2)
	bits := 7
	fmt.Println(calls[0](), calls[2](), *pointers[0], *pointers[1], skips, q.descending, Sqrt(9), chance.Len(uint(bits)))
	fmt.Println(rand.Reader != nil, roll(), 1 - -bits, 8 / *pointers[0], bits & ^1, squares)
}
`,
	"b/roll.go": `package b; import "math/rand"; func roll() int { return rand.Intn(1) }`,
	"b/b.go": `package b

import (
	"encoding/json"
	"fmt"
	"math/bits"
	ordering "sort"
	"sync"

	"@/a"
)

// Config embeds another.
type Config struct{ a.Config }

var copied = a.Table
var aConfig = "taken"

type descending []int
func (d descending) Len() int { return len(d) }
func (d descending) Less(i, j int) bool { return d[i] > d[j] }
func (d descending) Swap(i, j int) { d[i], d[j] = d[j], d[i] }

func Run() {
	c := Config{Config: a.Config{Depth: 3, Name: "// not a comment"}}
	text, _ := json.Marshal(c)
	fmt.Println(c.Config.Depth, c.Twice(), aConfig, string(text))

	Two := "local" /* hides a.Two */
	fmt.Println(Two, a.Two, a.Seven, a.Limit(), cap(make([]int, 2)), a.Main(), a.Release)

	var shape a.Shape = a.Square{}
	_, marked := any(a.Plain{}).(a.Marked)
	fmt.Println(shape.Area(), marked)

	pool := sync.Pool{New: func() any { return new(a.Pooled) }}
	order := descending{1, 3, 2}
	ordering.Sort(order)
	fmt.Println(pool.Get().(*a.Pooled).Hello(), a.Word(2), a.Word(bits.Len(4)).Next(), order)

	box := a.Box[string]{Config: c.Config, Item: "boxed"}
	fmt.Println(box.Get(), box.Config.Depth, copied, a.Late)
	late()
}
`,
}

const awkwardOutput = `3 6 taken {"Depth":3,"name":"// not a comment"}
local 2 7 13 2 a.main new
4 false
pooled ww 4 [3 2 1]
boxed 3 [5 6] 9
0 5 7 0 2 [2 1] 3 3
true 0 8 1 6 [0 1 4]
`

func TestLinkingKeepsMeaning(t *testing.T) {
	program, err := link(module(awkward), entryOfB)
	if err != nil {
		t.Fatal(err)
	}
	for _, comments := range []bool{true, false} {
		source, err := program.print("", comments)
		if err != nil {
			t.Fatal(err)
		}
		text := string(source)
		if strings.Contains(text, "unused") {
			t.Errorf("something unused was kept:\n%s", text)
		}
		for _, comment := range []string{"// is kept", " embeds another."} {
			if strings.Contains(text, comment) != comments {
				t.Errorf("with comments %v, %q is wrongly kept or lost:\n%s", comments, comment, text)
			}
		}
		if !strings.Contains(text, "type Square struct") {
			t.Errorf("a name that collides with none has changed:\n%s", text)
		}
		if !comments {
			source = squeeze(source, false)
		}
		if err := checkBundled(source); err != nil {
			t.Error(err)
		}
		if got, _ := execute(t, compile(t, source), nil); got != awkwardOutput {
			t.Errorf("the program printed\n%s\nwant\n%s", got, awkwardOutput)
		}
	}
}

func TestLinkingRefusesWhatCodinGameCannotBuild(t *testing.T) {
	for _, c := range []struct{ head, body, want string }{
		{``, `_ = min(1, 2)`, "b/b.go:6:5: CodinGame's Go 1.18 cannot build this: built-in min requires go1.21"},
		{`import "strings"`, `_ = max(strings.Count("", ""), 2)`, "b/b.go:6:5: CodinGame's Go 1.18"},
		{``, `clear([]int{})`, "clear requires go1.21"},
		{`import "strings"`, `for range strings.Count("", "") {}`, "requires go1.22"},
		{``, `for range func(func() bool) {} {}`, "requires go1.23"},
		{``, `_ = [1]int([]int{1})`, "requires go1.20"},
		{``, `_ = new(3)`, "requires go1.26"},
		{`func f[T any]() { type t int }`, `f[int]()`, "b/b.go:4:24: CodinGame's Go 1.18"},
		{`import "strings"`, `strings.CutPrefix("", "")`, "1.18 cannot build this: undefined: strings.CutPrefix"},
		{`import "time"`, `time.Now().Compare(time.Now())`, "has no field or method Compare"},
		{`import "sync/atomic"; type t struct{ n atomic.Int64 }`, `_ = t{}`, "undefined: atomic.Int64"},
		{`import "slices"`, `slices.Sort([]int{})`, "b/b.go:6:1: CodinGame's Go 1.18 has no package slices"},
		{`import "math/rand/v2"`, `rand.Int()`, "1.18 has no package math/rand/v2"},
		{`func init() { _ = min(1, 2) }`, ``, "b/b.go:4:19: CodinGame's Go 1.18"},
		{`import "example.com/lib"`, `lib.Run()`, "b/b.go:6:1: a submission cannot import example.com/lib"},
		{`import "example.com/go-lib"`, `lib.Run()`, "cannot import example.com/go-lib"},
		{`import "@/c"`, `c.Run()`, "no Go files for mine/c: add that folder to its //go:embed line"},
		{``, `elsewhere()`, "left out by the //go:embed line"},
		{`import "github.com/broadside/broadside/models"`, `_ = models.Model{}`, "it may use only env"},
		{`import "github.com/broadside/broadside/env/gym"`, `gym.Defaults()`, "it may use only env"},
		{`import "C"`, `C.puts(nil)`, "cannot use cgo"},
		{`func fast()`, `fast()`, "assembly"},
		{"import _ \"embed\"\n//go:embed x\nvar x string", `_ = x`, "cannot embed another"},
		{"import _ \"embed\"\nvar (\n//go:embed x\nx string\n)", `_ = x`, "cannot embed another"},
	} {
		source := "//go:build go1.18\n\npackage b\n" + c.head + "\nfunc Run() {\n" + c.body + "}"
		_, err := link(module(map[string]string{"b/b.go": source}), entryOfB)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
