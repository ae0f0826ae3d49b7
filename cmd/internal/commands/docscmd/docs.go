// Package docscmd is "protocols docs", which serves package site or stores it.
package docscmd

import (
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/site"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/httpserve"
)

// New returns the docs command.
func New(app *cli.App) *cobra.Command {
	var (
		out    string
		port   uint16
		noOpen bool
	)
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
	}
	cmd.Flags().StringVar(&out, "out", "", "write a static site into `DIR` instead of serving")
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on this `port` (default: any free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "print the address, and do not open a browser")
	cmd.MarkFlagsMutuallyExclusive("out", "port")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s := site.New(docs.FS)
		page, err := find(app, s.Pages(), args)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("out") {
			return write(app, s, out, page)
		}
		calculator, err := cli.Calculator()
		if err != nil {
			return err
		}
		listener, err := httpserve.Listen("127.0.0.1:"+strconv.Itoa(int(port)), &httpserve.Options{Logger: app.Logger()})
		if err != nil {
			return cli.CannotRun(cli.Hint(err, app.Text("site.cli.port")))
		}
		url := listener.URL + "/" + page
		app.Printf("%s\n", url)
		app.Say("serve.ready", "address", listener.Addr().String())
		if !noOpen {
			go open(app, url) // Some browsers return only when they are closed.
		}
		return listener.Serve(cmd.Context(), s.Handler(app.Lang, calculator))
	}
	return cmd
}

// find returns the file of the page that args names: "11.2", "manual/mcp" or just "mcp".
func find(app *cli.App, pages, args []string) (string, error) {
	name := "index"
	if len(args) > 0 {
		i := slices.IndexFunc(pages, func(page string) bool { return args[0] == page || args[0] == path.Base(page) })
		if i < 0 {
			return "", cli.Hint(cli.Usagef("no page %q", args[0]), app.Text("site.cli.pages", "pages", strings.Join(pages, ", ")))
		}
		name = pages[i]
	}
	return app.Lang + "/" + name + ".html", nil
}

func write(app *cli.App, s *site.Site, dir, page string) error {
	if dir == "" {
		return cli.Usagef("--out needs a folder")
	}
	if err := s.Write(dir, app.Lang); errors.Is(err, site.ErrNotOurs) {
		return cli.Hint(err, app.Text("site.cli.in_the_way"))
	} else if err != nil {
		return err
	}
	app.Printf("%s\n", filepath.Join(dir, page))
	return nil
}

func open(app *cli.App, url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if browser.OpenURL(url) != nil {
		app.Say("site.cli.no_browser")
	}
}
