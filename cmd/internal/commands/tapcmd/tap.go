// Package tapcmd is "protocols tap": it records the traffic between any client and
// any server, and explains it. tap.go records. show.go reads a recording, and
// viewing.go decides what of it is shown.
package tapcmd

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/tune"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/tap"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

type recordOptions struct {
	app  *cli.App
	out  string
	dir  string
	addr string
}

// New returns the tap command.
func New(app *cli.App) *cobra.Command {
	o := &recordOptions{app: app}
	cmd := &cobra.Command{
		Use:   "tap {-- COMMAND... | URL}",
		Short: "Record and explain the traffic between any client and any server",
		Long: `Stand between a client and a server, pass everything on, and record it.

With a command, the tap takes the place of an MCP server on stdio. With a URL, it
prints an address on this machine for your MCP, A2A or ANP client to call instead.
The URL may also be a model's base URL. "protocols tap show" then explains the
recording.`,
		Example: `  protocols mcp install cursor --name weather --tap
  protocols mcp list -- protocols tap -- python weather.py
  protocols tap http://127.0.0.1:8080/mcp
  protocols tap http://localhost:11434/v1
  protocols tap show`,
		Args: cobra.ArbitraryArgs,
	}
	cmd.Flags().StringVar(&o.out, "out", "", "record in this `file` (default: a new one in --dir)")
	cmd.Flags().StringVar(&o.addr, "addr", "", "with a URL, listen on this `port` (default: any free one)")
	addDirFlag(cmd, &o.dir)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dash := cmd.ArgsLenAtDash()
		switch {
		case dash == 0 && len(args) > 0:
			return o.tapCommand(cmd, args)
		case dash < 0 && len(args) == 1:
			return o.tapURL(cmd, args[0])
		case dash < 0 && len(args) == 0:
			return cmd.Help()
		}
		return cli.Usagef("give one URL, or a command after --")
	}
	cmd.AddCommand(newShow(app))
	return cmd
}

func addDirFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "dir", "", "the `folder` of recordings (default: in your data folder)")
}

func recordingsFolder(dir string) (tap.Folder, error) {
	if dir != "" {
		return tap.Folder(dir), nil
	}
	dir, err := flags.RecordingsDir()
	if err != nil {
		return "", cli.CannotRun(fmt.Errorf("find the folder for recordings, or give --dir: %w", err))
	}
	return tap.Folder(dir), nil
}

// startRecording returns a writer and the path that it writes to.
func (o *recordOptions) startRecording(transport, target string) (*tap.Writer, string, error) {
	onError := func(err error) { o.app.Say("tap.cannot_record", "reason", o.app.ErrorText(err)) }
	path := o.out
	if path == "" {
		folder, err := recordingsFolder(o.dir)
		if err == nil {
			path = folder.NewPath(target)
		} else { // The client must still reach its server.
			onError(err)
			path = os.DevNull
		}
	}
	tune.Server()
	writer, err := tap.NewWriter(path, transport, target, onError)
	if err != nil {
		return nil, "", cli.CannotRun(cli.Hint(err, o.app.Text("tap.hint.out")))
	}
	return writer, path, nil
}

func (o *recordOptions) tapCommand(cmd *cobra.Command, command []string) error {
	if o.addr != "" {
		return cli.Usagef("--addr needs a URL")
	}
	writer, _, err := o.startRecording("stdio", tap.TargetName(command))
	if err != nil {
		return err
	}
	if err := cmd.Context().Err(); err != nil { // A signal came before there was a server to get it.
		writer.Close(tap.End{})
		return err
	}
	state, err := tap.RunStdio(command, tap.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, writer)
	if err != nil { // A host may hide our stderr, so the recording says it too.
		writer.Close(tap.End{StartError: secret.Error(err).Error()})
		return cli.CannotRun(cli.Hint(err, o.app.DiagnosisHint(check.NotStarted)))
	}
	writer.Close(tap.End{Status: state.String()})
	return cli.ExitCode(tap.EndLike(state))
}

func (o *recordOptions) tapURL(cmd *cobra.Command, rawURL string) error {
	target, err := httpserve.ParseURL(rawURL)
	if err != nil {
		return cli.CannotRun(cli.Hint(err, o.app.Text("tap.hint.command")))
	}
	// If the tap added credentials itself, anyone on this machine could use them.
	if target.User != nil || target.RawQuery != "" {
		return cli.Usagef("leave the password or query out of the URL and give it to your client; the tap passes it on")
	}
	listener, err := httpserve.Listen(o.addr, &httpserve.Options{Logger: o.app.Logger()})
	if errors.Is(err, httpserve.ErrNoTokens) {
		return cli.Usagef("the tap listens only on this machine; give --addr a port")
	}
	if err != nil {
		return cli.CannotRun(cli.Hint(err, o.app.Text("serve.port")))
	}
	defer listener.Close()
	if httpserve.IsLoopback(target.Host) && listener.URL == "http://127.0.0.1:"+target.Port() {
		return cli.Usagef("--addr is the port in the URL, so the tap would call itself")
	}

	writer, path, err := o.startRecording("http", target.Host)
	if err != nil {
		return err
	}
	defer writer.Close(tap.End{})
	o.app.Printf("%s%s\n", listener.URL, target.EscapedPath())
	o.app.Say("tap.ready", "target", httpserve.Origin(target), "file", path)
	return listener.Serve(cmd.Context(), tap.NewProxy(target, writer))
}
