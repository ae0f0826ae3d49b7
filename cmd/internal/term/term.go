// Package term fits text to a terminal: its width, its colours, and the rule
// that text from a user or a peer never acts as an escape code.
package term

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Style is the parameter of an SGR escape code. The 16 basic colours follow the
// reader's theme, so they suit light and dark terminals alike.
type Style string

// The styles that the course uses.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Screen describes where output goes.
type Screen struct {
	Width  int
	Colour bool
}

// ScreenOf returns 80 columns and no colour unless w is a terminal.
func ScreenOf(w io.Writer) Screen {
	screen := Screen{Width: 80}
	if !IsTerminal(w) {
		return screen
	}
	width, _, err := term.GetSize(int(fileOf(w).Fd()))
	if err == nil && width > 0 {
		screen.Width = min(max(width, 60), 100)
	}
	// The old Windows console prints escape codes as they are.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") == ""
	screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
	return screen
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file := fileOf(stream)
	return file != nil && term.IsTerminal(int(file.Fd()))
}

// fileOf returns the file behind a reader or writer, or nil if there is none.
func fileOf(stream any) *os.File {
	if wrapper, ok := stream.(interface{ Unwrap() io.Writer }); ok {
		return fileOf(wrapper.Unwrap())
	}
	file, _ := stream.(*os.File)
	return file
}

// Paint returns text made [Safe], in style if the screen has colour.
func (s Screen) Paint(style Style, text string) string {
	text = Safe(text)
	if !s.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// OneLine is [Safe] on a single line, which keeps a peer's text from posing as
// further lines of our output.
func OneLine(text string) string { return Safe(strings.Join(strings.Fields(text), " ")) }

// Safe escapes every control character but newline and tab, since a terminal would
// act on it. It uses JSON's \u escapes, so JSON text keeps its meaning.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		isControl := unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
		if isControl && r != '\n' && r != '\t' {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// SafeWriter returns a writer that makes text [Safe] on its way to w. Use it for
// what another program prints, such as a child's stderr.
func SafeWriter(w io.Writer) io.Writer {
	// The transformer holds back half of a character until the rest arrives.
	return transform.NewWriter(safeWriter{w}, runes.ReplaceIllFormed())
}

type safeWriter struct{ w io.Writer }

func (s safeWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(s.w, Safe(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
