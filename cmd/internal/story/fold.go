package story

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Widths, in characters.
const (
	notedWidth = 38  // A field with a note tries to fit in this, to leave room for the note.
	lineWidth  = 70  // Fields without notes share a line up to this width.
	valueWidth = 56  // A longer object or array is shown as {…} or […].
	textWidth  = 120 // A string of more than twice this length is cut to it.
)

// pickedField is one field to show, with the keys and brackets around it.
type pickedField struct {
	Line
	before, after string
	beforeDepth   int // how deeply before is nested
	depth         int // how deeply the field itself is nested
}

// jsonLines returns the lines that show these fields of data, and leave out the
// rest. name is the frame's name, under which the fields' notes are found.
func (a *annotations) jsonLines(name, data string, fields []string) (lines []Line) {
	paths := map[string]string{}
	for _, field := range fields {
		paths[field] = field
	}
	for _, field := range a.pickFields(name, gjson.Parse(data), paths, 0) {
		line := field.Line
		line.Text += field.after

		maxWidth := lineWidth
		if line.Note != "" {
			maxWidth = notedWidth
		}
		width := field.beforeDepth + utf8.RuneCountInString(field.before+line.Text)
		if width > maxWidth && len(field.before) > 2 {
			// The keys that lead to the field get a line of their own.
			lines = appendLine(lines, field.beforeDepth, Line{Text: field.before})
			lines = appendLine(lines, field.depth, line)
			continue
		}
		line.Text = field.before + line.Text
		lines = appendLine(lines, field.beforeDepth, line)
	}
	return lines
}

// appendLine adds an indented line. If neither it nor the last line has a note,
// and there is room, it joins the two.
func appendLine(lines []Line, indent int, line Line) []Line {
	if len(lines) > 0 {
		last := &lines[len(lines)-1]
		hasNote := last.Note != "" || line.Note != ""
		if !hasNote && len(last.Text+line.Text) < lineWidth {
			last.Text += " " + line.Text
			return lines
		}
	}
	line.Text = strings.Repeat(" ", indent) + line.Text
	return append(lines, line)
}

// pickFields returns the wanted fields inside an object or array, in the order
// that they were sent. paths maps each wanted field to its path from value.
func (a *annotations) pickFields(name string, value gjson.Result, paths map[string]string, depth int) []pickedField {
	if value.Type != gjson.JSON {
		return nil
	}
	var picked []pickedField
	leftOut := false
	for key, child := range value.ForEach {
		label := ""
		if value.IsObject() {
			label = key.Raw + ": "
		}
		var found []pickedField
		field, childPaths := matchKey(key.String(), paths)
		if field != "" {
			found = []pickedField{{Line: a.line(name, field, label+shortValue(child)), depth: depth + 1}}
			label = ""
		} else if len(childPaths) > 0 {
			found = a.pickFields(name, child, childPaths, depth+1)
		}
		if len(found) == 0 {
			leftOut = true
			continue
		}
		if len(picked) > 0 {
			picked[len(picked)-1].after += ","
		}
		found[0].before = label + found[0].before
		found[0].beforeDepth = depth + 1
		picked = append(picked, found...)
	}
	if len(picked) == 0 {
		return nil
	}

	opener, closer := brackets(value)
	first := &picked[0]
	first.before = opener + first.before
	first.beforeDepth = depth
	last := &picked[len(picked)-1]
	if leftOut && !strings.Contains(last.after, "…") { // One mark is enough for several closing brackets.
		last.after += " …"
	}
	last.after += closer
	return picked
}

// matchKey compares paths with one key of an object or array. It returns the field
// whose path ends at that key, if any, and the rest of the paths that go through it.
func matchKey(key string, paths map[string]string) (field string, childPaths map[string]string) {
	childPaths = map[string]string{}
	for name, path := range paths {
		for _, pattern := range []string{key, "*"} {
			if path == pattern {
				field = name
			} else if rest, ok := strings.CutPrefix(path, pattern+"."); ok {
				childPaths[name] = rest
			}
		}
	}
	return field, childPaths
}

func brackets(value gjson.Result) (opener, closer string) {
	if value.IsArray() {
		return "[", "]"
	}
	return "{", "}"
}

// shortValue returns a value as it was sent, or a short form if it is long.
func shortValue(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return shorten(value.Raw)
	}
	text := shorten(value.Get("@ugly").Raw)
	if len(text) <= valueWidth {
		return text
	}
	opener, closer := brackets(value)
	return opener + "…" + closer
}

// longToken matches ids, keys and signatures. Their ends are enough to tell them apart.
var longToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\w+/-]{43,}=+|[\w-]{26,}`)
})

// shorten cuts the middle out of ids, keys and signatures, and the end off a long text.
func shorten(text string) string {
	text = longToken().ReplaceAllStringFunc(text, func(token string) string {
		isNumber := strings.Trim(token, "-0123456789") == ""
		isName := len(token) < 40 && !strings.ContainsAny(token, "0123456789=") // such as TASK_STATE_INPUT_REQUIRED
		if isNumber || isName {
			return token
		}
		return token[:5] + "…" + token[len(token)-4:]
	})
	runes := []rune(text)
	if len(runes) > 2*textWidth {
		return string(runes[:textWidth]) + "…"
	}
	return text
}
