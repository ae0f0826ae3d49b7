package tapcmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/site"
	"example.com/protocols/layers/tap"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/safefile"
	"example.com/protocols/mcp/secret"
)

const (
	pollInterval = 100 * time.Millisecond
	// slowCall is how long --follow lets a call wait before it points it out.
	slowCall = 5 * time.Second
)

type showOptions struct {
	app *cli.App

	dir      string
	follow   bool
	method   string
	failed   bool
	asJSON   bool
	wire     bool
	htmlPath string

	folder tap.Folder // set if no file was named
}

// An output is one way of showing a recording: as text, as JSON or as a web page.
type output interface {
	start(path string, header tap.Header)
	entry(tap.Entry)
	gap(tap.GapCause)
	finish(summary) error
	// flush makes what was shown so far visible, and reports any failed write.
	flush() error
}

// A summary counts what was in a recording, whatever the filters have hidden.
type summary struct {
	Frames     int `json:"frames"`
	Failed     int `json:"failed"`
	Broken     int `json:"broken"` // frames that break a rule
	Unanswered int `json:"unanswered"`
	Untracked  int `json:"untracked,omitempty"`

	End *tap.End `json:"end,omitempty"` // nil while the tap runs, or if it was killed
}

func newShow(app *cli.App) *cobra.Command {
	o := &showOptions{app: app}
	cmd := &cobra.Command{
		Use:   "show [FILE]",
		Short: "Explain a recording, by default the latest",
		Long: `Print a recording of the tap, by default the latest.

Each reply is paired with its request and shows how long it took. Each standard
field is explained the first time that it appears. Errors, broken rules and calls
that were never answered are marked.`,
		Example: `  protocols tap show
  protocols tap show --follow
  protocols tap show --failed
  protocols tap show --method tools/call --wire
  protocols tap show --html report.html`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().BoolVarP(&o.follow, "follow", "f", false, "keep showing new traffic, until Ctrl-C")
	cmd.Flags().StringVar(&o.method, "method", "", "show only the calls of this `method`, such as tools/call")
	cmd.Flags().BoolVar(&o.failed, "failed", false, "show only errors, broken rules and unanswered calls")
	cmd.Flags().BoolVar(&o.wire, "wire", false, "show every message whole")
	cmd.Flags().StringVar(&o.htmlPath, "html", "", "write a web page with a sequence diagram to this `file`")
	cli.JSONFlag(cmd, &o.asJSON)
	addDirFlag(cmd, &o.dir)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.htmlPath != "" && (o.follow || o.asJSON) {
			return cli.Usagef("--html cannot be used with --follow or --json")
		}
		if safefile.IsForeign(o.htmlPath, site.IsTrafficPage) {
			return cli.Usagef("%s is not a page of the tap, so --html will not replace it; name the page to write, as in --html report.html", o.htmlPath)
		}
		if len(args) == 1 {
			return o.run(cmd.Context(), args[0])
		}
		return o.runLatest(cmd.Context())
	}
	return cmd
}

func (o *showOptions) runLatest(ctx context.Context) (err error) {
	o.folder, err = recordingsFolder(o.dir)
	if err != nil {
		return err
	}
	if o.folder.Latest() == "" {
		if !o.follow {
			return cli.CannotRun(cli.Hint(fmt.Errorf("there is no recording in %s", o.folder), o.app.Text("tap.hint.record")))
		}
		o.app.Say("tap.waiting")
	}
	for o.folder.Latest() == "" {
		if !pause(ctx) {
			return nil
		}
	}
	return o.run(ctx, o.folder.Latest())
}

// run shows the recording at path. With --follow, it goes on to any that replaces it.
func (o *showOptions) run(ctx context.Context, path string) (err error) {
	var out output
	switch {
	case o.htmlPath != "":
		out = newPage(o.app, o.htmlPath)
	case o.asJSON:
		out = newJSONLines(o.app)
	default:
		out = newText(o.app, o.wire)
	}
	for path != "" && err == nil {
		path, err = o.showFile(ctx, path, out)
	}
	return err
}

