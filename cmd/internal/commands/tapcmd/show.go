package tapcmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/site"
	"example.com/protocols/layers/tap"
	"example.com/protocols/mcp/safefile"
)

type showOptions struct {
	app *cli.App

	dir      string
	follow   bool
	method   string
	tool     string
	failed   bool
	brief    bool
	stderr   bool
	asJSON   bool
	wire     bool
	htmlPath string
}

// An output is one way of showing a recording: as text, in brief, as JSON or as a
// web page.
type output interface {
	// start says which recording comes next. With --follow, several may take turns.
	start(path string, header tap.Header)
	entry(tap.Entry)
	gap(tap.GapCause)
	finish(summary) error
	// flush makes what was shown so far visible, and reports any failed write.
	flush() error
}

func newShow(app *cli.App) *cobra.Command {
	o := &showOptions{app: app}
	cmd := &cobra.Command{
		Use:   "show [FILE]",
		Short: "Explain a recording, by default the latest",
		Long: `Print a recording of the tap, by default the latest.

Each reply is paired with its request and shows how long it took. Each standard
field is explained the first time that it appears. Errors, broken rules and calls
that were never answered are marked. A call that failed comes with what the server
wrote to its stderr meanwhile.`,
		Example: `  protocols tap show
  protocols tap show --failed
  protocols tap show --brief --follow
  protocols tap show --tool get_weather
  protocols tap show --method tools/call --wire
  protocols tap show --html report.html`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().BoolVarP(&o.follow, "follow", "f", false, "keep showing new traffic, until Ctrl-C")
	cmd.Flags().StringVar(&o.method, "method", "", "show only the calls of this `method`, such as tools/call")
	cmd.Flags().StringVar(&o.tool, "tool", "", "show only the calls of the tool with this `name`")
	cmd.Flags().BoolVar(&o.failed, "failed", false, "show only errors, broken rules and unanswered calls")
	cmd.Flags().BoolVar(&o.brief, "brief", false, "show one line for each call")
	cmd.Flags().BoolVar(&o.stderr, "stderr", false, "show all of the server's stderr, in a web page too")
	cmd.Flags().BoolVar(&o.wire, "wire", false, "show every message whole")
	cmd.Flags().StringVar(&o.htmlPath, "html", "", "write a web page with a sequence diagram to this `file`")
	cli.JSONFlag(cmd, &o.asJSON)
	addDirFlag(cmd, &o.dir)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.htmlPath != "" && (o.follow || o.asJSON) {
			return cli.Usagef("--html cannot be used with --follow or --json")
		}
		if o.brief && (o.wire || o.stderr || o.asJSON || o.htmlPath != "") {
			return cli.Usagef("--brief cannot be used with --wire, --stderr, --json or --html")
		}
		if safefile.IsForeign(o.htmlPath, site.IsTrafficPage) {
			return cli.Usagef("%s is not a page of the tap, so --html will not replace it; name the page to write, as in --html report.html", o.htmlPath)
		}
		if len(args) == 1 {
			return o.showFile(cmd.Context(), args[0])
		}
		return o.showFolder(cmd.Context())
	}
	return cmd
}

// showFolder shows the latest recording, or follows all that are being written.
func (o *showOptions) showFolder(ctx context.Context) error {
	folder, err := recordingsFolder(o.dir)
	if err != nil {
		return err
	}
	if o.follow {
		return o.followFolder(ctx, folder)
	}
	recordings := folder.Recordings()
	if len(recordings) == 0 {
		return cli.CannotRun(cli.Hint(fmt.Errorf("there is no recording in %s", folder), o.app.Text("tap.hint.record")))
	}
	return o.showFile(ctx, recordings[0])
}

func (o *showOptions) showFile(ctx context.Context, path string) error {
	if o.follow {
		return o.followFile(ctx, path)
	}
	v, err := openViewing(o, o.newScreen(), path)
	if err != nil {
		return err
	}
	defer v.file.Close()
	if err := v.readAvailable(ctx); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return v.finish()
}

func (o *showOptions) newScreen() *screen {
	switch {
	case o.htmlPath != "":
		return &screen{output: newPage(o.app, o.htmlPath)}
	case o.asJSON:
		return &screen{output: newJSONLines(o.app)}
	case o.brief:
		return &screen{output: &brief{text: newText(o)}}
	}
	return &screen{output: newText(o)}
}
