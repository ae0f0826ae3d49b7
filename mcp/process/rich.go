package process

// FastMCP logs through the Python package rich, and so does the official SDK if that is
// installed, as it is with mcp[cli]. Rich wraps each line into a narrow column, so a
// traceback grows to many pages, and a long word is cut into pieces.

import (
	"regexp"
	"strings"
	"sync"
)

// richMargin matches what rich writes before a message: the time, and then the level.
// Each is blank on a line that goes on from the one before.
var richMargin = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\[[\d/]{8} [\d:]{8}\] | {20})(?:(DEBUG|INFO|WARNING|ERROR|CRITICAL) +| {9})?`)
})

// richPlace matches the end of a record's first line, which says where it was logged.
var richPlace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` \S+\.py:\d+$`) })

// A richLine is one line of such a log, in its parts.
type richLine struct {
	margin, message, padding, place string

	isStart bool // it has a time or a level
}

func parseRichLine(line string) (parsed richLine, ok bool) {
	match := richMargin().FindStringSubmatch(line)
	if match == nil {
		return richLine{}, false
	}
	parsed.margin = match[0]
	parsed.isStart = strings.TrimSpace(parsed.margin) != ""
	rest := strings.TrimRight(line[len(parsed.margin):], "\r\n")
	if hasLevel := match[2] != ""; hasLevel {
		parsed.place = richPlace().FindString(rest)
		rest = strings.TrimSuffix(rest, parsed.place)
	}
	parsed.message = strings.TrimRight(rest, " ")
	parsed.padding = rest[len(parsed.message):]
	return parsed, true
}

// JoinCutWords puts together each word that rich has cut at the edge of its column.
// A credential cannot be recognised in pieces. All other text stays as it is.
func JoinCutWords(log string) string {
	var joined strings.Builder
	var cut *richLine // a line whose word goes on in the next
	placeWidth := 0   // Each line of a record leaves room for its first line's place.
	finish := func() {
		if cut != nil { // The padding shows that the word ends here.
			joined.WriteString(cut.margin + cut.message + cut.padding + "  " + cut.place + "\n")
			cut = nil
		}
	}
	for text := range strings.Lines(log) {
		line, isRich := parseRichLine(text)
		if !isRich || line.isStart {
			finish()
			placeWidth = len(line.place)
		}
		const shortestColumn = 20
		isOneLongWord := len(line.message) >= shortestColumn && !strings.ContainsAny(line.message, " ╭╰")
		reachesEdge := len(line.padding+line.place) <= placeWidth+1 // A wide character may not have fitted.
		isCut := isOneLongWord && reachesEdge
		switch {
		case cut != nil:
			cut.message += line.message
		case isCut:
			cut = &line
		default:
			joined.WriteString(text)
		}
		if !isCut {
			finish()
		}
	}
	finish()
	return joined.String()
}

// shortenRichLog shortens each record that rich has written, and keeps any other line.
func shortenRichLog(log string) string {
	var kept strings.Builder
	var record []string // its lines so far, without their margins
	for text := range strings.Lines(JoinCutWords(log)) {
		line, isRich := parseRichLine(text)
		isOnlyIndented := record == nil && !line.isStart && line.padding == ""
		if !isRich || line.isStart {
			kept.WriteString(shortenRichRecord(record))
			record = nil
		}
		switch {
		case !isRich, isOnlyIndented:
			kept.WriteString(text)
		case line.isStart:
			record = []string{strings.Join(strings.Fields(text), " ")}
		default:
			record = append(record, line.message)
		}
	}
	return kept.String() + shortenRichRecord(record)
}

// shortenRichRecord keeps the first exception, and not those that wrap it. It drops the
// libraries' frames but for the last one, since that cannot be told from the message.
func shortenRichRecord(lines []string) string {
	if lines == nil {
		return ""
	}
	record := strings.Join(lines, "\n")
	if strings.Contains(record, "╭─") {
		return withoutBoxes(lines)
	}
	record, _, _ = strings.Cut(record, "\nThe above exception was the")
	const startOfFrame = "\n  File"
	parts := strings.Split(record, startOfFrame)
	kept := []string{parts[0]}
	for i := 1; i < len(parts); i++ {
		if !libraryPath().MatchString(parts[i]) || i == len(parts)-1 {
			kept = append(kept, parts[i])
		}
	}
	return strings.TrimRight(strings.Join(kept, startOfFrame), "\n") + "\n"
}

// withoutBoxes shortens tracebacks that are drawn in boxes. Of each frame in the user's
// own code, it keeps the place and the one line of source that is marked.
func withoutBoxes(lines []string) string {
	var kept strings.Builder
	place := ""
	wasBlank := true
	for _, line := range lines {
		inner, isInBox := strings.CutPrefix(line, "│ ")
		inner = strings.TrimRight(inner, " │")
		source, isMarked := strings.CutPrefix(inner, "❱")
		switch {
		case strings.HasPrefix(line, "╭"), strings.HasPrefix(line, "╰"):
			inner = ""
		case !isInBox:
			kept.WriteString(line + "\n")
		case isMarked && !libraryPath().MatchString(`"`+place):
			kept.WriteString("  " + place + "\n    " + strings.TrimLeft(source, " │0123456789") + "\n")
		case isMarked, inner == "", inner[0] == ' ': // a library's source, or the source around the marked line
		case wasBlank:
			place = inner
		default:
			place += inner
		}
		wasBlank = inner == ""
	}
	return kept.String()
}
