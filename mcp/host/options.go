package host

import (
	"io"
	"log/slog"
	"net/http"
	"time"

	"example.com/protocols/mcp/secret"
)

// Options adjusts [Connect].
type Options struct {
	// HTTPClient makes every request to a URL.
	HTTPClient *http.Client
	// Revision is the protocol revision to ask for, by default the newest. The
	// server may settle on another: see the session's InitializeResult.
	Revision string
	// Elicitation tells the server that it may ask the user questions. They go
	// to [Callbacks.Elicit].
	Elicitation bool
	// Checker, if set, checks the results of tools, such as against their outputSchema.
	Checker ResultChecker
	// Tap wraps a child's raw pipes: Read is its stdout and Write its stdin.
	Tap func(io.ReadWriteCloser) io.ReadWriteCloser
	// Stderr receives a child's stderr, without credentials. Errors quote the end of it in any case.
	Stderr io.Writer
	// RawStderr receives the same with nothing hidden, for a caller that must first
	// rejoin lines, as a process.Tail does.
	RawStderr io.Writer
	// Stray is told of each line on a child's stdout that is not JSON-RPC. The
	// line is skipped. By default it is logged with package slog.
	Stray func(line string)
	// Logger receives the SDK's warnings, such as of a tool that it had to leave out.
	Logger *slog.Logger
	// Secrets, if set, collects the credentials that the server is given. They
	// are hidden in the server's errors and logs in any case.
	Secrets *secret.Set
	// Timeout is the longest wait to connect, and then for each reply. A progress
	// report starts the wait again. The default is a minute, which is enough for
	// npx to download a server.
	Timeout time.Duration
	// ProbeTimeout is how long server/discover may go unanswered before the
	// initialize handshake is tried. The default is 3 seconds or, if Revision
	// is set, half of Timeout, so that a slow start does not change the revision.
	ProbeTimeout time.Duration
}

func withDefaults(options *Options) Options {
	var opts Options
	if options != nil {
		opts = *options
	}
	if opts.Timeout == 0 {
		opts.Timeout = time.Minute
	}
	if opts.ProbeTimeout == 0 {
		opts.ProbeTimeout = 3 * time.Second
		if opts.Revision != "" {
			opts.ProbeTimeout = opts.Timeout / 2
		}
	}
	if opts.Secrets == nil {
		opts.Secrets = &secret.Set{}
	}
	if opts.HTTPClient == nil {
		opts.HTTPClient = http.DefaultClient
	}
	if opts.Stray == nil {
		opts.Stray = func(line string) {
			slog.Warn("not JSON-RPC on the server's stdout: logs belong on stderr", "line", line)
		}
	}
	return opts
}

// addSecretsOf notes the credentials that server is given, so that no error shows them.
func (o Options) addSecretsOf(server Server) {
	o.Secrets.AddURL(server.URL)
	o.Secrets.AddCommand(server.Command)
	o.Secrets.AddEnv(server.Env)
}
