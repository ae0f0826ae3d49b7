package check

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/layers/wire"
)

// patience is how many of a probe's timeouts a whole inspection may take.
const patience = 18

// Options adjust an inspection. With the zero value it changes nothing on the server.
type Options struct {
	Probe
	Protocol wire.Protocol // look for this one only
	Revision string        // of MCP; if empty, the newest that the server speaks
	Allow    []string      // URLs whose origins links may lead to, beside the target's

	Tool, Arguments string // a real MCP tool to call, and its arguments in JSON
	Message         string // a text with which to start real A2A tasks
}

// A Report says what an endpoint speaks, if that was found out, and how well.
type Report struct {
	Protocol  wire.Protocol `json:"protocol,omitempty"`
	Revision  string        `json:"revision,omitempty"`
	Transport string        `json:"transport,omitempty"`
	URL       string        `json:"url,omitempty"` // where it was found
	Results   []Result      `json:"-"`
}

// IDs lists the ids that the results of an inspection can have.
func IDs() []string {
	ids := slices.Concat([]string{"connect"}, idsOf(mcpChecks(Modern, Stdio)), idsOf(a2aChecks(false)), idsOf(anpChecks(false)))
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func idsOf[T any](checks []Check[T]) (ids []string) {
	for _, c := range checks {
		ids = append(ids, c.ID)
	}
	return ids
}

// InspectProgram checks an MCP server on stdio. Opts may be nil.
func InspectProgram(ctx context.Context, prog Program, opts *Options) Report {
	opts = cmp.Or(opts, &Options{})
	ctx, cancel := context.WithTimeout(ctx, patience*opts.timeout())
	defer cancel()
	m, err := opts.MCPStdio(ctx, prog, opts.Revision)
	if err == nil {
		return inspectMCP(ctx, m, opts)
	}
	// Some failures to connect are broken rules in themselves.
	found, id := Judge("", "", err), "mcp.stdout"
	switch refusal := (Reply{Body: found.Got}).Get("error.code"); {
	case found.Cause == "" && (refusal.Int() == -32022 || refusal.Exists() && opts.Revision != ""):
		return notConnected(WithCause(OtherRevision, err))
	case found.Cause == "":
		id = "mcp.opening"
	case found.Cause != Noise && found.Cause != Indented && found.Cause != NotJSON:
		return notConnected(err)
	}
	revision := Handshake
	if strings.Contains(found.Sent, "server/discover") {
		revision = Modern
	}
	checks := mcpChecks(revision, Stdio)
	broken := checks[slices.Index(idsOf(checks), id)]
	return Report{Protocol: wire.MCP, Transport: Stdio, Results: []Result{Judge(id, broken.Spec, err)}}
}

func inspectMCP(ctx context.Context, m *MCP, opts *Options) Report {
	defer m.Close()
	run := &mcpRun{MCP: m, opts: opts, lists: map[string][]Reply{}}
	return Report{wire.MCP, m.Revision, m.Transport, shown(m.url), Run(ctx, run, mcpChecks(m.Revision, m.Transport))}
}

func notConnected(err error) Report {
	return Report{Results: []Result{Judge("connect", "", inconclusive(err))}}
}

// Locate returns the URL at which to start on a target: a URL, a domain or a DID.
func Locate(target string) (*url.URL, error) {
	address, err := target, error(nil)
	if strings.HasPrefix(target, "did:") {
		if address, err = documentURL(target); err != nil {
			return nil, err
		}
	} else if !strings.Contains(target, "://") {
		address = "https://" + target
		if u, err := url.Parse(address); err == nil && isLocal(u.Hostname()) {
			address = "http://" + target
		}
	}
	u, err := url.Parse(address)
	if err != nil || strings.Trim(u.Hostname(), ".") == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http(s) URL, a domain or a DID", shown(target))
	}
	return u, nil
}

// Inspect works out what is at a target, and checks it. It goes to no origin but
// the target's and the allowed ones. The error is [Locate]'s. Opts may be nil.
func Inspect(ctx context.Context, target string, opts *Options) (Report, error) {
	site, err := Locate(target)
	if err != nil {
		return Report{}, err
	}
	s := &search{Options: *cmp.Or(opts, &Options{}), site: site}
	s.Client = RestrictOrigins(s.Client, append([]string{site.String()}, s.Allow...)...)
	ctx, cancel := context.WithTimeout(ctx, patience*s.timeout())
	defer cancel()
	if strings.HasPrefix(target, "did:") {
		return s.inspectANP(ctx, site.String(), &anpRun{did: target}), nil
	}
	return s.run(ctx), nil
}

// shown returns a URL without its credentials.
func shown(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return wire.RedactURL(*u)
}
