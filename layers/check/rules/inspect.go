// Package rules holds the rules of MCP, A2A and ANP that "protocols check" tries.
//
// There are two kinds of check. Those in message.go look at one message and send
// nothing; [Judge] runs them, for example in the tap. Those in mcp.go, a2a.go
// and anp.go send requests of their own. [Inspect] and [InspectProgram] run the
// second kind on a server, and the first kind on every message that it sends.
//
// Read the table in mcp.go first, then message.go.
package rules

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// totalTimeoutFactor is how many times the timeout a whole inspection may take.
const totalTimeoutFactor = 18

// Connect is the id of the result that says why no protocol could be checked.
const Connect = "connect"

// Options adjust an inspection. With the zero value it changes nothing on the server.
type Options struct {
	probe.Probe

	// Anonymous is a client without the credentials that Client adds. If it is
	// set, the checks also ask what a caller who has not logged in is told.
	Anonymous *http.Client

	Protocol wire.Protocol // look for this one only
	Revision string        // of MCP; if empty, the newest that the server speaks
	Allow    []string      // URLs whose origins links may lead to, beside the target's
	Skip     []string      // the ids of checks that are neither run nor reported

	// EveryVerdict gives a check one result for each kind of problem that it found,
	// not just the worst. A caller that accepts known failures needs the others too.
	EveryVerdict bool

	Calls   []Call // real MCP tools to call
	Message string // a text with which to start real A2A tasks
}

// A Report says what a server speaks, if that was found out, and how well.
type Report struct {
	Protocol  wire.Protocol  `json:"protocol,omitempty"`
	Revision  string         `json:"revision,omitempty"`
	Transport string         `json:"transport,omitempty"`
	URL       string         `json:"url,omitempty"` // where it was found
	Results   []check.Result `json:"-"`             // worst first
}

// IDs lists the ids that results can have.
func IDs() []string {
	ids := slices.Concat(
		[]string{Connect},
		idsOf(mcpChecks(revision.Stateless)),
		idsOf(mcpMessageChecks(revision.Stateless)),
		idsOf(undeclaredChecks(revision.Stateless)),
		idsOf(authChecks),
		idsOf(a2aChecks("1.0")),
		idsOf(a2aMessageChecks("1.0")),
		idsOf(anpChecks),
	)
	slices.Sort(ids)
	return slices.Compact(ids)
}

func idsOf[T any](checks []check.Check[T]) []string {
	var ids []string
	for _, c := range checks {
		ids = append(ids, c.ID)
	}
	return ids
}

// InspectProgram checks an MCP server on stdio. Opts may be nil.
func InspectProgram(ctx context.Context, prog probe.Program, opts *Options) Report {
	if opts == nil {
		opts = &Options{}
	}
	ctx, cancel := opts.withTotalTimeout(ctx)
	defer cancel()
	conn, err := opts.MCPStdio(ctx, prog, opts.Revision)
	if err != nil {
		return opts.finish(failedToOpen(probe.Stdio, err, opts))
	}
	return opts.finish(inspectMCP(ctx, conn, opts))
}

// Inspect works out what is at a target, and checks it. It goes to no origin but
// the target's and the allowed ones. Its only error is [Locate]'s. Opts may be nil.
func Inspect(ctx context.Context, target string, opts *Options) (Report, error) {
	site, err := Locate(target)
	if err != nil {
		return Report{}, err
	}
	s := &search{site: site}
	if opts != nil {
		s.Options = *opts
	}
	allowed := append([]string{site.String()}, s.Allow...)
	s.Client = probe.RestrictOrigins(s.Client, allowed...)
	if s.Anonymous != nil {
		s.Anonymous = probe.RestrictOrigins(s.Anonymous, allowed...)
	}
	ctx, cancel := s.withTotalTimeout(ctx)
	defer cancel()
	if strings.HasPrefix(target, "did:") {
		return s.finish(inspectANP(ctx, site.String(), anpStart{did: target}, &s.Options)), nil
	}
	return s.finish(s.run(ctx)), nil
}

// Locate returns the URL at which to start on a target: a URL, a domain or a DID.
func Locate(target string) (*url.URL, error) {
	address := target
	if strings.HasPrefix(target, "did:") {
		var err error
		address, err = documentURL(target)
		if err != nil {
			return nil, err
		}
	} else if !strings.Contains(target, "://") {
		address = "https://" + target
		u, err := url.Parse(address)
		if err == nil && probe.IsLocal(u.Hostname()) {
			address = "http://" + target
		}
	}
	u, err := httpserve.ParseURL(address)
	if err != nil || strings.Trim(u.Hostname(), ".") == "" { // "./server" has the host "."
		return nil, fmt.Errorf("%q is not an http(s) URL, a domain or a DID", secret.URL(target))
	}
	return u, nil
}

func (o *Options) withTotalTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	total := totalTimeoutFactor * o.AnswerTimeout()
	return context.WithTimeoutCause(ctx, total, check.CouldNotCheck(check.OutOfTime, "", total.String()))
}

// run runs the checks that the user has not skipped, and adds what the message
// checks found in the meantime.
func run[T any](ctx context.Context, subject T, checks []check.Check[T], opts *Options, messages *resultSet) resultSet {
	wanted := slices.DeleteFunc(slices.Clone(checks), func(c check.Check[T]) bool {
		return slices.Contains(opts.Skip, c.ID)
	})
	results := resultSet(check.Run(ctx, subject, wanted))
	ids := idsOf(checks)
	for _, result := range *messages {
		// A check that sends requests decides for itself whether it applies.
		if result.Verdict != check.Pass || !slices.Contains(ids, result.ID) {
			results.add(result)
		}
	}
	return results
}

// finish gives a report its last form.
func (o *Options) finish(report Report) Report {
	report.URL = secret.URL(report.URL)
	report.Results = slices.DeleteFunc(report.Results, func(r check.Result) bool {
		return r.ID != Connect && slices.Contains(o.Skip, r.ID)
	})
	if o.EveryVerdict {
		report.Results = withMilder(report.Results)
	}
	sortByHarm(report.Results)
	reportOnce(report.Results)
	sortByHarm(report.Results) // Some verdicts have changed.
	for i, result := range report.Results {
		report.Results[i].Link = specLink(result.Spec)
		report.Results[i].SDK = sdkBehind(result)
	}
	return report
}

func notConnected(err error) Report {
	return Report{Results: []check.Result{check.Judge(Connect, "", check.AsUnchecked(err))}}
}
