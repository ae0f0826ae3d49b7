package mcpcmd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/hostconfig"
)

const targetHelp = `

The server is our calculator, unless you give a URL, a command after --, or an
entry of a host's config file with --config and --name.`

// A target is the server that a command line names.
type target struct {
	app    *cli.App
	cmd    *cobra.Command
	client *flags.Client

	config, name, revision string
	env                    []string
	timeout                time.Duration

	server host.Server
	ours   bool     // it is our calculator
	args   []string // the arguments that are not about the server
}

// newTarget adds the flags and arguments that name a server to cmd. check
// judges the other arguments.
func newTarget(app *cli.App, cmd *cobra.Command, check cobra.PositionalArgs) *target {
	t := &target{app: app, cmd: cmd, client: flags.NewClient(app, cmd)}
	flagSet := cmd.Flags()
	flagSet.StringVar(&t.config, "config", "", "take the server from this host config `file`")
	flagSet.StringVar(&t.name, "name", "", "the entry of --config, if it has several")
	flagSet.StringVar(&t.revision, "revision", "", "ask for this protocol revision (default the newest)")
	flagSet.DurationVar(&t.timeout, "timeout", time.Minute, "longest wait for the server to start or reply")
	envFlag(cmd, &t.env)
	_ = cmd.RegisterFlagCompletionFunc("revision", cobra.FixedCompletions(mcp.SupportedProtocolVersions(), cobra.ShellCompDirectiveNoFileComp))
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + targetHelp
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := t.parse(args); err != nil {
			return err
		}
		return check(cmd, t.args)
	}
	return t
}

func (t *target) parse(args []string) error {
	t.args, t.server.Command = splitCommand(t.cmd, args)
	if i := slices.IndexFunc(t.args, isURL); i >= 0 {
		t.server.URL, t.args = t.args[i], slices.Delete(slices.Clone(t.args), i, i+1)
	}
	named := slices.DeleteFunc([]bool{t.server.URL != "", len(t.server.Command) > 0, t.config != ""}, func(given bool) bool { return !given })
	t.ours = len(named) == 0
	switch revisions := mcp.SupportedProtocolVersions(); {
	case len(named) > 1:
		return errors.New("name one server: a URL, a command after --, or --config")
	case t.name != "" && t.config == "":
		return errors.New("--name picks an entry of --config, which is missing")
	case t.revision != "" && !slices.Contains(revisions, t.revision):
		return fmt.Errorf("no revision %q: choose from %s", t.revision, strings.Join(revisions, ", "))
	}
	return nil
}

func isURL(arg string) bool {
	return strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://")
}

// splitCommand parts the arguments at "--".
func splitCommand(cmd *cobra.Command, args []string) (own, command []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

func envFlag(cmd *cobra.Command, env *[]string) {
	cmd.Flags().StringArrayVar(env, "env", nil, "give the command this variable, as `NAME=value`, or NAME for your own value (repeatable)")
}

// envValues reads what was given to --env.
func envValues(flags []string) (map[string]string, error) {
	all := map[string]string{}
	for _, flag := range flags {
		name, value, ok := strings.Cut(flag, "=")
		if !ok {
			value, ok = os.LookupEnv(name)
		}
		if !ok {
			return nil, cli.Usagef("--env %s: that variable is not set", name)
		}
		all[name] = value
	}
	return all, nil
}

// expandHome fills in the ~ that shells leave in --config=~/mcp.json.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

// connect reaches the server. The caller closes the session.
func (t *target) connect() (*host.Session, error) {
	if err := t.resolve(); err != nil {
		return nil, cli.CannotRun(err)
	}
	if t.ours { // It speaks the newest, however slowly it starts.
		t.revision = cmp.Or(t.revision, mcp.SupportedProtocolVersions()[0])
	}
	strays := 0
	session, err := host.Connect(t.cmd.Context(), t.server, &host.Options{
		HTTPClient: t.client.HTTP(wire.MCP, t.server.URL),
		Tap:        t.client.Tap,
		Revision:   t.revision,
		Timeout:    t.timeout,
		Stray: func(line string) {
			if strays++; strays <= 5 {
				t.app.Say("mcphost.stray", "line", term.Truncate(line, 200))
			}
		},
	})
	_, unreachable := errors.AsType[*url.Error](err)
	switch {
	case err == nil:
		if got := session.InitializeResult().ProtocolVersion; t.revision != "" && got != t.revision {
			t.app.Say("mcphost.other_revision", "want", t.revision, "got", got)
		}
		return session, nil
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, os.ErrNotExist), errors.Is(err, os.ErrPermission):
		return nil, cli.CannotRun(cli.Hint(err, t.app.Text("mcphost.hint.program")))
	case unreachable:
		return nil, cli.CannotRun(cli.Hint(err, t.app.Text("mcphost.hint.unreachable")))
	case t.server.URL != "":
		return nil, cli.Hint(err, t.app.Text("mcphost.hint.url"))
	}
	return nil, cli.Hint(err, t.app.Text("mcphost.hint.command"))
}

// resolve completes t.server.
func (t *target) resolve() (err error) {
	var entry hostconfig.Entry
	if t.ours {
		t.server.Command, err = cli.Calculator()
	} else if t.config != "" {
		entry, err = t.entry()
		t.server = host.Server{URL: entry.URL, Dir: entry.Cwd}
	}
	if err != nil {
		return err
	}
	if entry.Command != "" {
		t.server.Command = append([]string{entry.Command}, entry.Args...)
	}
	t.client.DefaultHeaders(entry.Headers)
	given, err := envValues(t.env)
	for _, env := range []map[string]string{entry.Env, given} { // the last value wins
		for name, value := range env {
			t.server.Env = append(t.server.Env, name+"="+value)
		}
	}
	return err
}

func (t *target) entry() (hostconfig.Entry, error) {
	file, err := hostconfig.Open(expandHome(t.config))
	if err != nil {
		return hostconfig.Entry{}, err
	}
	names := slices.Sorted(maps.Keys(file.Servers()))
	switch {
	case !file.Exists:
		err = fmt.Errorf("there is no file %s", t.config)
	case len(names) == 0:
		err = fmt.Errorf("%s lists no servers under mcpServers, servers or context_servers", t.config)
	case slices.Contains(names, t.name), t.name == "" && len(names) == 1:
		return file.Resolve(cmp.Or(t.name, names[0]))
	case t.name == "":
		err = fmt.Errorf("%s lists several servers", t.config)
	default:
		err = fmt.Errorf("%s has no server %q", t.config, t.name)
	}
	if len(names) > 0 {
		err = cli.Hint(err, t.app.Text("mcphost.hint.name", "names", strings.Join(names, ", ")))
	}
	return hostconfig.Entry{}, err
}
