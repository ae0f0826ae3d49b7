package story

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	notedWidth = 38  // a field with a note leaves room for it, if it can
	lineWidth  = 70  // fields without notes share a line up to this
	valueWidth = 56  // a longer object or array is folded
	textWidth  = 120 // a much longer string is cut to this
)

// piece is one picked field, with the keys and brackets around it.
type piece struct {
	Line
	before, after string
	start, depth  int // the nesting at before, and at the field
}

// json folds data down to the fields that the step picks for the frame called name.
func (n *notebook) json(name, data string) (lines []Line) {
	paths := map[string]string{}
	for field := range n.notes[name] {
		paths[field] = field
	}
	add := func(depth int, line Line) {
		if last := len(lines) - 1; last >= 0 && lines[last].Note+line.Note == "" && len(lines[last].Text+line.Text) < lineWidth {
			lines[last].Text += " " + line.Text
			return
		}
		line.Text = strings.Repeat(" ", depth) + line.Text
		lines = append(lines, line)
	}
	for _, p := range n.fold(name, gjson.Parse(data), paths, 0) {
		p.Text += p.after
		width := p.start + utf8.RuneCountInString(p.before+p.Text)
		if len(p.before) > 2 && (width > lineWidth || p.Note != "" && width > notedWidth) {
			add(p.start, Line{Text: p.before})
			p.start, p.before = p.depth, ""
		}
		p.Text = p.before + p.Text
		add(p.start, p.Line)
	}
	return lines
}

// fold returns the picked fields within an object or array, in the order that
// they were sent. paths maps each field to what is left of its path at value.
func (n *notebook) fold(name string, value gjson.Result, paths map[string]string, depth int) (pieces []piece) {
	if value.Type != gjson.JSON {
		return nil
	}
	folded := false
	for key, child := range value.ForEach {
		label := ""
		if value.IsObject() {
			label = key.Raw + ": "
		}
		var found []piece
		deeper := map[string]string{}
		for field, path := range paths {
			for _, step := range []string{key.String(), "*"} {
				if path == step {
					found = []piece{{Line: n.take(name, field, label+brief(child)), depth: depth + 1}}
				} else if rest, ok := strings.CutPrefix(path, step+"."); ok {
					deeper[field] = rest
				}
			}
		}
		if found == nil && len(deeper) > 0 {
			if found = n.fold(name, child, deeper, depth+1); found != nil {
				found[0].before = label + found[0].before
			}
		}
		if found == nil {
			folded = true
			continue
		}
		if len(pieces) > 0 {
			pieces[len(pieces)-1].after += ","
		}
		found[0].start = depth + 1
		pieces = append(pieces, found...)
	}
	if len(pieces) == 0 {
		return nil
	}
	first, last := &pieces[0], &pieces[len(pieces)-1]
	opener, closer := brackets(value)
	if folded && !strings.Contains(last.after, "…") { // One mark does for a run of brackets.
		closer = " …" + closer
	}
	first.before, first.start = opener+first.before, depth
	last.after += closer
	return pieces
}

func brackets(value gjson.Result) (opener, closer string) {
	if value.IsArray() {
		return "[", "]"
	}
	return "{", "}"
}

// brief returns a value as it was sent, or less if that is long.
func brief(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return shorten(value.Raw)
	}
	if text := shorten(value.Get("@ugly").Raw); len(text) <= valueWidth {
		return text
	}
	opener, closer := brackets(value)
	return opener + "…" + closer
}

// opaque matches ids, keys and signatures, whose ends are enough to tell them apart.
var opaque = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\w+/-]{43,}=+|[\w-]{26,}`)
})

func shorten(text string) string {
	text = opaque().ReplaceAllStringFunc(text, func(token string) string {
		// A number or a constant such as TASK_STATE_INPUT_REQUIRED is read in full.
		if strings.Trim(token, "-0123456789") == "" || !strings.ContainsAny(token, "0123456789=") && len(token) < 40 {
			return token
		}
		return token[:5] + "…" + token[len(token)-4:]
	})
	if runes := []rune(text); len(runes) > 2*textWidth {
		return string(runes[:textWidth]) + "…"
	}
	return text
}
