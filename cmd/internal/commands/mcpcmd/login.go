package mcpcmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/browse"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/oauth"
	"example.com/protocols/mcp/secret"
)

// browserTimeout is how long the user has to log in.
const browserTimeout = 10 * time.Minute

var errNobodyCame = fmt.Errorf("nobody logged in within %v", browserTimeout)

type loginOptions struct {
	app         *cli.App
	client      *flags.Client
	oauth       oauth.Options
	scopes      []string
	secretEnv   string
	port        int
	redirectURL string
	noBrowser   bool
}

func newLogin(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login URL",
		Short: "Log in to a server that is protected by OAuth",
		Long: `Log in to a server that is protected by OAuth. You agree in a browser, and the
token is saved in a file in your user folder. After that, list, call, ask,
export and check use the token for that URL, and refresh it when it expires.`,
		Example: `  protocols mcp login https://mcp.example.com/mcp
  protocols mcp login https://mcp.example.com/mcp --no-browser
  protocols mcp login https://mcp.example.com/mcp --client-id my-app --port 8765`,
		Args: oneServerURL,
	}
	o := &loginOptions{app: app, client: flags.NewClient(app, cmd)}
	flags.Timeout(cmd, &o.oauth.Timeout, time.Minute)
	cmd.Flags().BoolVar(&o.noBrowser, "no-browser", false, "only print the address to open")
	cmd.Flags().StringArrayVar(&o.scopes, "scope", nil, "also ask for this `permission` (repeatable)")
	cmd.Flags().StringVar(&o.oauth.ClientID, "client-id", "", "use this registered client `id`, or the URL of a client ID metadata document")
	cmd.Flags().StringVar(&o.secretEnv, "client-secret-env", "", "the environment `variable` that holds the secret of --client-id")
	cmd.Flags().IntVar(&o.port, "port", 0, "wait for the browser on this port (default any free one)")
	cmd.Flags().StringVar(&o.redirectURL, "redirect-url", "", "wait for the browser at this `URL`, which your --client-id was registered with")
	cmd.MarkFlagsMutuallyExclusive("port", "redirect-url")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := o.checkFlags(); err != nil {
			return err
		}
		return o.run(cmd.Context(), args[0])
	}
	return cmd
}

func oneServerURL(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("give the server's URL, and nothing else")
	}
	if strings.Contains(args[0], secret.Redacted) { // It was copied from a message.
		return fmt.Errorf("the URL has %s in place of a value; give it as you gave it to the other commands", secret.Redacted)
	}
	_, err := httpserve.ParseURL(args[0])
	return err
}

func (o *loginOptions) checkFlags() error {
	o.oauth.Scopes = strings.Fields(strings.Join(o.scopes, " "))
	if o.secretEnv == "" {
		return nil
	}
	if o.oauth.ClientID == "" {
		return cli.Usagef("--client-secret-env needs --client-id")
	}
	o.oauth.ClientSecret = os.Getenv(o.secretEnv)
	if o.oauth.ClientSecret == "" { // The value is not shown, since it may be the secret itself.
		return cli.Usagef("--client-secret-env must name an environment variable that is set")
	}
	return nil
}

func (o *loginOptions) run(ctx context.Context, serverURL string) error {
	logins, err := mcpclient.Logins()
	if err != nil {
		return cli.CannotRun(err)
	}
	o.oauth.Earlier, _ = logins.Load(serverURL) // If none can be read, there are no scopes to keep.
	o.oauth.Tap = func(next http.RoundTripper) http.RoundTripper {
		return o.client.Transport(wire.MCP, serverURL, next)
	}

	callback, err := o.listen()
	if _, isBusy := errors.AsType[*net.OpError](err); isBusy {
		err = cli.Hint(err, o.app.Text("mcphost.refused.port"))
	}
	if err != nil {
		return cli.CannotRun(err)
	}
	defer callback.Close()
	browser := func(ctx context.Context, address string) (url.Values, error) {
		return o.sendUser(ctx, callback, address)
	}
	login, err := oauth.LogIn(ctx, serverURL, callback.URL(), browser, o.oauth)
	if err != nil {
		return o.explain(err)
	}
	if err := logins.Save(ctx, login); err != nil {
		return err
	}
	o.app.Printf("%s\n", o.app.Text("mcphost.login.done", "url", secret.URL(serverURL)))
	if len(login.Scopes) > 0 {
		slices.Sort(login.Scopes)
		o.app.Say("mcphost.login.scopes", "scopes", term.OneLine(strings.Join(login.Scopes, " ")))
	}
	return nil
}

