package anpcmd

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/cmd/internal/term"
)

func newVerify(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify --did DID --document FILE [REQUEST_FILE]",
		Short: "Find out why a document or a signature is refused, offline",
		Long: `Check a DID document and, if one is given, a raw HTTP/1.1 request ("-" reads
stdin). The request's target is its absolute URL, or else HTTPS at its Host.
These are the checks that a server runs, except for replay and permission.`,
		Example: `  protocols anp verify --did "$DID" --document did.json
  protocols anp verify --did "$DID" --document did.json --at 1790000010 request.txt`,
		Args: cobra.MaximumNArgs(1),
	}
	id := cmd.Flags().String("did", "", "the `DID` that the document should belong to")
	document := cmd.Flags().String("document", "", "the DID document's `file`")
	at := cmd.Flags().Int64("at", 0, "check as of this Unix `time`, in seconds (default: now)")
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)
	_ = cmd.MarkFlagRequired("did")
	_ = cmd.MarkFlagRequired("document")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := readText(cmd.Context(), app, *document)
		if err != nil {
			return err
		}
		v := verification{id: identity.TrimDID(*id), now: time.Now()}
		if cmd.Flags().Changed("at") {
			v.now = time.Unix(*at, 0)
		}
		v.doc, v.document = did.Inspect(v.id, data)
		if len(args) > 0 {
			data, err = readText(cmd.Context(), app, args[0])
			if err != nil {
				return err
			}
			v.checkRequest(cmd.Context(), data)
		}
		if asJSON {
			err = app.JSON(v.summary())
		} else {
			v.print(app)
		}
		if !v.ok() {
			return cli.ErrReported
		}
		return err
	}
	return cmd
}

// A verification holds the checks of one document and, perhaps, one request.
type verification struct {
	id                string
	now               time.Time
	doc               *did.Document
	document, request did.Checks
	signature         *auth.Signature
}

func (v *verification) ok() bool { return v.document.Err() == nil && v.request.Err() == nil }

// Resolve fetches nothing. It knows only the document on the command line.
func (v *verification) Resolve(_ context.Context, id string) (*did.Document, error) {
	if id != v.id {
		return nil, fmt.Errorf("the request's keyid names this DID, and --did is %s", v.id)
	}
	return v.doc, v.document.Err()
}

func (v *verification) checkRequest(ctx context.Context, data []byte) {
	m, err := parseRequest(data)
	if v.request.Pass("http", strings.TrimSpace(m.Method+" "+m.TargetURI), err) {
		report := auth.Inspect(ctx, v, m, v.now)
		v.request = append(v.request, report.Checks...)
		v.signature = report.Signature
	}
}

func (v *verification) print(app *cli.App) {
	app.Printf("%s\n", app.Text("anp.verify.document"))
	printChecks(app, app.Out, v.document)
	if v.signature != nil {
		app.Printf("\n%s\n%s\n", app.Text("anp.verify.text"), v.signature.Base)
	}
	if v.request != nil {
		app.Printf("\n%s\n", app.Text("anp.verify.request"))
		printChecks(app, app.Out, v.request)
	}
	if v.ok() {
		app.Printf("\n%s\n", app.Text("anp.verify.accepted"))
		return
	}
	app.Printf("\n%s\n", app.Text("anp.verify.refused"))
	if v.signature == nil {
		return
	}
	switch v.request[len(v.request)-1].Name {
	case "time":
		app.Say("anp.verify.try_at", "created", v.signature.Created)
	case "signature":
		app.Say("anp.verify.compare")
	}
}

func (v *verification) summary() map[string]any {
	summary := map[string]any{"ok": v.ok()}
	for name, checks := range map[string]did.Checks{"document": v.document, "request": v.request} {
		rows := []map[string]any{}
		for _, c := range checks {
			row := map[string]any{"check": c.Name, "ok": c.Err == nil, "evidence": c.Evidence}
			if c.Err != nil {
				row["error"] = c.Err.Error()
			}
			rows = append(rows, row)
		}
		summary[name] = rows
	}
	if v.signature != nil {
		summary["signedText"] = string(v.signature.Base)
	}
	return summary
}

// printChecks prints one line for each check, and all the details of a failed one.
func printChecks(app *cli.App, w io.Writer, checks did.Checks) {
	const column = 34
	screen := term.ScreenOf(w)
	for _, c := range checks {
		label := app.Text("anp.check." + c.Name)
		if c.Err == nil {
			evidence := term.Truncate(term.OneLine(c.Evidence), screen.Width-column-9)
			fmt.Fprintln(w, " ", screen.Paint(term.Green, term.Pad(app.Text("anp.verify.ok"), 4)), term.Pad(label, column), screen.Paint(term.Dim, evidence))
			continue
		}
		fmt.Fprintln(w, " ", screen.Paint(term.Red, app.Text("anp.verify.fail")), label)
		for _, line := range term.Wrap(strings.TrimSpace(fmt.Sprintf("%.1000s\n%.1000s", c.Evidence, app.ErrorText(c.Err))), screen.Width-7) {
			fmt.Fprintln(w, "      ", line)
		}
	}
}
