package tapcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/process"
	"example.com/protocols/mcp/safefile"
	"example.com/protocols/mcp/secret"
)

const (
	forever = time.Duration(math.MaxInt64)
	// stderrDelay is how long after a reply some stderr may still belong to its call.
	// A server may log after it has replied.
	stderrDelay = 100 * time.Millisecond
)

var errEmpty = errors.New("nothing has been recorded yet")

// A screen is an output that several recordings may share.
type screen struct {
	output
	showing *viewing
}

// A viewing passes the records of one recording through the filters to a screen.
type viewing struct {
	options  *showOptions
	screen   *screen
	file     *os.File
	reader   *tap.Reader
	analyzer *tap.Analyzer
	summary  summary
	secrets  secret.Set
	stderr   tap.StderrLog

	held           *tap.Entry    // the latest entry, which waits for the stderr that follows it
	lastRequest    int           // the Seq of the last request that was shown for its problem
	lastUnanswered int           // the Seq of the last request that was shown as unanswered
	lastLogged     time.Duration // when the latest stderr was written
	stderrShown    time.Duration // the stderr up to this time is not shown again in the summary
	hasMatched     bool          // some entry has passed --method and --tool

	// Only --follow uses these two.
	wasInUse    bool
	pollsUnused int
}

// openViewing opens a recording. The caller closes its file.
func openViewing(o *showOptions, s *screen, path string) (*viewing, error) {
	file, err := safefile.Open(path) // The tap must be able to rename it when it is full.
	if err != nil {
		return nil, cli.CannotRun(err)
	}
	reader, err := tap.NewReader(file)
	if errors.Is(err, io.EOF) {
		err = errEmpty
	}
	if err != nil {
		file.Close()
		return nil, cli.CannotRun(fmt.Errorf("in the file %s: %w", path, err))
	}
	v := &viewing{options: o, screen: s, file: file, reader: reader, analyzer: tap.NewAnalyzer(reader.Header)}
	v.takeScreen()
	return v, nil
}

// takeScreen prints the title of this recording, unless it is the one that was shown last.
func (v *viewing) takeScreen() {
	if v.screen.showing != v {
		v.screen.showing = v
		v.screen.start(v.file.Name(), v.reader.Header)
	}
}

// out returns the output, ready for something of this recording.
func (v *viewing) out() output {
	v.takeScreen()
	return v.screen.output
}

// readAvailable shows the records that have been written so far, or until ctx ends.
func (v *viewing) readAvailable(ctx context.Context) error {
	defer v.showHeld()
	for ctx.Err() == nil {
		record, err := v.reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case record.Stderr != nil:
			v.stderr.Add(*record.Stderr)
			v.lastLogged = record.Stderr.At
		case record.Frame != nil:
			v.showHeld()
			v.hold(v.analyzer.Add(v.withoutSecrets(*record.Frame)))
		case record.End != nil:
			v.summary.End = record.End
		default:
			v.showHeld()
			v.analyzer.Gap()
			v.out().gap(record.Gap)
		}
	}
	return nil
}

// withoutSecrets goes over a frame again if it is for a page, which people share.
// The tap that made the recording may have known fewer kinds of credential.
func (v *viewing) withoutSecrets(frame wire.Frame) wire.Frame {
	if v.options.htmlPath == "" {
		return frame
	}
	return tap.HideKeysInFailure(frame.WithoutSecrets(&v.secrets))
}

func (v *viewing) hold(e tap.Entry) {
	v.summary.count(e)
	v.held = &e
}

func (v *viewing) showHeld() {
	if v.held == nil {
		return
	}
	e := *v.held
	v.held = nil
	if !v.matches(e) || (v.options.failed && !e.HasProblem()) {
		return
	}
	if v.options.failed {
		if e.Call != nil && e.Call.Request.Seq != v.lastRequest {
			v.out().entry(e.Call.Entry()) // The filter has hidden the request, which is needed now.
		}
		v.lastRequest = e.Seq
	}
	switch {
	case v.options.stderr && (e.From == tap.Server || e.HasProblem()):
		e.Stderr = v.stderr.Take()
	case e.HasProblem() && e.Call != nil:
		e.Stderr = v.stderrBetween(e.Call.Request.At, e.At+stderrDelay)
	}
	v.out().entry(e)
}

func (v *viewing) matches(e tap.Entry) bool {
	method := v.options.method
	hasMethod := method == "" || e.Method == method || (e.Call != nil && e.Call.Method == method)
	hasTool := v.options.tool == "" || e.Tool == v.options.tool
	v.hasMatched = v.hasMatched || (hasMethod && hasTool)
	return hasMethod && hasTool
}

// stderrBetween returns the end of what the server logged in that time. A page gets
// none, because people share pages and a log may hold anything.
func (v *viewing) stderrBetween(start, end time.Duration) string {
	if v.options.htmlPath != "" {
		return ""
	}
	v.stderrShown = max(v.stderrShown, min(end, v.lastLogged))
	var tail process.Tail
	_, _ = io.WriteString(&tail, v.stderr.Between(start, end)) // It cannot fail.
	return tail.String()
}

// showUnanswered shows, once, each open call that was sent before the given time.
func (v *viewing) showUnanswered(before time.Duration) {
	for _, e := range v.analyzer.Unanswered() {
		isNew := e.Seq > v.lastUnanswered
		if !isNew || e.At >= before || !v.matches(e) {
			continue
		}
		e.Stderr = v.stderrOfUnanswered(e)
		v.out().entry(e)
		v.lastUnanswered = e.Seq
	}
}

// stderrOfUnanswered returns what the server logged between a request and the next one.
// What came later is more likely to be about the later calls.
func (v *viewing) stderrOfUnanswered(e tap.Entry) string {
	if v.options.stderr {
		return v.stderr.Take()
	}
	start := e.At
	if v.summary.lastReply == 0 { // It may have failed to start before the request came.
		start = v.stderrShown + 1
	}
	return v.stderrBetween(start, cmp.Or(e.NextCallAt, forever))
}

func (v *viewing) finish() error {
	if v.reader.HasPartialLine() {
		v.out().gap(tap.Damaged)
	}
	v.summary.Unanswered += len(v.analyzer.Unanswered())
	if v.reader.Header.Transport == "stdio" {
		v.summary.diagnose(v.stderr.Between(v.summary.lastReply, forever))
	}
	v.showUnanswered(forever)
	v.summary.Untracked = v.analyzer.Untracked()
	v.summary.matchedNothing = v.summary.Frames > 0 && !v.hasMatched
	if v.options.stderr {
		v.summary.Stderr = v.stderr.Take()
	} else if v.summary.hasCrashed() || v.summary.lastReply == 0 {
		v.summary.Stderr = v.stderrBetween(max(v.summary.lastReply, v.stderrShown+1), forever)
	}
	return v.out().finish(v.summary)
}
