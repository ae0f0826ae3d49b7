// Package docscmd is "protocols docs", which serves the site or stores a copy of it.
package docscmd

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/browse"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/site"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/httpserve"
)

type options struct {
	out    string
	port   uint16
	noOpen bool
}

// New returns the docs command.
func New(app *cli.App) *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "docs [PAGE]",
		Short: "Read the lessons in a browser, beside their code and traffic",
		Long: `Read the lessons in a browser, beside their code and traffic.

The pages are served from this program, to this machine only, and can play a
question of your own. A static copy has everything but that.`,
		Example: `  protocols docs
  protocols docs 11.2 --lang zh
  protocols docs compare --no-open --port 8080
  protocols docs --out site`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return site.New(docs.FS).Pages(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			s := site.New(docs.FS)
			name := "index"
			if len(args) > 0 {
				name = args[0]
			}
			file, err := findPage(app, s.Pages(), name)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("out") {
				return write(app, s, o.out, file)
			}
			return serve(cmd.Context(), app, s, o, file)
		},
	}
	cmd.Flags().StringVar(&o.out, "out", "", "write a static site into `DIR` instead of serving")
	cmd.Flags().Uint16Var(&o.port, "port", 0, "listen on this `port` (default: any free one)")
	cmd.Flags().BoolVar(&o.noOpen, "no-open", false, "print the address, and do not open a browser")
	cmd.MarkFlagsMutuallyExclusive("out", "port")
	return cmd
}

// findPage returns the file of the page with this name, such as "11.2", "manual/tap" or just "tap".
func findPage(app *cli.App, pages []string, name string) (string, error) {
	for _, page := range pages {
		if name == page || name == path.Base(page) {
			return app.Lang + "/" + page + ".html", nil
		}
	}
	return "", cli.Hint(cli.Usagef("no page %q", name), app.Text("site.cli.pages", "pages", strings.Join(pages, ", ")))
}

func serve(ctx context.Context, app *cli.App, s *site.Site, o options, file string) error {
	calculator, err := cli.Calculator()
	if err != nil {
		return err
	}
	listener, err := httpserve.Listen(fmt.Sprint("127.0.0.1:", o.port), &httpserve.Options{Logger: app.Logger()})
	if err != nil {
		return cli.CannotRun(cli.Hint(err, app.Text("site.cli.port")))
	}
	url := listener.URL + "/" + file
	app.Printf("%s\n", url)
	app.Say("serve.ready", "address", listener.Addr().String())
	if !o.noOpen {
		go openBrowser(app, url)
	}
	return listener.Serve(ctx, s.Handler(app.Lang, calculator))
}

func write(app *cli.App, s *site.Site, dir, file string) error {
	if dir == "" {
		return cli.Usagef("--out needs a folder")
	}
	err := s.Write(dir, app.Lang)
	if errors.Is(err, site.ErrNotOurs) {
		return cli.Hint(err, app.Text("site.cli.in_the_way"))
	}
	if err != nil {
		return cli.Hint(err, app.Text("site.cli.not_written"))
	}
	app.Printf("%s\n", filepath.Join(dir, file))
	return nil
}

func openBrowser(app *cli.App, url string) {
	if browse.Open(url) != nil {
		app.Say("site.cli.no_browser")
	}
}
