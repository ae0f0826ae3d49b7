package hostconfig

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// A tomlText is the text of a TOML file while it is edited. An edit that does not
// fit the text's form does nothing, or harm; [File.editedTOML] finds that out.
type tomlText struct {
	text     string
	original string
	newline  string
}

func newTOMLText(text string) *tomlText {
	t := &tomlText{text: text, original: text, newline: "\n"}
	if strings.Contains(text, "\r\n") {
		t.newline = "\r\n"
	}
	if t.lacksLastNewline() {
		t.text += t.newline
	}
	return t
}

func (t *tomlText) lacksLastNewline() bool {
	return t.original != "" && !strings.HasSuffix(t.original, "\n")
}

func (t *tomlText) String() string {
	if t.lacksLastNewline() {
		return strings.TrimSuffix(t.text, t.newline)
	}
	return t.text
}

// add writes a new key. A new server gets a table at the end of the file, and any
// other key follows the last one of its table.
func (t *tomlText) add(path []string, value hujson.ValueTrimmed) {
	items := scanTOML(t.text)
	parent := path[:len(path)-1]
	parentPair, isInline := findItem(items, parent)
	if len(path) == 2 && !isInline {
		t.addTable(path, value)
		return
	}
	for _, last := range slices.Backward(items) {
		if !hasPrefix(last.path, parent) || !hasPrefix(parent, last.table) || isInline && !last.isInline {
			continue
		}
		pair := tomlKey(path[len(last.table):]...) + " = " + t.format(path, value)
		if last.isInline {
			t.insert(last.end, ", "+pair)
		} else {
			t.insert(t.lineAround(last.span).end, t.text[t.lineAround(last.span).start:last.start]+pair+t.newline)
		}
		return
	}
	if isInline { // It is empty.
		t.insert(parentPair.valueStart+1, tomlKey(path[len(parent)])+" = "+t.format(path, value))
	}
}

func (t *tomlText) addTable(path []string, value hujson.ValueTrimmed) {
	if t.text != "" {
		t.text += t.newline
	}
	t.text += "[" + tomlKey(path...) + "]" + t.newline
	if table, ok := value.(*hujson.Object); ok {
		for _, pair := range t.formatPairs(path, table) {
			t.text += pair + t.newline
		}
	}
}

func (t *tomlText) replace(path []string, value hujson.ValueTrimmed) {
	if pair, ok := findItem(scanTOML(t.text), path); ok {
		t.text = t.text[:pair.valueStart] + t.format(path, value) + t.text[pair.end:]
	}
}

// remove deletes a key, and all tables and keys under it. Comments between them stay.
func (t *tomlText) remove(path []string) {
	for _, item := range slices.Backward(scanTOML(t.text)) {
		switch {
		case !hasPrefix(item.path, path):
		case item.isInline && hasPrefix(item.table, path): // It goes with its table.
		case item.isInline:
			t.cutWithComma(item.span)
		case item.isHeader:
			start := t.lineAround(item.span).start
			t.cut(item.span)
			if strings.HasSuffix(t.text[:start], "\n"+t.newline) { // the empty line before a table
				t.text = t.text[:start-len(t.newline)] + t.text[start:]
			}
		default:
			t.cut(item.span)
		}
	}
}

func (t *tomlText) addFirstElement(path []string, value hujson.ValueTrimmed) {
	list, ok := findItem(scanTOML(t.text), path)
	switch {
	case !ok:
	case len(list.elements) == 0:
		t.insert(list.valueStart+1, t.format(path, value))
	default:
		t.insert(list.elements[0].start, t.format(path, value)+", ")
	}
}

func (t *tomlText) removeFirstElement(path []string) {
	list, _ := findItem(scanTOML(t.text), path)
	if len(list.elements) > 0 {
		t.cutWithComma(list.elements[0])
	}
}

func (t *tomlText) insert(at int, text string) { t.text = t.text[:at] + text + t.text[at:] }

// cutWithComma deletes a part of a list or an inline table, with the comma after
// it, or else the one before it.
func (t *tomlText) cutWithComma(part span) {
	after := regexp.MustCompile(`^\s*,[ \t]*`).FindString(t.text[part.end:])
	before := strings.TrimRight(t.text[:part.start], " \t")
	if after == "" && strings.HasSuffix(before, ",") {
		part.start = len(before) - 1
	}
	part.end += len(after)
	t.cut(part)
}

// cut deletes a part of the text, and its line if nothing else is on it.
func (t *tomlText) cut(part span) {
	line := t.lineAround(part)
	if strings.TrimSpace(t.text[line.start:part.start]+t.text[part.end:line.end]) == "" {
		part = line
	}
	t.text = t.text[:part.start] + t.text[part.end:]
}

// lineAround widens part to whole lines, with the last one's newline.
func (t *tomlText) lineAround(part span) span {
	return span{strings.LastIndex(t.text[:part.start], "\n") + 1, part.end + strings.Index(t.text[part.end:], "\n") + 1}
}

// format returns value as TOML on one line, for the key at path.
func (t *tomlText) format(path []string, value hujson.ValueTrimmed) string {
	switch value := value.(type) {
	case *hujson.Object:
		return "{ " + strings.Join(t.formatPairs(path, value), ", ") + " }"
	case *hujson.Array:
		var elements []string
		for _, element := range value.Elements {
			elements = append(elements, t.format(path, element.Value))
		}
		if string(value.AfterExtra) == addedArgsEnd {
			return "[" + strings.Join(elements, ", ") + addedArgsEnd + "]"
		}
		return "[" + strings.Join(elements, ", ") + "]"
	}
	return t.spell(path, value.(hujson.Literal))
}

func (t *tomlText) formatPairs(path []string, table *hujson.Object) []string {
	var pairs []string
	for _, m := range table.Members {
		pairs = append(pairs, tomlKey(m.Name.Value.(hujson.Literal).String())+" = "+t.format(path, m.Value.Value))
	}
	return pairs
}

// spell returns a string as the entry at path wrote it, if it has that string. So a
// command such as 'C:\bin\python.exe' keeps its quotes when the tap moves it.
func (t *tomlText) spell(path []string, value hujson.Literal) string {
	for _, item := range scanTOML(t.original) {
		if item.isHeader || !hasPrefix(item.path, path[:min(2, len(path))]) {
			continue
		}
		for _, part := range append(item.elements, span{item.valueStart, item.end}) {
			written := t.original[part.start:part.end]
			var parsed struct{ Value string }
			err := toml.Unmarshal([]byte("Value = "+written), &parsed)
			if err == nil && value.Kind() == '"' && parsed.Value == value.String() {
				return written
			}
		}
	}
	return string(value) // TOML knows the escapes that we write in JSON.
}

// tomlKey joins keys with dots, and quotes those that need it.
func tomlKey(keys ...string) string {
	var parts []string
	for _, key := range keys {
		if !regexp.MustCompile(`^[A-Za-z0-9_-]+$`).MatchString(key) {
			key = string(hujson.String(key))
		}
		parts = append(parts, key)
	}
	return strings.Join(parts, ".")
}
