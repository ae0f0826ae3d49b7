package tapcmd

import (
	"time"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/verdict"
	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
)

// jsonLines shows a recording as one JSON object a line.
type jsonLines struct {
	app      cli.App // with a buffered Out
	flushOut func() error
}

// jsonEntry is a frame as "protocols run --json" prints it, with what we found.
type jsonEntry struct {
	wire.Frame
	Method   string            `json:"method,omitempty"`
	Tool     string            `json:"tool,omitempty"`
	Call     int               `json:"call,omitempty"` // the seq of the request that it answers or cancels
	Took     time.Duration     `json:"took_ns,omitempty"`
	Joined   string            `json:"joined,omitempty"`
	Findings []tap.Finding     `json:"findings,omitempty"`
	Broken   []verdict.Verdict `json:"broken,omitempty"`
	Reason   string            `json:"reason,omitempty"`
	Stderr   string            `json:"stderr,omitempty"`
}

func newJSONLines(app *cli.App) *jsonLines {
	out, flush := buffered(app)
	return &jsonLines{app: cli.App{Out: out, Lang: app.Lang}, flushOut: flush}
}

// print leaves a failed write for flush to report.
func (j *jsonLines) print(value any) { _ = j.app.JSON(value) }

func (j *jsonLines) start(_ string, header tap.Header) { j.print(header) }
func (j *jsonLines) gap(cause tap.GapCause)            { j.print(tap.Record{Gap: cause}) }
func (j *jsonLines) flush() error                      { return j.flushOut() }

func (j *jsonLines) entry(e tap.Entry) {
	line := jsonEntry{
		Frame:    e.Frame,
		Method:   e.Method,
		Tool:     e.Tool,
		Call:     callSeq(e),
		Took:     e.Took(),
		Joined:   e.Joined,
		Findings: e.Findings,
		Reason:   e.Reason,
		Stderr:   e.Stderr,
	}
	for _, result := range e.Broken {
		line.Broken = append(line.Broken, verdict.Word(&j.app, "check", result))
	}
	j.print(line)
}

func (j *jsonLines) finish(s summary) error {
	j.print(map[string]summary{"summary": s})
	return j.flush()
}
