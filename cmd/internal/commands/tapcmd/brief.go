package tapcmd

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/tap"
)

// maxHeldLines is how many lines wait for later replies to their calls.
const maxHeldLines = 256

// brief shows one line for each call, and for any other frame that has a problem.
type brief struct {
	*text
	held []briefLine // by seq; a stream has many replies, and the last one counts
}

type briefLine struct {
	seq        int // of the call's request
	text       string
	hasProblem bool
}

func (b *brief) entry(e tap.Entry) {
	isAnswer := e.Call != nil && !e.IsCancel() && !strings.HasPrefix(e.Line, "202") && !e.IsPlainChunk()
	if !isAnswer && !e.HasProblem() {
		return
	}
	line := b.lineFor(e)
	i, isHeld := slices.BinarySearchFunc(b.held, line.seq, func(old briefLine, seq int) int { return old.seq - seq })
	switch {
	case !isHeld:
		b.held = slices.Insert(b.held, i, line)
	case !b.held[i].hasProblem:
		b.held[i] = line
	}
	if len(b.held) > maxHeldLines {
		b.print(1)
	}
}

// lineFor returns a line such as: #5  ✓ 2ms  tools/call add {"a":1,"b":2} → 3
func (b *brief) lineFor(e tap.Entry) briefLine {
	line := briefLine{seq: e.Seq, hasProblem: e.HasProblem()}
	took := ""
	if e.Call != nil {
		line.seq = e.Call.Request.Seq
		took = roundTime(e.Took()).String()
	}
	mark, outcome := "✓", outcomeOf(e)
	if e.HasProblem() {
		mark, outcome = "✗", problemText(b.app, e)
	}
	// Python first prints the exception that started the trouble, and then those that wrap it.
	if match := exceptionLine().FindStringSubmatch(e.Stderr); match != nil {
		outcome = cut(outcome, valueWidth) + " ┆ " + match[1]
	}
	const subjectWidth = 30
	call := strings.TrimSpace(nameOf(e) + " " + cut(e.Subject, subjectWidth))
	start := fmt.Sprintf("#%-3d %s %s %s → ", line.seq, mark, term.Pad(took, len("123.45ms")), call)
	width := max(subjectWidth, b.printer.Width-term.Width(start))
	if e.HasProblem() { // The reason matters more than the layout.
		width = bodyWidth
	}
	line.text = start + cut(outcome, width)
	return line
}

// exceptionLine matches a line such as "KeyError: 'Tea'" or "panic: no such file".
var exceptionLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ |]*([\w.]*(?:Error|Exception|panic): .*)`)
})

// outcomeOf sums up a reply that has no problem.
func outcomeOf(e tap.Entry) string {
	if e.Joined != "" {
		return e.Joined
	}
	if names := gjson.Get(e.Data, "result.tools.#.name"); names.Exists() {
		return names.Raw
	}
	return story.Label(e.Frame)
}

// print prints the first count of the held lines.
func (b *brief) print(count int) {
	for _, line := range b.held[:count] {
		style := term.Plain
		if line.hasProblem {
			style = term.Red
		}
		b.printer.Line(style, line.text)
	}
	b.held = b.held[count:]
}

func (b *brief) start(path string, header tap.Header) {
	b.print(len(b.held))
	b.text.start(path, header)
}

func (b *brief) gap(cause tap.GapCause) {
	b.print(len(b.held))
	b.text.gap(cause)
}

func (b *brief) flush() error {
	b.print(len(b.held))
	return b.text.flush()
}

func (b *brief) finish(s summary) error {
	b.print(len(b.held))
	return b.text.finish(s)
}
