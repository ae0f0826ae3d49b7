// Package verdict puts the result of a check into the reader's language and prints
// it. The checker, the exercises and the tap all use it.
package verdict

import (
	"fmt"
	"io"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check"
	"example.com/protocols/mcp/secret"
)

// How much of one piece of evidence is kept, in bytes, and printed, in lines.
const (
	maxEvidence = 4 << 10
	maxLines    = 12
)

// A Verdict is a result in the reader's language. It is also the form in JSON.
type Verdict struct {
	check.Result
	Title string `json:"title"`
	Why   string `json:"why,omitempty"`
	Next  string `json:"next,omitempty"` // a caller may set it, if it knows the next step
}

// Word words a result. The title is the message ID.title. The explanation is the
// message of the result's cause, or ID.why if it has none. Word looks for them
// in the given area of the catalogue, and then in "check". A cause from package
// diagnose has one wording everywhere, and brings its next step.
func Word(app *cli.App, area string, r check.Result) Verdict {
	text := func(key string) string {
		found := app.Text(area + "." + key)
		if found == area+"."+key { // The catalogue returns the id of a message that it lacks.
			return app.Text("check." + key)
		}
		return found
	}
	r.Stderr = secret.Log(r.Stderr)
	r.Evidence = r.Rewrite(shorten)
	v := Verdict{Result: r, Title: text(r.ID + ".title")}
	why, next := app.Diagnosis(r.Cause)
	switch {
	case r.Verdict == check.Pass:
	case why != "":
		v.Why = why
		v.Next = next
	case r.Cause != "":
		v.Why = text(string(r.Cause))
	default:
		v.Why = text(r.ID + ".why")
	}
	return v
}

func shorten(evidence string) string {
	if len(evidence) > maxEvidence {
		evidence = evidence[:maxEvidence] + "…"
	}
	return strings.ToValidUTF8(evidence, "\uFFFD")
}

var styles = map[check.Verdict]term.Style{
	check.Pass:      term.Green,
	check.Fail:      term.Red,
	check.Warning:   term.Yellow,
	check.Unchecked: term.Cyan,
}

// Print writes a verdict to the app's stdout.
func Print(app *cli.App, v Verdict) { Fprint(app.Out, app, v) }

// Fprint writes a verdict: one line, and then its evidence unless it is a pass.
func Fprint(w io.Writer, app *cli.App, v Verdict) {
	screen := term.ScreenOf(w)
	printRow := func(label string, style term.Style, lines []string) {
		indent := strings.Repeat(" ", term.Width(label))
		fmt.Fprintln(w, screen.Paint(style, label)+strings.Join(lines, "\n"+indent))
	}
	mark := app.Text("check.verdict."+string(v.Verdict)) + " "
	printRow(mark, styles[v.Verdict], term.Wrap(v.ID+": "+v.Title, screen.Width-term.Width(mark)))
	if v.Verdict == check.Pass {
		return
	}

	const margin = len("  sent  ")
	width := screen.Width - margin
	var also []string
	for _, field := range v.Also {
		line := field.Path
		if field.Want != "" {
			line += ": " + app.Text("check.label.want") + " " + field.Want
		}
		also = append(also, line)
	}
	rows := []struct {
		label string
		lines []string
	}{
		{label: "sent", lines: firstLines(cut(v.Sent, width))},
		{label: "path", lines: firstLines(cut(v.Path, width))},
		{label: "got", lines: firstLines(cut(v.Got, width))},
		{label: "want", lines: firstLines(cut(v.Want, width))},
		{label: "also", lines: firstLines(cut(strings.Join(also, "\n"), width))},
		{label: "stderr", lines: lastLines(cut(v.Stderr, width))},
		{label: "why", lines: term.Wrap(v.Why, width)},
		{label: "spec", lines: term.Wrap(v.Spec, width)},
		{label: "next", lines: term.Wrap(v.Next, width)},
	}
	for _, row := range rows {
		if strings.Join(row.lines, "") != "" {
			printRow(term.Pad("  "+app.Text("check.label."+row.label), margin), term.Dim, row.lines)
		}
	}
}

// cut cuts a peer's text into lines that fit the width. Unlike term.Wrap, it keeps every space.
func cut(text string, width int) []string {
	var lines []string
	for rest := range strings.SplitSeq(term.Safe(strings.ReplaceAll(text, "\t", "  ")), "\n") {
		for rest != "" {
			var line string
			line, rest = term.Cut(rest, width)
			lines = append(lines, line)
		}
	}
	return lines
}

func firstLines(lines []string) []string {
	if len(lines) <= maxLines {
		return lines
	}
	return append(lines[:maxLines], "…")
}

func lastLines(lines []string) []string {
	if len(lines) <= maxLines {
		return lines
	}
	return append([]string{"…"}, lines[len(lines)-maxLines:]...)
}
