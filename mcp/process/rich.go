package process

// If the package rich is installed, as it is with mcp[cli], the Python SDK logs through
// it. Rich wraps each line into a narrow column, so a traceback grows to many pages.

import (
	"regexp"
	"strings"
)

// shortenRichLog shortens each record that rich has written, and keeps any other line.
func shortenRichLog(text string) string {
	const (
		timeWidth  = len("[01/02/27 15:04:05] ") // A time that repeats is left blank.
		levelWidth = len("CRITICAL ")
	)
	startOfRecord := regexp.MustCompile(`^(\[[\d/]{8} [\d:]{8}\]| {19}) (DEBUG|INFO|WARNING|ERROR|CRITICAL) `)

	var kept strings.Builder
	var record []string // its lines so far, without their margins
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		isStart := startOfRecord.MatchString(line)
		if record != nil && !isStart && indent >= timeWidth {
			margin := min(indent, timeWidth+levelWidth)
			record = append(record, strings.TrimRight(line[margin:], " \r\n"))
			continue
		}
		kept.WriteString(shortenRichRecord(record))
		record = nil
		if isStart {
			record = []string{strings.Join(strings.Fields(line), " ")}
		} else {
			kept.WriteString(line)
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
	record, _, _ := strings.Cut(strings.Join(lines, "\n"), "\nThe above exception was the")
	const startOfFrame = "\n  File"
	parts := strings.Split(record, startOfFrame)
	kept := []string{parts[0]}
	for i := 1; i < len(parts); i++ {
		isLibrary := libraryPath().MatchString(strings.ReplaceAll(parts[i], "\n", ""))
		if !isLibrary || i == len(parts)-1 {
			kept = append(kept, parts[i])
		}
	}
	return strings.TrimRight(strings.Join(kept, startOfFrame), "\n") + "\n"
}
