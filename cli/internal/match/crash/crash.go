// Package crash finds, in what a program wrote to stderr, the words that say why it ended.
package crash

import (
	"regexp"
	"slices"
	"strings"
)

// A rule knows one shape of report. It is given the lines from the one that opens the report.
type rule struct {
	opens *regexp.Regexp
	cause func(report []string) string
}

var rules = []rule{
	// Python's cause follows the indented frames.
	{regexp.MustCompile(`^Traceback \(most recent call last\):`), afterFrames},
	// Rust, C++, Mono and Dart give a heading, and the message on the next line.
	{regexp.MustCompile(`^thread '.*panicked at .*:$|^terminate called after|^Unhandled [Ee]xception:$`), twoLines},
	// These put the cause first, and then the stack or a hint.
	{regexp.MustCompile(strings.Join([]string{
		`^(panic|fatal error): `,                         // Go
		`^(Exception in thread |Caused by: |Caught: )`,   // Java, Kotlin, Scala and Groovy
		`^(Error: Could not find|Error occurred during)`, // the JVM itself
		`^(Unhandled exception\. |Stack overflow\.)`,     // .NET
		`^thread '.*(panicked at|overflowed its stack)`,  // Rust, before 1.73 or out of stack
		`(^|^PHP |: )(Fatal|Parse) error: `,              // PHP, Swift and OCaml
		`^\S+:\d+:in .*\([\w:]+\)$`,                      // Ruby
		`^(\S*/)?lua\S*: `,                               // Lua
		`^SUMMARY: \w+Sanitizer`,                         // C and C++
		`^[\w.]+@\S+\(\d+\): `,                           // D
	}, "|")), func(report []string) string { return report[0] }},
}

// pointer is the line with which Node marks the source that threw. The error comes next.
var pointer = regexp.MustCompile(`^\s*\^+$`)

// trailer matches what follows a cause in reports that no rule knows, such as Haskell's and Perl's.
var trailer = regexp.MustCompile(`^(\s|#\d|[\]}]$|note: |exit status \d+$|Node\.js v\d|` +
	`(CallStack|HasCallStack|[Ss]tack (trace|traceback|backtrace))\b.*:$|` +
	`Execution of .* aborted|BEGIN failed|(Aborted|Abort trap)\b)`)

// Cause returns the line or two of stderr most likely to hold the error, or "" if it is blank.
func Cause(stderr string) string {
	var lines []string
	for line := range strings.Lines(stderr) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	fromNode := strings.HasPrefix(lines[len(lines)-1], "Node.js v")
	for i, line := range slices.Backward(lines) {
		if fromNode && pointer.MatchString(line) {
			return strings.TrimSpace(lines[i+1])
		}
		for _, r := range rules {
			if r.opens.MatchString(line) {
				return strings.TrimSpace(r.cause(lines[i:]))
			}
		}
	}
	for _, line := range slices.Backward(lines) {
		if !trailer.MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[len(lines)-1])
}

func afterFrames(report []string) string {
	for _, line := range report[1:] {
		if !strings.HasPrefix(line, " ") {
			return line
		}
	}
	return report[len(report)-1]
}

func twoLines(report []string) string {
	return strings.Join(strings.Fields(strings.Join(report[:min(2, len(report))], " ")), " ")
}

// shortage matches the system's words for a lack of files, processes or threads.
var shortage = regexp.MustCompile(`(?i)too many open files|\bEMFILE\b|\.so\b.*: Error 24|` +
	`fork.*resource temporarily unavailable|can(no|')t fork|failed to create new OS thread|pthread_create failed|` +
	`unable to create (new )?native thread`)

// Shortage reports whether a program's stderr blames a limit of the machine.
func Shortage(stderr string) bool { return shortage.MatchString(stderr) }
