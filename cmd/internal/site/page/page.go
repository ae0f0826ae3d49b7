// Package page reads the Markdown pages of the course.
//
// A page is prose with directives in it. A directive is an HTML comment, so a
// git host hides it. Package docgen writes the text under each directive, and
// package site draws it in its own way. Start with [Split];
// docs/en/manual/contributing.md lists the directives.
package page

import (
	"encoding/csv"
	"path"
	"slices"
	"strings"
	"unicode"
)

// End closes the generated text under a directive.
const End = "<!-- end -->"

var (
	// generated lists the directives that "make docs" writes text under.
	generated = []string{"code", "scene", "hero", "frame", "figure", "choose"}
	// marks lists the directives that only describe what comes after them.
	marks = []string{"columns", "server", "fails"}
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
func Split(markdown string) []Part {
	var parts []Part
	var fence Fence
	var text strings.Builder // the lines since the last part
	endProse := func() {
		if text.Len() > 0 {
			parts = append(parts, Part{Text: text.String()})
		}
		text.Reset()
	}
	for line := range strings.Lines(markdown) {
		inCode := fence.Holds(line)
		directive, isDirective := parseDirective(line)
		switch {
		case inCode:
			text.WriteString(line)
		case isDirective:
			endProse()
			parts = append(parts, directive)
		case strings.TrimSpace(line) == End && lastNeedsText(parts):
			parts[len(parts)-1].Text = text.String()
			text.Reset()
		default:
			text.WriteString(line)
		}
	}
	endProse()
	return parts
}

// lastNeedsText reports whether the last part is a directive whose text has not been read yet.
func lastNeedsText(parts []Part) bool {
	if len(parts) == 0 {
		return false
	}
	last := parts[len(parts)-1]
	return last.Generated() && last.Text == ""
}

func parseDirective(line string) (Part, bool) {
	inside, opens := strings.CutPrefix(line, "<!--")
	inside, closes := strings.CutSuffix(strings.TrimSpace(inside), "-->")
	if !opens || !closes {
		return Part{}, false
	}
	// A CSV reader splits the words and keeps "quoted arguments" together.
	reader := csv.NewReader(strings.NewReader(strings.TrimSpace(inside)))
	reader.Comma = ' '
	reader.TrimLeadingSpace = true
	reader.LazyQuotes = true
	words, err := reader.Read()
	if err != nil {
		return Part{}, false
	}
	name := words[0]
	if !slices.Contains(generated, name) && !slices.Contains(marks, name) {
		return Part{}, false
	}
	return Part{Directive: name, Args: words[1:], Comment: line}, true
}

// Fence tracks whether the lines of a page are inside a fenced code block.
type Fence struct {
	opener string // the backticks that opened the current block; "" outside one
}

// Holds reports whether a line belongs to a code block. Call it for every line, in order.
func (f *Fence) Holds(line string) bool {
	line = strings.TrimSpace(line)
	rest := strings.TrimLeft(line, "`")
	ticks := strings.TrimSuffix(line, rest)
	if f.opener == "" {
		if len(ticks) >= 3 && !strings.Contains(rest, "`") {
			f.opener = ticks
		}
		return f.opener != ""
	}
	if rest == "" && len(ticks) >= len(f.opener) {
		f.opener = ""
	}
	return true
}

// Anchor returns the anchor that a git host gives a heading.
func Anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_':
			return r
		case unicode.IsLetter(r), unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// Language returns the name that a fenced code block uses for a file's language.
func Language(file string) string {
	extension := strings.TrimPrefix(path.Ext(file), ".")
	switch extension {
	case "py":
		return "python"
	case "mjs":
		return "js"
	}
	return extension
}
