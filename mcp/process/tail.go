package process

import (
	"regexp"
	"strings"
	"sync"
)

const (
	keptBytes  = 32 << 10 // enough for a whole stack trace
	shownBytes = 2 << 10
)

// A Tail keeps the end of what is written to it. It is safe for concurrent use.
type Tail struct {
	mu  sync.Mutex
	end []byte
}

func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.end = append(t.end, p...)
	t.end = t.end[max(0, len(t.end)-keptBytes):]
	return len(p), nil
}

// String returns the last 2 KiB. It first takes the libraries' frames out of a
// stack trace, since they would crowd out the line that the reader can mend.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := shortenPythonTraceback(shortenRichLog(shortenGoPanic(string(t.end))))
	if len(text) > shownBytes {
		text = text[len(text)-shownBytes+len("…"):]
		if _, rest, _ := strings.Cut(text, "\n"); strings.TrimSpace(rest) != "" {
			text = "…\n" + rest // The first line has lost its start.
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(text, ""))
}

// shortenGoPanic returns a panic's message and its place in package main, if
// text ends with the trace of one. Otherwise it returns text.
func shortenGoPanic(text string) string {
	start := max(strings.LastIndex("\n"+text, "\npanic: "), strings.LastIndex(text, "http: panic serving "))
	if start < 0 {
		return text
	}
	lines := strings.Split(strings.TrimSpace(text[start:]), "\n")
	endsWithTrace := strings.HasPrefix(lines[len(lines)-1], "\t")
	if !endsWithTrace {
		return text
	}
	for i, line := range lines {
		if strings.HasPrefix(line, "main.") {
			return lines[0] + "\n" + lines[i+1]
		}
	}
	return text
}

// libraryPath matches the quoted path of a file in an installed package or in Python's own library.
var libraryPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"([^"]*(site-packages|dist-packages|/lib/python3|\\Lib\\)|<frozen)`)
})

// shortenPythonTraceback drops each library frame, with the lines of source that
// are indented under it.
func shortenPythonTraceback(text string) string {
	var kept strings.Builder
	frameIndent := -1 // of the library frame that we are in, if any
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " |")) // Exception groups indent with bars.
		if frameIndent >= 0 && indent > frameIndent {
			continue
		}
		if strings.HasPrefix(line[indent:], `File "`) && libraryPath().MatchString(line) {
			frameIndent = indent
			continue
		}
		frameIndent = -1
		kept.WriteString(line)
	}
	return kept.String()
}
