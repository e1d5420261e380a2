package crash

import (
	"strings"
	"testing"
)

// Each report has its cause between « and ».
var reports = map[string]string{
	"plain":   "«out of rum»\n",
	"Node":    "/b.js:1\nlet a;a.b\n        ^\n\n«TypeError: no b»\n    at f (/b.js:1:30)\n\nNode.js v20.20.2\n",
	"Node 2":  "/b.js:1\nthrow 'boom'\n^\n«boom»\n(Use `node --trace-uncaught ...` to show)\n\nNode.js v20.20.2\n",
	"Node 3":  "node:fs:573\n  open(\n  ^\n\n«Error: ENOENT»\n    at f (fs:1:1) {\n  errno: -2\n}\n\nNode.js v22.1.0\n",
	"Node 16": "/b.js:1\nx\n^\n\n«ReferenceError: x is not defined»\n    at f (/b.js:1:1)\n",
	"Python":  "Traceback (most recent call last):\n  File \"b.py\", line 1\n    f()\n    ^^^\n«ValueError: a»\nb\n",
	"syntax":  "  File \"b.py\", line 1\n    x=(\n      ^\n«SyntaxError: '(' was never closed»\n",
	"Go":      "«panic: ahoy»\n\ngoroutine 1 [running]:\nmain.main()\n\t/b.go:3 +0x25\nexit status 2\n",
	"Java": "«Exception in thread \"main\" java.lang.StackOverflowError»\n" +
		strings.Repeat("\tat P.f(P.java:3)\n", 1024),
	"nested":  "Exception in thread \"main\" E\n\tat P.f(P.java:3)\n«Caused by: java.lang.Error: x»\n\t... 1 more\n",
	"C#":      "«Unhandled exception. System.FormatException: bad»\n   at P.Main()\n",
	"Mono":    "«Unhandled Exception:\nSystem.Exception: bad»\n  at P.Main ()\n",
	"Dart":    "«Unhandled exception:\nRangeError: bad»\n#0      main (file:///b.dart:2:3)\n",
	"Rust":    "«thread 'main' (119) panicked at r.rs:1:48:\nindex out of bounds»\nnote: run with `RUST_BACKTRACE=1`\n",
	"Rust 2":  "«thread 'main' panicked at 'bad', r.rs:1:48»\nnote: run with `RUST_BACKTRACE=1`\n",
	"C++":     "«terminate called after throwing an instance of 'std::out_of_range'\n  what():  at»\n",
	"C":       "«b: b.c:3: main: Assertion `n > 0' failed.»\nAborted (core dumped)\n",
	"ASan":    "==1==ERROR: x\n    #0 0x1 in main\n«SUMMARY: AddressSanitizer: SEGV b.c:3 in main»\n==1==ABORTING\n",
	"Ruby":    "«b.rb:1:in `f': undefined method `x' (NoMethodError)»\nDid you mean?  y\n\tfrom b.rb:2:in `<main>'\n",
	"PHP":     "«PHP Fatal error:  Uncaught Exception: bad in b.php:2»\nStack trace:\n#0 {main}\n  thrown in b.php\n",
	"Lua":     "«lua: b.lua:1: bad»\nstack traceback:\n\t[C]: in function 'error'\n",
	"Perl":    "«Global symbol \"$x\" at -e line 1.»\nExecution of -e aborted due to compilation errors.\n",
	"Haskell": "«bot: Prelude.head: empty list»\nCallStack (from HasCallStack):\n  error, called at List.hs:1\n",
	"Swift":   "«main.swift:3: Fatal error: bad»\nCurrent stack trace:\n0    libswiftCore.so\n",
	"D":       "«core.exception.RangeError@b.d(3): Range violation»\n----------------\n??:? _Dmain\n",
}

func TestTheCauseIsFoundInAnyLanguage(t *testing.T) {
	unmark := strings.NewReplacer("«", "", "»", "")
	for language, report := range reports {
		want := report[strings.Index(report, "«")+len("«") : strings.Index(report, "»")]
		for _, end := range []string{"\n", "\r\n"} {
			got := Cause(strings.ReplaceAll("thinking\n"+unmark.Replace(report), "\n", end))
			if strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(want), " ") {
				t.Errorf("%s: got %q, want %q", language, got, want)
			}
		}
	}
}

func TestOnlyTheMachinesLimitsAreAShortage(t *testing.T) {
	for stderr, want := range map[string]bool{
		"OSError: [Errno 24] Too many open files":                              true,
		"bot: libc.so.6: cannot open shared object file: Error 24":             true,
		"bash: fork: retry: Resource temporarily unavailable":                  true,
		"runtime: failed to create new OS thread (have 2 already; errno=11)":   true,
		"bot: libx.so.1: cannot open shared object file: No such file or dire": false,
		"Error: EAGAIN: resource temporarily unavailable, read":                false,
	} {
		if Shortage(stderr) != want {
			t.Errorf("%q: want %v", stderr, want)
		}
	}
}

func FuzzCause(f *testing.F) {
	for _, report := range reports {
		f.Add(report[:min(len(report), 200)])
	}
	f.Fuzz(func(t *testing.T, stderr string) {
		for word := range strings.FieldsSeq(Cause(stderr)) {
			if !strings.Contains(stderr, word) {
				t.Errorf("made up %q", word)
			}
		}
	})
}
