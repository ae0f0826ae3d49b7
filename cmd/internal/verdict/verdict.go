// Package verdict puts the result of a check into the reader's language and prints
// it. The checker and the exercises both use it.
package verdict

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check"
)

// How much of one piece of evidence is kept, in bytes, and drawn, in lines.
const (
	maxEvidence = 4 << 10
	maxLines    = 12
)

// A Verdict is a result in the reader's language. It is also the form in JSON.
type Verdict struct {
	check.Result
	Title string `json:"title"`
	Why   string `json:"why,omitempty"`
	Next  string `json:"next,omitempty"` // for a caller that knows the next step
}

// Word words a result from the messages ID.title and ID.why, or in place of the
// latter its slip. It looks in the given area of the catalogue, then in "check".
func Word(app *cli.App, area string, r check.Result) Verdict {
	text := func(key string) string {
		if found := app.Text(area + "." + key); found != area+"."+key {
			return found
		}
		return app.Text("check." + key)
	}
	for _, field := range r.Texts() {
		if len(*field) > maxEvidence {
			*field = (*field)[:maxEvidence] + "…"
		}
		*field = strings.ToValidUTF8(*field, "\uFFFD")
	}
	v := Verdict{Result: r, Title: text(r.ID + ".title")}
	if r.Verdict != check.Pass {
		v.Why = text(cmp.Or(string(r.Cause), r.ID+".why"))
	}
	return v
}

var styles = map[check.Verdict]term.Style{
	check.Pass: term.Green, check.Fail: term.Red, check.Warning: term.Yellow, check.Unchecked: term.Cyan,
}

// Print writes a verdict: one line, and then its evidence unless it is a pass.
func Print(app *cli.App, v Verdict) {
	screen := term.ScreenOf(app.Out)
	mark := app.Text("check.verdict." + string(v.Verdict))
	indent := term.Width(mark) + 1
	head := term.Wrap(v.ID+": "+v.Title, screen.Width-indent)
	fmt.Fprintln(app.Out, screen.Paint(styles[v.Verdict], mark), strings.Join(head, "\n"+strings.Repeat(" ", indent)))
	if v.Verdict == check.Pass {
		return
	}
	const margin = len("  sent  ")
	for _, row := range [][2]string{
		{"sent", v.Sent}, {"got", v.Got}, {"want", v.Want}, {"stderr", v.Stderr},
		{"why", v.Why}, {"spec", v.Spec}, {"next", v.Next},
	} {
		name, text := row[0], row[1]
		if text == "" {
			continue
		}
		var lines []string
		if name == "sent" || name == "got" || name == "want" || name == "stderr" {
			lines = fold(text, screen.Width-margin, name == "stderr")
		} else {
			lines = term.Wrap(text, screen.Width-margin)
		}
		label := term.Pad("  "+app.Text("check.label."+name), margin)
		fmt.Fprintln(app.Out, screen.Paint(term.Dim, label)+strings.Join(lines, "\n"+strings.Repeat(" ", margin)))
	}
}

// fold cuts wire text into lines without losing a space, and keeps the first
// few of them or the last.
func fold(text string, width int, keepEnd bool) (lines []string) {
	for rest := range strings.SplitSeq(term.Safe(strings.ReplaceAll(text, "\t", "  ")), "\n") {
		for rest != "" {
			var line string
			line, rest = term.Cut(rest, width)
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) <= maxLines:
		return lines
	case keepEnd:
		return append([]string{"…"}, lines[len(lines)-maxLines:]...)
	}
	return append(lines[:maxLines], "…")
}
