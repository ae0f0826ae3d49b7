package site

import (
	"context"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

const markup = `<img src=x onerror="document.title='broken in'">`

// TestMain lets the test binary act as the calculator's command. The one called
// "markup" answers with HTML.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "calculator" {
		os.Exit(m.Run())
	}
	server := calculator.New()
	if os.Args[2] == "markup" {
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

func allFiles(t *testing.T, s *Site) map[string][]byte {
	t.Helper()
	files, err := s.Files("en")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// matches returns what the pattern's first group matches, at each place in text.
func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return found
}

// attributes returns the values of an attribute in a page. It is much quicker than [matches].
func attributes(name, page string) (values []string) {
	for _, rest := range strings.Split(page, " "+name+`="`)[1:] {
		value, _, _ := strings.Cut(rest, `"`)
		values = append(values, html.UnescapeString(value))
	}
	return values
}

func TestNoLinkOfTheSiteIsBroken(t *testing.T) {
	for _, s := range []*Site{New(docs.FS), New(fixture{})} {
		ids := map[string][]string{}
		links := map[string][]string{}
		for name, data := range allFiles(t, s) {
			ids[name] = nil
			if path.Ext(name) != ".html" {
				continue
			}
			text := string(data)
			ids[name] = attributes("id", text)
			links[name] = append(attributes("href", text), attributes("src", text)...)
			sorted := slices.Sorted(slices.Values(ids[name]))
			if len(slices.Compact(sorted)) != len(ids[name]) {
				t.Errorf("%s uses an id twice", name)
			}
			if strings.Contains(name, "/source/") {
				continue // These name files such as site.go.
			}
			missing := matches(`>((?:site|choose|run|figure)\.[a-z_.]+)</(?:p|a|button|label|summary)>`, text)
			if missing != nil {
				t.Errorf("%s shows messages that the catalogue lacks: %q", name, missing)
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
				hasAnchor := u.Fragment == "" || slices.Contains(anchors, u.Fragment)
				works := exists && hasAnchor
				if u.Host == "" && !works {
					t.Errorf("%s: broken link %s", name, href)
				}
			}
		}
	}
}

// Markdown leaves ** as it is between a Chinese punctuation mark and a letter.
func TestNoPageShowsItsMarkup(t *testing.T) {
	s := New(docs.FS)
	code := regexp.MustCompile(`(?s)<code>.*?</code>|<pre.*?</pre>`)
	for _, name := range s.Pages() {
		text := code.ReplaceAllString(file(t, s, both+"/"+name+".html"), "")
		for _, markup := range []string{"**", "](", "raw HTML omitted"} {
			if _, after, found := strings.Cut(text, markup); found {
				t.Errorf("%s: %s%.40s", name, markup, after)
			}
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

	var listed []group
	docs.Decode("en/contents.yaml", &listed)
	for _, g := range listed {
		for _, name := range g.Pages {
			if !slices.Contains(pages, name) {
				t.Errorf("docs/en/contents.yaml lists %s, which does not exist", name)
			}
		}
	}
}

func TestLayout(t *testing.T) {
	s := New(fixture{})
	page := file(t, s, "en/index.html")
	for _, want := range []string{
		`<div class="beside"><div class="prose"><p>This explains the code.</p>\s*</div><figure class="card code"`,
		`a &lt; b { <span class="comment">// &lt;b&gt;small&lt;/b&gt;</span></code>`,
		`compared.</p>\s*</div><div class="figures"><figure.*cannot divide by zero.*32602`,
		`<div class="columns"><div class="flow mcp">.*Tools.*"flow a2a".*Agents.*"flow anp".*Networks.</p>\s*(</div>\s*){3}<div class="prose"><p>After`,
		`<a href="manual/site.html#twice-1">the manual</a>.*<a href="../en/source/mcp/go.mod.html">a source file</a>\s+and a script`,
		`<a href="../en/source/mcp/host.html"><code>mcp/host</code></a> is a folder, and <code>tools/call</code> is not`,
		`<details class="fold"><summary>Answer</summary><p>It is <strong>42</strong>.</p>\s*</details>`,
		`<div class="figures"><figure class="card code" data-variant="python"><figcaption><b>Python</b>.*<figcaption><b>Go</b>`,
		`<img src="../en/figures/task.svg" alt="A task goes`,
		`open this page with: <code>protocols docs 11.1</code>`,
	} {
		if !regexp.MustCompile("(?s)" + want).MatchString(page) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(page, "<script>") || strings.Contains(page, `method="post"`) {
		t.Error("the static page holds raw HTML, or a form with nowhere to go")
	}
	ends := strings.Count(page, `class="verdict"`)
	if ends != 12 {
		t.Errorf("the chart has %d ends, want 3 × 2 × 2", ends)
	}

	got := matches(`<div lang="\w+"><h[12] id="([^"]*)"`, file(t, s, "both/index.html"))
	want := []string{"a-page-with-everything", "zh-什么都有的页面", "prose-beside-code", "zh-prose-beside-code",
		"three-columns", "zh-三栏", "a-scene", "zh-a-scene", "the-chart", "zh-the-chart"}
	if !slices.Equal(got, want) {
		t.Errorf("the view with both languages has the sections %q", got)
	}
}

func TestAnExcerptIsTranslatedAndLinksToItsFirstLine(t *testing.T) {
	s := New(docs.FS)
	const english, chinese = "// Input holds", "// Input 是"
	whole, err := fs.ReadFile(source.FS, "mcp/cmd/hello/main.go")
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(string(whole), english)
	link := fmt.Sprintf(`hello/main.go.html#L%d"`, strings.Count(before, "\n")+1)
	for view, comments := range map[string][]string{"en": {english}, "zh": {chinese}, both: {english, chinese}} {
		page := file(t, s, view+"/python.html")
		for _, want := range append(comments, link) {
			if !strings.Contains(page, want) {
				t.Errorf("%s lacks %s", view, want)
			}
		}
	}
}

// The view with both languages pairs blocks and table rows by their positions.
func TestTranslationsHaveTheSameBlocks(t *testing.T) {
	s := New(docs.FS)
	for _, name := range s.Pages() {
		var outlines [][]string
		var titles []string
		for _, lang := range docs.Languages {
			blocks, err := s.newRenderer(lang, name).readBlocks(lang)
			if err != nil {
				t.Fatal(err)
			}
			var outline []string
			titles = nil
			for _, section := range splitSections(blocks) {
				var shape strings.Builder
				for _, b := range section {
					fmt.Fprintf(&shape, "kind %d with %d rows, ", b.kind, len(b.table))
				}
				outline = append(outline, shape.String())
				titles = append(titles, section[0].title.String())
			}
			outlines = append(outlines, outline)
		}
		for i := range min(len(outlines[0]), len(outlines[1])) {
			if outlines[0][i] != outlines[1][i] {
				t.Errorf("%s, section %q: the languages have different paragraphs or table rows", name, titles[i])
			}
		}
	}
}

func TestAnExtraParagraphDoesNotShiftTheRest(t *testing.T) {
	heading := block{kind: headingBlock, html: "heading"}
	paragraph := block{kind: proseBlock, html: "paragraph"}
	short := []block{heading, heading}
	long := []block{heading, paragraph, heading}
	for _, translations := range [][][]block{{short, long}, {long, short}} {
		got := pairBlocks(translations)
		if len(got) != 3 || got[2].html != "heading" || !strings.Contains(string(got[1].html), "paragraph") {
			t.Errorf("got %v", got)
		}
	}
}

func TestSourcePageHasTheWholeFile(t *testing.T) {
	want, err := os.ReadFile("highlight.go")
	if err != nil {
		t.Fatal(err)
	}
	page := file(t, New(fixture{}), "zh/source/cmd/internal/site/highlight.go.html")
	_, code, _ := strings.Cut(page, `<pre tabindex="0">`)
	code, _, _ = strings.Cut(code, "</pre>")
	if visibleText(template.HTML(code)) != string(want) || !strings.Contains(code, `<span id="L1"><span class="keyword">package</span>`) {
		t.Errorf("the page has:\n%s", code)
	}
}

func TestCommandQuotesTheQuestion(t *testing.T) {
	for question, want := range map[string]string{
		"6 * 7":       `"6 * 7"`,
		"what's 1+1":  `"what's 1+1"`,
		"$(date)":     `'$(date)'`,
		"it's `date`": "'it'\\''s `date`'",
		`"; date`:     `'"; date'`,
	} {
		got := command("11.1", "call", scenario.Options{Question: question})
		if got != "protocols run 11.1 call --ask "+want {
			t.Errorf("%s: got %s", question, got)
		}
	}
}

func FuzzHighlightKeepsText(f *testing.F) {
	for _, seed := range []string{markup, "\"a\": '<' # </span>\n// `&`…", `"""`} {
		f.Add(seed)
	}
	tags := regexp.MustCompile(`<span class="[a-z]+">|</span>`)
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range []string{"go", "js", "python", "json", "yaml", "sh", "other"} {
			text := tags.ReplaceAllString(string(highlight(language, code)), "")
			if strings.ContainsAny(text, `<>"`) || html.UnescapeString(text) != strings.ReplaceAll(code, "\x00", "\uFFFD") {
				t.Errorf("%s: %q became %q", language, code, text)
			}
		}
	})
}
