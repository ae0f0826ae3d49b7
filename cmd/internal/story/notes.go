package story

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// annotations holds one step's notes. Each note is shown once, at the first field
// that it fits, so that a repeated call does not repeat its explanation.
type annotations struct {
	notes map[string]map[string]string // by frame name, then by field
	used  map[noteKey]bool
}

// noteKey names one field of a frame. An empty field stands for the frame itself.
type noteKey struct{ frame, field string }

func newAnnotations(notes map[string]map[string]string) *annotations {
	return &annotations{notes: notes, used: map[noteKey]bool{}}
}

// line returns text as the line for a field of the frame called name. The first
// time, the line has the field's note.
func (a *annotations) line(name, field, text string) Line {
	key := noteKey{frame: name, field: field}
	if a.used[key] {
		return Line{Text: text}
	}
	a.used[key] = true
	return Line{Text: text, Field: field, Note: a.notes[name][field]}
}

// frameWithFailure is like frame, but also shows why a call failed. The narration
// expects success, and the reader's own question may not have it.
func (a *annotations) frameWithFailure(frame wire.Frame) ([]Line, bool) {
	return a.frame(frame, failureFields(frame)...)
}

// frame returns the lines to show of a frame, and whether to show the frame at
// all. extra names JSON paths to show besides those that have notes.
func (a *annotations) frame(frame wire.Frame, extra ...string) ([]Line, bool) {
	name := Name(frame)
	notes, ok := a.notes[name]
	if !ok {
		return nil, false
	}
	a.used[noteKey{frame: name}] = true
	fields := slices.Sorted(maps.Keys(notes))

	var lines []Line
	for _, field := range fields {
		kind, key, _ := strings.Cut(field, " ")
		switch {
		case kind == "header" && frame.Header.Get(key) != "":
			lines = append(lines, a.line(name, field, key+": "+shorten(frame.Header.Get(key))))
		case kind == "param" && params(frame).Has(key):
			lines = append(lines, a.line(name, field, key+"="+shorten(params(frame).Get(key))))
		}
	}
	text, data := splitBody(frame.Body)
	lines = append(lines, a.textLines(name, shorten(text), false)...)
	lines = append(lines, a.jsonLines(name, data, append(fields, extra...))...)
	return lines, len(lines) > 0 || len(notes) == 0
}

// params returns the parameters in a request's URL or, if it has none, in its form body.
func params(frame wire.Frame) url.Values {
	_, query, ok := strings.Cut(frame.Line, "?")
	if !ok {
		query = frame.Body
	}
	values, _ := url.ParseQuery(query) // A parameter that cannot be read is not shown.
	return values
}

// exhibit returns the lines to show of an exhibit: the picked fields of JSON, or
// all of any other text.
func (a *annotations) exhibit(name, text string) []Line {
	a.used[noteKey{frame: name}] = true
	if gjson.Valid(text) {
		return a.jsonLines(name, text, slices.Collect(maps.Keys(a.notes[name])))
	}
	return a.textLines(name, text, true)
}

// textLines picks lines of plain text by how they start: the field "line event"
// picks the line "event: endpoint". If keepAll is true, it keeps the other lines too.
func (a *annotations) textLines(name, text string, keepAll bool) (lines []Line) {
	fields := slices.Sorted(maps.Keys(a.notes[name]))
	for line := range strings.SplitSeq(text, "\n") {
		i := slices.IndexFunc(fields, func(field string) bool {
			start, ok := strings.CutPrefix(field, "line ")
			return ok && strings.HasPrefix(strings.TrimPrefix(line, `"`), start)
		})
		if i >= 0 {
			lines = append(lines, a.line(name, fields[i], line))
		} else if keepAll {
			lines = append(lines, Line{Text: line})
		}
	}
	return lines
}

// unused lists the notes that no frame or exhibit has used.
func (a *annotations) unused() (notes []string) {
	for name, fields := range a.notes {
		if !a.used[noteKey{frame: name}] {
			notes = append(notes, name)
		}
		for field := range fields {
			if !a.used[noteKey{frame: name, field: field}] {
				notes = append(notes, name+" "+field)
			}
		}
	}
	return notes
}

// splitBody splits a body into its JSON and the text before it, such as the other
// lines of a server-sent event.
func splitBody(body string) (text, data string) {
	data = wire.EventData(body)
	if !gjson.Valid(data) {
		return body, ""
	}
	if data != body {
		text, _, _ = strings.Cut(body, "data:")
	}
	return text, data
}
