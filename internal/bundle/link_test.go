package bundle

import (
	"strings"
	"testing"
	"testing/fstest"
)

// library makes a source tree, in which "@/" stands for the module.
func library(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "@/", modulePrefix))}
	}
	return tree
}

const entryOfB = `package main
import "` + modulePrefix + `b"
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
	"a/new.go":     "//go:build go1.21\n\npackage a\n\nconst Release = \"unused\"\n",
	"a/old.go":     "//go:build !go1.21\r\n\r\npackage a\r\n\r\n// Release is old.\r\nconst Release = \"1.18\"\r\n",
	"a/a_test.go":  "package a\n\nfunc init() { panic(\"unused\") }\n",
	"a/testdata/x": "not Go",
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
}
`,
}

const awkwardOutput = `3 6 taken {"Depth":3,"name":"// not a comment"}
local 2 7 13 2 a.main 1.18
4 false
pooled ww 4 [3 2 1]
boxed 3 [5 6] 9
`

func TestLinkingKeepsMeaning(t *testing.T) {
	program, err := link(library(awkward), entryOfB)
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
		for _, comment := range []string{"// is kept", "// bConfig embeds another."} {
			if strings.Contains(text, comment) != comments {
				t.Errorf("with comments %v, %q is wrongly kept or lost:\n%s", comments, comment, text)
			}
		}
		if !strings.Contains(text, "type Square struct") {
			t.Errorf("a name that collides with none has changed:\n%s", text)
		}
		if got, _ := execute(t, compile(t, source), nil); got != awkwardOutput {
			t.Errorf("the program printed\n%s\nwant\n%s", got, awkwardOutput)
		}
	}
}

func TestLinkingRefusesWhatOneFileCannotHold(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"cannot import example.com/lib": {"b/b.go": `package b; import "example.com/lib"; func Run() { lib.Run() }`},
		"both imported as rand": {
			"b/b.go": `package b; import "math/rand"; func Run() { rand.Int(); other() }`,
			"b/c.go": `package b; import "crypto/rand"; func other() { rand.Read(nil) }`,
		},
	} {
		if _, err := link(library(files), entryOfB); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
