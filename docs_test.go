package broadside

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeBlock   = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// prose returns a page without its code blocks, or "" if there is no such page.
func prose(files fs.FS, page string) string {
	text, _ := fs.ReadFile(files, page)
	return codeBlock.ReplaceAllString(string(text), "")
}

// links returns a page's relative links, as paths from the root with any anchor.
func links(files fs.FS, page string) (targets []string) {
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(files, page), ""), -1) {
		switch target := match[1]; {
		case strings.HasPrefix(target, "#"):
			targets = append(targets, page+target)
		case !strings.Contains(target, "://"):
			targets = append(targets, path.Join(path.Dir(page), target))
		}
	}
	return targets
}

// resolves reports whether a target's file exists, and has a heading to which GitHub gives the target's anchor.
func resolves(files fs.FS, target string) bool {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	if !hasAnchor {
		_, err := fs.Stat(files, file)
		return err == nil
	}
	return slices.ContainsFunc(heading.FindAllStringSubmatch(prose(files, file), -1), func(match []string) bool {
		return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

func TestEveryLinkInTheDocsResolves(t *testing.T) {
	files := os.DirFS(".")
	pages, _ := fs.Glob(files, "docs/*.md")
	if len(pages) == 0 {
		t.Fatal("found no pages")
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, target := range links(files, page) {
			if !resolves(files, target) {
				t.Errorf("%s links to %s, which does not exist", page, target)
			}
		}
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	files := fstest.MapFS{
		"README.md": {Data: []byte("## A bot's `input`\n```sh\n# comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n[a](#top) [b](../README.md#a-bots-input) [c](https://go.dev) `f[i](x)`\n" +
			"[d](gone.md) [e](#gone) [f](../README.md#comment)")},
	}
	broken := slices.DeleteFunc(links(files, "docs/a.md"), func(target string) bool { return resolves(files, target) })
	want := []string{"docs/gone.md", "docs/a.md#gone", "README.md#comment"}
	if !slices.Equal(broken, want) {
		t.Errorf("the broken links are %q, want %q", broken, want)
	}
}