func (o *loginOptions) listen() (*oauth.Callback, error) {
	if o.redirectURL != "" {
		return oauth.ListenAt(o.redirectURL)
	}
	return oauth.Listen(o.port)
}

// sendUser sends the user to address, and waits for the answer. A browser on
// this machine brings the answer to callback. From one on another machine, the
// user pastes it.
func (o *loginOptions) sendUser(ctx context.Context, callback *oauth.Callback, address string) (url.Values, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, browserTimeout, errNobodyCame)
	defer cancel()

	o.app.Say("mcphost.login.open", "address", address)
	if o.oauth.ClientID != "" { // A provider shows a wrong redirect URL only in the browser.
		o.app.Say("mcphost.login.redirect", "url", callback.URL())
	}
	if !o.noBrowser {
		go browse.Open(address) //nolint:errcheck // If it fails, the user opens the printed address.
	}
	var pasted url.Values
	promptEnded := make(chan struct{})
	go func() {
		defer close(promptEnded)
		pasted = o.readPasted(ctx, address)
		if pasted != nil {
			cancel()
		}
	}()
	answer, err := callback.Wait(ctx, address)
	cancel()
	<-promptEnded
	if pasted != nil {
		return pasted, nil
	}
	return answer, err
}

// readPasted returns nil if the user pastes nothing that answers the login at address.
func (o *loginOptions) readPasted(ctx context.Context, address string) url.Values {
	for range interact.MaxTries {
		line, err := o.app.Prompt(ctx, o.app.Text("mcphost.login.paste"))
		if err != nil {
			return nil
		}
		answer, err := oauth.ReadAnswer(address, line)
		if err == nil {
			return answer
		}
		o.app.Notef("%s", o.app.ErrorText(err))
	}
	return nil
}

func newLogout(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "logout URL",
		Short: "Delete the saved login for a server",
		Long: `Delete the saved login for a server, and ask its authorization server to stop
accepting the tokens.`,
		Example: `  protocols mcp logout https://mcp.example.com/mcp`,
		Args:    oneServerURL,
	}
	var opts oauth.Options
	flags.Timeout(cmd, &opts.Timeout, time.Minute)
	client := flags.NewClient(app, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		opts.Tap = func(next http.RoundTripper) http.RoundTripper { return client.Transport(wire.MCP, args[0], next) }
		return logOut(cmd.Context(), app, args[0], opts)
	}
	return cmd
}

func logOut(ctx context.Context, app *cli.App, serverURL string, opts oauth.Options) error {
	logins, err := mcpclient.Logins()
	if err != nil {
		return cli.CannotRun(err)
	}
	login, err := logins.Delete(ctx, serverURL)
	if errors.Is(err, oauth.ErrNoLogin) {
		app.Say("mcphost.logout.none", "url", secret.URL(serverURL))
		return nil
	}
	if err != nil {
		return err
	}
	app.Printf("%s\n", app.Text("mcphost.logout.done", "url", secret.URL(serverURL)))
	revoke(ctx, app, login, opts)

	// A login of version 1 is offered to any query, so it would now take the place of that one.
	older, err := logins.Delete(ctx, serverURL)
	if errors.Is(err, oauth.ErrNoLogin) {
		return nil
	}
	revoke(ctx, app, older, opts)
	return err
}

func revoke(ctx context.Context, app *cli.App, login *oauth.Login, opts oauth.Options) {
	if login == nil { // The file was damaged.
		return
	}
	revoked, err := login.Revoke(ctx, opts)
	if err != nil {
		app.Notef("%s", app.ErrorText(err))
	}
	if !revoked {
		app.Say("mcphost.logout.not_revoked", "issuer", term.OneLine(login.Issuer))
	}
}
