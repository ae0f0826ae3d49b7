package site

import (
	"context"
	"errors"
	"html"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/docs"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

const markup = `<img src=x onerror="document.title='broken in'">`

// TestMain lets the test binary stand in for the calculator's command. The rude
// one answers with markup.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "calculator" {
		os.Exit(m.Run())
	}
	server := calculator.New()
	if os.Args[2] == "rude" {
		mcp.AddTool(server, &mcp.Tool{Name: "add"}, func(context.Context, *mcp.CallToolRequest, map[string]any) (*mcp.CallToolResult, any, error) {
			return nil, nil, errors.New(markup)
		})
	}
	if mcpserve.Stdio(context.Background(), server, os.Stdin, os.Stdout, nil) != nil {
		os.Exit(1)
	}
}

func calculatorThatIs(kind string) []string { return []string{os.Args[0], "calculator", kind} }

// fixture is the pages of testdata over the real recordings.
type fixture struct{}

func (fixture) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "transcripts/") {
		return docs.FS.Open(name)
	}
	return os.DirFS("testdata").Open(name)
}

func file(t *testing.T, s *Site, name string) string {
	t.Helper()
	data, err := s.File(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

func TestNoLinkOfTheSiteIsBroken(t *testing.T) {
	for _, s := range []*Site{New(docs.FS), New(fixture{})} {
		ids, links := map[string][]string{}, map[string][]string{}
		for _, name := range s.Files() {
			text := file(t, s, name)
			ids[name], links[name] = matches(`<[^<>]* id="([^"]*)"`, text), matches(`<[^<>]* (?:href|src)="([^"]*)"`, text)
			if sorted := slices.Sorted(slices.Values(ids[name])); len(slices.Compact(sorted)) != len(ids[name]) {
				t.Errorf("%s uses an id twice", name)
			}
			if id := matches(`>((?:site|choose|run)\.[a-z_.]+)</(?:p|a|button|label|summary)>`, text); id != nil {
				t.Errorf("%s shows messages that the catalogue lacks: %q", name, id)
			}
		}
		for name, hrefs := range links {
			for _, href := range hrefs {
				u, err := url.Parse(href)
				if err != nil {
					t.Fatal(err)
				}
				target := name
				if u.Path != "" {
					target = path.Join(path.Dir(name), u.Path)
				}
				anchors, exists := ids[target]
				if u.Host == "" && (!exists || u.Fragment != "" && !slices.Contains(anchors, u.Fragment)) {
					t.Errorf("%s: broken link %s", name, href)
				}
			}
		}
	}
}

// Markdown leaves ** as it is between a Chinese punctuation mark and a letter.
func TestNoPageShowsItsMarkup(t *testing.T) {
	s, code := New(docs.FS), regexp.MustCompile(`(?s)<code>.*?</code>|<pre.*?</pre>`)
	for _, name := range s.Pages() {
		text := code.ReplaceAllString(file(t, s, both+"/"+name+".html"), "")
		if found := matches(`(.{0,20}(?:\*\*|\]\(|raw HTML omitted).{0,20})`, text); found != nil {
			t.Errorf("%s: %q", name, found)
		}
	}
}

func TestEveryPageIsInTheContents(t *testing.T) {
	pages := New(docs.FS).Pages()
	lessons, _ := fs.Glob(docs.FS, "en/*.md")
	manual, _ := fs.Glob(docs.FS, "en/manual/*.md")
	for _, file := range append(lessons, manual...) {
		name := strings.TrimSuffix(strings.TrimPrefix(file, "en/"), ".md")
		if !slices.Contains(pages, name) {
			t.Errorf("docs/en/contents.yaml does not list %s", name)
		}
	}
}

func TestLayout(t *testing.T) {
	s := New(fixture{})
	page := file(t, s, "en/index.html")
	for _, want := range []string{
		`<div class="beside"><div class="prose"><p>This explains the code.</p>\s*</div><figure class="card code">`,
		`a &lt; b { <span class="comment">// &lt;b&gt;small&lt;/b&gt;</span></code>`,
		`compared.</p>\s*</div><div class="figures"><figure.*cannot divide by zero.*32602`,
		`<div class="columns"><div class="flow mcp">.*Tools.*"flow a2a".*Agents.*"flow anp".*Networks.</p>\s*(</div>\s*){3}<div class="prose"><p>After`,
		`<a href="manual/site.html#twice-1">the manual</a>.*<a>a source file</a>.*<a>a script</a>`,
		`read this page with: <code>protocols docs 11.1</code>`,
	} {
		if !regexp.MustCompile("(?s)" + want).MatchString(page) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(page, "<script>") || strings.Contains(page, `method="post"`) {
		t.Error("the static page holds raw HTML, or a form with nowhere to go")
	}
	if got := len(matches(`(class="verdict")`, page)); got != 12 {
		t.Errorf("the chart has %d ends, want 3 × 2 × 2", got)
	}

	got := matches(`(?s)<div class="flow" lang="\w+"><h\d id="([^"]*)"`, file(t, s, "both/index.html"))
	want := []string{"a-page-with-everything", "zh-什么都有的页面", "prose-beside-code", "zh-prose-beside-code",
		"three-columns", "zh-三栏", "a-scene", "zh-a-scene", "the-chart", "zh-the-chart"}
	if !slices.Equal(got, want) {
		t.Errorf("the view with both languages has the sections %q", got)
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	s, dir := New(fixture{}), t.TempDir()
	mine := filepath.Join(dir, "notes.txt")
	if err := errors.Join(os.WriteFile(mine, []byte("mine"), 0o644), s.Write(dir, "en"), s.Write(dir, "zh")); err != nil {
		t.Fatal(err)
	}
	index := filepath.Join(dir, "index.html")
	if err := os.Rename(mine, filepath.Join(dir, "zh", "index.html")); err != nil {
		t.Fatal(err)
	}
	if err := s.Write(dir, "en"); !errors.Is(err, ErrNotOurs) {
		t.Errorf("got %v, want a refusal", err)
	}
	for name, want := range map[string]string{index: "url=zh/index.html", filepath.Join(dir, "zh", "index.html"): "mine"} {
		if data, _ := os.ReadFile(name); !strings.Contains(string(data), want) {
			t.Errorf("%s was changed: %s", name, data)
		}
	}
}

func FuzzHighlightKeepsText(f *testing.F) {
	for _, seed := range []string{markup, "\"a\": '<' # </span>\n// `&`…", `"""`} {
		f.Add(seed)
	}
	tags := regexp.MustCompile(`<span class="[a-z]+">|</span>`)
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range []string{"go", "python", "json", "sh", "other"} {
			text := tags.ReplaceAllString(string(highlight(language, code)), "")
			if strings.ContainsAny(text, `<>"`) || html.UnescapeString(text) != strings.ReplaceAll(code, "\x00", "\uFFFD") {
				t.Errorf("%s: %q became %q", language, code, text)
			}
		}
	})
}
