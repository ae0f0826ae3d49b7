package term

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width counts the columns that text takes: two for a Chinese character.
func Width(text string) int { return uniseg.StringWidth(text) }

// Pad adds spaces after text until it takes width columns.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}

// Cut splits text after at most width columns, but at least one character.
func Cut(text string, width int) (head, rest string) {
	rest = text
	for used := 0; rest != ""; {
		_, next, columns, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if used > 0 && used+columns > width {
			break
		}
		rest = next
		used += columns
	}
	return text[:len(text)-len(rest)], rest
}

// Truncate shortens text to width columns, and ends it with … if it was longer.
func Truncate(text string, width int) string {
	_, rest := Cut(text, width)
	if rest == "" {
		return text
	}
	head, _ := Cut(text, width-1)
	return head + "…"
}

// Wrap makes text [Safe] and breaks it into lines of at most width columns.
func Wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(Safe(text), "\n") {
		line := ""
		used := 0 // the width of line
		for word := range words(paragraph) {
			visible := strings.TrimRight(word, " ")
			visibleWidth := Width(visible)
			if line != "" && used+visibleWidth > width {
				lines = append(lines, strings.TrimRight(line, " "))
				line = ""
				used = 0
			}
			line += word
			used += visibleWidth + len(word) - len(visible)
			for used > width { // A word that is wider than a line is cut into pieces.
				head, rest := Cut(line, width)
				if strings.TrimRight(rest, " ") == "" {
					break
				}
				lines = append(lines, head)
				line = rest
				used -= Width(head)
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// words splits text where Unicode allows a line to end, which keeps Chinese
// punctuation off the start of a line, but never inside a name like tools/call.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		rest := text
		state := -1 // what uniseg wants for a first call
		for rest != "" {
			_, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			end := len(text) - len(rest)
			if rest != "" && isInsideName(text[end-1], rest[0]) {
				continue
			}
			if !yield(text[start:end]) {
				return
			}
			start = end
		}
	}
}

// isInsideName reports whether a break between these two bytes would split a run of ASCII.
func isInsideName(before, after byte) bool {
	return before != ' ' && before < utf8.RuneSelf && after < utf8.RuneSelf
}
