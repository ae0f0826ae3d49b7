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
	if width, _, err := term.GetSize(int(w.(*os.File).Fd())); err == nil && width > 0 {
		screen.Width = min(max(width, 60), 100)
	}
	// The old Windows console prints escape codes as they are.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM_PROGRAM") == ""
	screen.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !oldConsole
	return screen
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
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

// Safe spells out every character that a terminal would obey instead of show,
// except newline and tab. The spelling is JSON's, so JSON stays valid and equal.
func Safe(text string) string {
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
