// Package probe talks to a program under test, and keeps the bytes that crossed.
//
// A [Probe] starts programs and speaks raw HTTP, MCP and A2A. It uses no SDK,
// because an SDK would repair or hide the mistakes that we are looking for.
// Every exchange gives a [Reply], whose assertions return evidence for package
// check. Every wait and every read has a limit.
//
// Read reply.go first, then http.go and mcp.go.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

// The limits of a probe.
const (
	DefaultTimeout = 10 * time.Second
	MaxOutput      = limit.MaxReply // bytes in one HTTP response, or on stdout in answer to one request

	// Many tiny values fit into MaxOutput, and each costs us far more than its
	// bytes. So their number has a limit too.
	MaxItems = 10_000 // elements of one array, or messages that come with one answer
)

// A Probe talks to programs under test. The zero value is ready to use.
type Probe struct {
	Client   *http.Client   // see [RestrictOrigins]; nil means http.DefaultClient
	Timeout  time.Duration  // for each answer; zero means DefaultTimeout
	Recorder *wire.Recorder // if set, it gets the lines on stdio; Client records HTTP
}

var errTimeout = errors.New("no answer within the probe's timeout")

// AnswerTimeout returns how long the probe waits for each answer.
func (p Probe) AnswerTimeout() time.Duration { return cmp.Or(p.Timeout, DefaultTimeout) }

// WithTimeout returns a context for one wait.
func (p Probe) WithTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, p.AnswerTimeout(), errTimeout)
}

// timedOut explains why a context from [Probe.WithTimeout] ended. Only the
// probe's own timeout is the program's fault; Ctrl-C, for example, is not.
func (p Probe) timedOut(ctx context.Context, evidence check.Evidence) error {
	cause := context.Cause(ctx)
	if !errors.Is(cause, errTimeout) {
		return cause
	}
	evidence.Want = fmt.Sprint("≤ ", p.AnswerTimeout())
	return &check.Problem{Evidence: evidence}
}

// RestrictOrigins returns a client that goes only to the origins of the named
// URLs. So no link or redirect from a server can lead it into the user's
// private network. Base may be nil.
func RestrictOrigins(base *http.Client, named ...string) *http.Client {
	var client http.Client
	if base != nil {
		client = *base
	}
	var allowed []string
	for _, name := range named {
		u, err := url.Parse(name)
		if err != nil {
			continue
		}
		if IsLocal(u.Hostname()) { // A server at 127.0.0.1 often links to itself as localhost.
			allowed = append(allowed, httpserve.Origins(u, localNames...)...)
		} else {
			allowed = append(allowed, httpserve.Origin(u))
		}
	}
	refuse := httpserve.Refuse(func(u *url.URL) error {
		return check.CouldNotCheck(check.Elsewhere, "", u.Scheme+"://"+u.Host)
	})
	client.Transport = httpserve.ByOrigin(allowed, cmp.Or(client.Transport, http.DefaultTransport), refuse)
	return &client
}

// localNames are the usual names of this machine. Servers print 0.0.0.0 or :: as
// their address, and people paste that.
var localNames = []string{"localhost", "127.0.0.1", "::1", "0.0.0.0", "::"}

// IsLocal reports whether host is one of the usual names of this machine.
func IsLocal(host string) bool { return slices.Contains(localNames, strings.ToLower(host)) }