// showFile shows one file, and returns the file to follow next, if any.
func (o *showOptions) showFile(ctx context.Context, path string, out output) (next string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", cli.CannotRun(err)
	}
	defer file.Close()
	reader, err := tap.NewReader(file)
	for errors.Is(err, io.EOF) && o.follow && pause(ctx) { // The tap has only just made the file.
		reader, err = tap.NewReader(file)
	}
	if errors.Is(err, io.EOF) {
		return "", cli.CannotRun(fmt.Errorf("the file %s is empty", path))
	}
	if err != nil {
		return "", cli.CannotRun(fmt.Errorf("in the file %s: %w", path, err))
	}

	v := &viewing{options: o, out: out, reader: reader, analyzer: tap.NewAnalyzer(reader.Header)}
	out.start(path, reader.Header)
	for {
		if err := v.readAvailable(ctx); err != nil {
			return "", err
		}
		if !o.follow || next != "" {
			break
		}
		v.showUnanswered(time.Since(reader.Header.Started) - slowCall)
		if err := out.flush(); err != nil {
			return "", err
		}
		if !pause(ctx) {
			break
		}
		// If there is a next file, the loop still reads the rest of this one first.
		next = o.replacementOf(file, v.summary.End != nil)
	}
	return next, v.finish()
}

// replacementOf returns the recording to follow in place of file, or "". There is
// one when a host restarts the server, or when the file has reached its size limit.
func (o *showOptions) replacementOf(file *os.File, ended bool) string {
	opened, _ := file.Stat()
	position, _ := file.Seek(0, io.SeekCurrent)
	current, err := os.Stat(file.Name())
	if err == nil && current.Mode().IsRegular() {
		if !os.SameFile(opened, current) || current.Size() < position {
			return file.Name()
		}
	}
	if o.folder == "" {
		return ""
	}
	latest := o.folder.Latest()
	// File names start with the time, so a greater name was started later.
	isRestart := latest > file.Name() && tap.SameTarget(latest, file.Name())
	if latest != file.Name() && (ended || isRestart) {
		return latest
	}
	return ""
}

// pause waits a moment for more traffic. It returns false on Ctrl-C.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pollInterval):
		return true
	}
}

// A viewing passes the records of one recording through the filters to an output.
type viewing struct {
	options  *showOptions
	out      output
	reader   *tap.Reader
	analyzer *tap.Analyzer
	summary  summary
	secrets  secret.Set

	lastUnanswered int // the Seq of the last request that was shown as unanswered
}

// readAvailable shows the records that have been written so far.
func (v *viewing) readAvailable(ctx context.Context) error {
	for ctx.Err() == nil {
		record, err := v.reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case record.Frame != nil:
			v.add(v.analyzer.Add(v.withoutSecrets(*record.Frame)))
		case record.End != nil:
			v.summary.End = record.End
		default:
			v.analyzer.Gap()
			v.out.gap(record.Gap)
		}
	}
	if v.options.follow {
		return nil
	}
	return ctx.Err()
}

// withoutSecrets goes over a frame again if it is for a page, which people share.
// The tap that made the recording may have known fewer kinds of credential.
func (v *viewing) withoutSecrets(frame wire.Frame) wire.Frame {
	if v.options.htmlPath == "" {
		return frame
	}
	return frame.WithoutSecrets(&v.secrets)
}

func (v *viewing) add(entry tap.Entry) {
	v.summary.Frames++
	if len(entry.Broken) > 0 {
		v.summary.Broken++
	}
	if entry.Has(tap.Failed) {
		v.summary.Failed++
	}
	if entry.Has(tap.Cancelled) {
		v.summary.Unanswered++
	}

	if !v.matchesMethod(entry) {
		return
	}
	if v.options.failed {
		if !entry.HasProblem() {
			return
		}
		if entry.Call != nil { // The filter has hidden the request, which is needed now.
			v.out.entry(entry.Call.Entry())
		}
	}
	v.out.entry(entry)
}

func (v *viewing) matchesMethod(entry tap.Entry) bool {
	wanted := v.options.method
	if wanted == "" || entry.Method == wanted {
		return true
	}
	return entry.Call != nil && entry.Call.Method == wanted
}

// showUnanswered shows, once, each open call that was sent before the given time.
func (v *viewing) showUnanswered(before time.Duration) {
	for _, entry := range v.analyzer.Unanswered() {
		isNew := entry.Seq > v.lastUnanswered
		if isNew && entry.At < before && v.matchesMethod(entry) {
			v.out.entry(entry)
			v.lastUnanswered = entry.Seq
		}
	}
}

func (v *viewing) finish() error {
	if v.reader.HasPartialLine() {
		v.out.gap(tap.Damaged)
	}
	const forever = time.Duration(1<<63 - 1)
	v.showUnanswered(forever)
	v.summary.Unanswered += len(v.analyzer.Unanswered())
	v.summary.Untracked = v.analyzer.Untracked()
	return v.out.finish(v.summary)
}
