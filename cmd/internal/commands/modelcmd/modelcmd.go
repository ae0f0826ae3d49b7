// Package modelcmd is "protocols model", which serves a stand-in for a language model.
// show.go prints what the stand-in receives, and what it replies.
package modelcmd

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/view"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

type options struct {
	app    *cli.App
	server *flags.Server

	addr                    string
	beTheModel, wire, quiet bool
}

// New returns the command.
func New(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Serve a stand-in for a language model, which needs no key",
		Long: `Serve a stand-in for a language model. It speaks OpenAI's Chat Completions API on
this machine, so a program that is written for a real model runs with no key.

It is not a model. A rule-based planner that knows arithmetic writes the replies
or, with --be-the-model, you do. It shows what it receives, and what it replies.`,
		Example: `  protocols model --addr 8011
  protocols model --addr 8011 --be-the-model`,
		Args: cobra.NoArgs,
	}
	o := &options{app: app, server: flags.NewServer(app, &cobra.Command{})} // This leaves out --public-url.
	cmd.Flags().StringVar(&o.addr, "addr", "0", "listen on this `PORT` of this machine; 0 is any free one")
	cmd.Flags().BoolVar(&o.beTheModel, "be-the-model", false, "pick the tools and fill in their arguments yourself")
	cmd.Flags().BoolVar(&o.wire, "wire", false, "show the traffic on stderr")
	cmd.Flags().BoolVar(&o.quiet, "quiet", false, "do not show the requests and the replies")
	cmd.MarkFlagsMutuallyExclusive("be-the-model", "quiet")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context()) }
	return cmd
}

func (o *options) run(ctx context.Context) error {
	hostname, _, _ := net.SplitHostPort(o.addr) // Listen reports a malformed address.
	if hostname != "" && !httpserve.IsLoopback(o.addr) {
		return cli.CannotRun(errors.New("the stand-in checks no key, so it listens only on loopback; give --addr just a port"))
	}
	o.server.Open = true
	listener, err := o.server.Listen(o.addr)
	if err != nil {
		return err
	}
	o.app.Say("model.start", "url", listener.URL+"/v1", "name", model.StandInName)
	if o.beTheModel {
		o.app.Say("model.by_you")
	} else {
		o.app.Say("model.by_planner")
	}
	return o.server.Serve(ctx, listener, "/v1", httpserve.Guard("", o.handler(ctx)))
}

func (o *options) handler(ctx context.Context) http.Handler {
	standIn := newShownModel(o.app)
	if o.beTheModel {
		standIn.userContext = ctx
	}
	server := &model.Server{Model: standIn, OnError: func(err error) {
		if ctx.Err() == nil {
			o.app.Say("model.refused", "reason", o.app.ErrorText(err))
		}
	}}
	if o.quiet {
		server.Model = planner.StandIn{}
	}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.app.Secrets.AddRequest(r) // It may be a real key, and a message may repeat it.
		server.ServeHTTP(w, r)
	})
	if !o.wire {
		return handler
	}
	show := view.Traffic(o.app.Err)
	recorder := wire.NewRecorder(func(frame wire.Frame) {
		frame.Line = strings.Replace(frame.Line, " https://", " http://", 1) // The recorder takes every server for HTTPS.
		show(frame)
	})
	recorder.Secrets = &o.app.Secrets
	link := wire.Link{Protocol: wire.Model, From: "caller", To: "model"}
	return recorder.Handler(func(*http.Request) wire.Link { return link }, handler)
}
