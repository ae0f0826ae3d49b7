package site

import (
	"bytes"
	"encoding/json"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/limit"
)

// frameCard is a frame as a page shows it.
type frameCard struct {
	story.Message
	Anchor     string
	NotedLines []notedLine

	// Only a page of recorded traffic has these.
	Number  int // what notes call the frame, as in "answers #3"
	Note    string
	Mark    Mark
	Problem string
	Stderr  string
}

// notedLine is a line of a message, with its note in each language.
type notedLine struct {
	Text string
	Note phrase
}

// punctuation matches a tag, an entity, or else a character that a line may wrap after.
var punctuation = regexp.MustCompile(`<[^>]*>|&[^;]*;|[;,/+=:#]`)

// HTML returns the line in colour. A long header has no spaces, so this lets a
// browser wrap it after punctuation rather than in the middle of a word.
func (l notedLine) HTML() template.HTML {
	html := string(highlight("json", l.Text))
	return template.HTML(punctuation.ReplaceAllStringFunc(html, func(match string) string {
		if len(match) > 1 {
			return match
		}
		return match + "<wbr>"
	}))
}

// notedLines merges the same lines as they were narrated in each language of a view.
func notedLines(view string, linesIn func(i int) []story.Line) []notedLine {
	var lines []notedLine
	for n, line := range linesIn(0) {
		note := translate(view, func(i int, _ string) string {
			translated := linesIn(i)
			if n >= len(translated) {
				return ""
			}
			return translated[n].Note
		})
		lines = append(lines, notedLine{Text: line.Text, Note: note})
	}
	return lines
}

// singleFrame draws the frame that a frame directive names.
func (r *renderer) singleFrame(args []string) (template.HTML, error) {
	var narrated []story.Message
	for _, lang := range r.languages {
		m, err := page.Frame(r.site.docs, lang, args)
		if err != nil {
			return "", err
		}
		narrated = append(narrated, m)
	}
	return execute(r.view, "frame", frameCard{
		Message:    narrated[0],
		Anchor:     r.ids.add("frame"),
		NotedLines: notedLines(r.view, func(i int) []story.Line { return narrated[i].Lines }),
	})
}

// Route says who sent the frame to whom. The caller is always on the left.
func (c frameCard) Route() string {
	if c.Kind == wire.Reply {
		return c.To + " ← " + c.From
	}
	return c.From + " → " + c.To
}

// Head returns the frame's HTTP line and headers, if it has any.
func (c frameCard) Head() string {
	lines := []string{c.Line}
	for _, name := range slices.Sorted(maps.Keys(c.Header)) {
		for _, value := range c.Header[name] {
			lines = append(lines, name+": "+value)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// IndentedBody returns the frame's body, indented if it is JSON. Very deep JSON
// is left as it is, because its indentation would be far larger than the JSON.
func (c frameCard) IndentedBody() string {
	body := []byte(c.Body)
	var indented bytes.Buffer
	if limit.CheckDepth(body) != nil || json.Indent(&indented, body, "", "  ") != nil {
		return strings.TrimSpace(c.Body)
	}
	return strings.TrimSpace(indented.String())
}

// WholeLabel names the message that stands above the whole frame. It tells the
// reader if indentation was added, which the frame's size does not count.
func (c frameCard) WholeLabel() string {
	if c.IndentedBody() != strings.TrimSpace(c.Body) {
		return "site.whole_indented"
	}
	return "site.whole"
}
