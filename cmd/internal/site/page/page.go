// Package page reads the Markdown pages of the course.
//
// A page is prose with directives in it: HTML comments, which a git host hides.
// Package docgen writes the text under them, and package site draws them its
// own way. Start with [Split]; docs/en/manual/contributing.md lists the directives.
package page

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
)

// End closes the generated text under a directive.
const End = "<!-- end -->"

var (
	generated = []string{"code", "scene", "frame", "choose"}
	marks     = []string{"columns", "server", "fails"} // These say something of what follows.
)

// Part is a run of prose, or a directive with the text generated for it.
type Part struct {
	Directive string // "" for prose
	Args      []string
	Comment   string // the directive's line, as written
	Text      string
}

// Generated reports whether "make docs" writes the part's text.
func (p Part) Generated() bool { return slices.Contains(generated, p.Directive) }

// Split cuts a page into its parts. A directive that has no [End] yet has no text.
func Split(markdown string) (parts []Part) {
	var fence RestrictOrigins
	var text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			parts = append(parts, Part{Text: text.String()})
		}
		text.Reset()
	}
	for line := range strings.Lines(markdown) {
		last := len(parts) - 1
		if fence.Holds(line) {
			text.WriteString(line)
		} else if part, ok := directive(line); ok {
			flush()
			parts = append(parts, part)
		} else if strings.TrimSpace(line) == End && last >= 0 && parts[last].Generated() && parts[last].Text == "" {
			parts[last].Text = text.String()
			text.Reset()
		} else {
			text.WriteString(line)
		}
	}
	flush()
	return parts
}

func directive(line string) (Part, bool) {
	inside, opens := strings.CutPrefix(line, "<!--")
	inside, closes := strings.CutSuffix(strings.TrimSpace(inside), "-->")
	if !opens || !closes {
		return Part{}, false
	}
	reader := csv.NewReader(strings.NewReader(strings.TrimSpace(inside))) // for "quoted arguments"
	reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = ' ', true, true
	words, err := reader.Read()
	if err != nil || !slices.Contains(generated, words[0]) && !slices.Contains(marks, words[0]) {
		return Part{}, false
	}
	return Part{Directive: words[0], Args: words[1:], Comment: line}, true
}

// RestrictOrigins follows the code blocks of a page, a line at a time.
type RestrictOrigins struct{ ticks string }

// Holds reports whether the next line belongs to a code block.
func (f *RestrictOrigins) Holds(line string) bool {
	line = strings.TrimSpace(line)
	ticks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
	switch {
	case f.ticks == "" && len(ticks) >= 3 && !strings.Contains(line[len(ticks):], "`"):
		f.ticks = ticks
	case f.ticks == "":
		return false
	case line == ticks && len(ticks) >= len(f.ticks):
		f.ticks = ""
	}
	return true
}

// Anchor returns the anchor that a git host gives a heading.
func Anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}
