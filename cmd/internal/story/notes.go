package story

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// Line is a piece of a message, with … where something is folded away.
type Line struct {
	Text  string
	Field string // the header or JSON path that Note explains
	Note  string
}

// notebook hands out one step's notes. Each is given once, at the first field
// that it fits, so a repeated call is shown without repeating the lesson.
type notebook struct {
	notes map[string]map[string]string
	used  map[[2]string]bool
}

func newNotebook(notes map[string]map[string]string) *notebook {
	return &notebook{notes: notes, used: map[[2]string]bool{}}
}

// only returns a notebook that picks these fields of one frame, with no notes.
func only(name string, fields []string) *notebook {
	notes := map[string]string{}
	for _, field := range fields {
		notes[field] = ""
	}
	return newNotebook(map[string]map[string]string{name: notes})
}

// take returns the line for a field of the frame called name.
func (n *notebook) take(name, field, text string) Line {
	if n.used[[2]string{name, field}] {
		return Line{Text: text}
	}
	n.used[[2]string{name, field}] = true
	return Line{Text: text, Field: field, Note: n.notes[name][field]}
}

// frame returns the part of a frame that matters, and whether the step shows the frame at all.
func (n *notebook) frame(frame wire.Frame) ([]Line, bool) {
	name := Name(frame)
	fields, shown := n.notes[name]
	if !shown {
		return nil, false
	}
	n.take(name, "", "")
	var lines []Line
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if header, ok := strings.CutPrefix(field, "header "); ok && frame.Header.Get(header) != "" {
			lines = append(lines, n.take(name, field, header+": "+shorten(frame.Header.Get(header))))
		}
	}
	lines = append(lines, n.body(name, frame.Body)...)
	if len(lines) == 0 { // The reader's own question may get an error that no note foresees.
		lines = only(name, []string{"error.message"}).body(name, frame.Body)
	}
	return lines, len(lines) > 0 || len(fields) == 0
}

func (n *notebook) exhibit(name, text string) []Line {
	n.take(name, "", "")
	if gjson.Valid(text) {
		return n.body(name, text)
	}
	return n.text(name, text, true)
}

func (n *notebook) body(name, body string) []Line {
	envelope, data := payload(body)
	return append(n.text(name, shorten(envelope), false), n.json(name, data)...)
}

// text picks lines of plain text by how they start: the field "line event"
// explains the line "event: endpoint".
func (n *notebook) text(name, text string, all bool) (lines []Line) {
	fields := slices.Sorted(maps.Keys(n.notes[name]))
	for line := range strings.SplitSeq(text, "\n") {
		i := slices.IndexFunc(fields, func(field string) bool {
			start, ok := strings.CutPrefix(field, "line ")
			return ok && strings.HasPrefix(strings.TrimPrefix(line, `"`), start)
		})
		if i >= 0 {
			lines = append(lines, n.take(name, fields[i], line))
		} else if all {
			lines = append(lines, Line{Text: line})
		}
	}
	return lines
}

// payload splits a body into its JSON and whatever text surrounds it, such as
// the other lines of a server-sent event.
func payload(body string) (text, data string) {
	if gjson.Valid(body) {
		return "", body
	}
	if before, data, _ := strings.Cut(body, "data: "); gjson.Valid(data) {
		return before, data
	}
	return body, ""
}

func (n *notebook) unused() (notes []string) {
	for name, fields := range n.notes {
		for _, field := range append(slices.Collect(maps.Keys(fields)), "") {
			if !n.used[[2]string{name, field}] {
				notes = append(notes, strings.TrimSpace(name+" "+field))
			}
		}
	}
	return notes
}

// Pick returns the message cut down to fields, in place of those that the
// narration picked, and whether the message has them all. A field written
// PATH=VALUE must also have that value.
func (m Message) Pick(fields []string) (Message, bool) {
	_, data := payload(m.Body)
	var paths []string
	for _, field := range fields {
		path, want, exact := strings.Cut(field, "=")
		if exact && gjson.Get(data, path).String() != want {
			return m, false
		}
		paths = append(paths, path)
	}
	n := only(Name(m.Frame), paths)
	m.Lines, m.Shown = n.frame(m.Frame)
	return m, len(n.unused()) == 0
}

// Name returns what the narration calls a frame: "tools/call", or "tools/call reply".
func Name(frame wire.Frame) string {
	if frame.Kind == wire.Reply {
		return frame.Name + " reply"
	}
	return frame.Name
}
