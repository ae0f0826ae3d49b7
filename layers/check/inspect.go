package check

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/anp/agent"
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
	ids := slices.Concat([]string{"connect"}, idsOf(mcpChecks(Modern)), idsOf(a2aChecks(false)), idsOf(anpChecks(false)))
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
	// Two kinds of failure to connect are broken rules in themselves.
	broken := map[Slip]string{Noise: "mcp.stdout", Indented: "mcp.stdout", "": "mcp.opening"}[slipOf(err)]
	for _, c := range mcpChecks(cmp.Or(opts.Revision, Handshake)) {
		if c.ID == broken {
			return Report{Protocol: wire.MCP, Transport: Stdio, Results: []Result{Judge(c.ID, c.Spec, err)}}
		}
	}
	return notConnected(err)
}

func inspectMCP(ctx context.Context, m *MCP, opts *Options) Report {
	defer m.Close()
	run := &mcpRun{MCP: m, opts: opts, lists: map[string][]Reply{}}
	return Report{wire.MCP, m.Revision, m.Transport, shown(m.url), Run(ctx, run, mcpChecks(m.Revision))}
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
	s.Client = Fence(s.Client, append([]string{site.String()}, s.Allow...)...)
	ctx, cancel := context.WithTimeout(ctx, patience*s.timeout())
	defer cancel()
	if strings.HasPrefix(target, "did:") {
		return s.inspectANP(ctx, site.String(), &anpRun{did: target}), nil
	}
	for _, step := range s.steps() {
		if s.Protocol != "" && step.protocol != "" && step.protocol != s.Protocol {
			continue
		}
		report, err := step.try(ctx, step.url)
		if err == nil {
			return report, nil
		}
		switch slipOf(err) {
		case Unreachable, Trouble:
			if len(s.tried) == 0 {
				return notConnected(err), nil
			}
		case Refused, Elsewhere, Silent, Flood:
			s.obstacle = cmp.Or(s.obstacle, err)
		}
		got := Judge("", "", err).Got
		if strings.HasPrefix(got, "HTTP ") && !strings.Contains(got, `"jsonrpc"`) {
			got = got[:len("HTTP 404")]
		}
		s.tried = append(s.tried, fmt.Sprintf("%s %s → %s", cmp.Or(strings.ToUpper(string(step.protocol)), "GET"), shown(step.url), cmp.Or(got, "∅")))
		if slipOf(err) == Silent {
			if s.silences++; s.silences == 2 {
				break
			}
		}
	}
	return notConnected(cmp.Or(s.obstacle, unchecked(NoProtocol, "", strings.Join(s.tried, "\n")))), nil
}

// A search looks for a protocol at a site.
type search struct {
	Options
	site     *url.URL
	tried    []string
	silences int
	obstacle error // the first failure that may have hidden a protocol
}

type step struct {
	protocol wire.Protocol
	url      string
	try      func(ctx context.Context, url string) (Report, error)
}

// steps tries the very URL first, then the places that the specs give beside it.
func (s *search) steps() []step {
	here := s.site.String()
	under := func(path string) string { return s.site.JoinPath(path).String() }
	top := func(path string) string {
		return (&url.URL{Scheme: s.site.Scheme, User: s.site.User, Host: s.site.Host, Path: path}).String()
	}
	steps := []step{
		{"", here, s.document},
		{wire.MCP, here, s.streamable},
		{wire.A2A, under(CardPath), s.document},
		{wire.A2A, under(oldCardPath), s.document},
		{wire.ANP, under("ad.json"), s.document},
	}
	if strings.Trim(s.site.Path, "/") != "" { // perhaps an agent's endpoint, whose card is at the top
		return append(steps, step{wire.A2A, top(CardPath), s.ownCard}, step{wire.A2A, top(oldCardPath), s.ownCard})
	}
	return append(slices.Insert(steps, 4, step{wire.ANP, top(agent.DiscoveryPath), s.document}),
		step{wire.ANP, top("/.well-known/did.json"), s.document},
		step{wire.MCP, under("mcp"), s.streamable}, step{wire.MCP, under("sse"), s.document})
}

func (s *search) streamable(ctx context.Context, url string) (Report, error) {
	m, err := s.MCPHTTP(ctx, url, s.Revision)
	if err != nil {
		return Report{}, err
	}
	return inspectMCP(ctx, m, &s.Options), nil
}

// document tells by its content what a GET has found.
func (s *search) document(ctx context.Context, url string) (Report, error) {
	r := s.Do(ctx, Request{URL: url, Header: map[string]string{"Accept": "application/json, application/ld+json, text/event-stream"},
		OnEvent: func(Reply) bool { return false }})
	may := func(protocol wire.Protocol) bool {
		return r.Err == nil && r.Status == http.StatusOK && cmp.Or(s.Protocol, protocol) == protocol
	}
	if may(wire.MCP) && r.isStream() && !r.Get("jsonrpc").Exists() {
		m, err := s.MCPSSE(ctx, url, s.Revision)
		if err != nil {
			return Report{}, err
		}
		return inspectMCP(ctx, m, &s.Options), nil
	} else if run := anpEntry(url, r); may(wire.ANP) && run != nil {
		return s.inspectANP(ctx, url, run), nil
	} else if may(wire.A2A) && isCard(url, r) {
		return s.inspectA2A(ctx, url, r), nil
	} else if r.isStream() { // Streamable HTTP may hold a GET open and say nothing
		r.Err = nil
	}
	return Report{}, r.Expect(false, "")
}

// ownCard takes the card of the whole site only if it names the target's path.
func (s *search) ownCard(ctx context.Context, url string) (Report, error) {
	r := s.Get(ctx, url)
	if r.Status != http.StatusOK || !isCard(url, r) || !strings.Contains(r.Body, strings.TrimRight(s.site.Path, "/")) {
		return Report{}, r.Expect(false, "")
	}
	return s.inspectA2A(ctx, url, r), nil
}

// isCard is generous at a card's own address, so that a poor card gets its verdict.
func isCard(url string, r Reply) bool {
	return r.Get("skills").Exists() || r.Get("supportedInterfaces").Exists() || strings.Contains(url, CardPath) && r.Get("@this").IsObject()
}

func (s *search) inspectA2A(ctx context.Context, url string, card Reply) Report {
	run := &a2aRun{A2A: s.A2A(card), opts: &s.Options, site: s.site, oldPath: url != s.site.String() && strings.Contains(url, oldCardPath)}
	return Report{wire.A2A, run.Version, run.Binding, shown(url), Run(ctx, run, a2aChecks(run.old()))}
}

func (s *search) inspectANP(ctx context.Context, url string, run *anpRun) Report {
	run.Probe = s.Probe
	return Report{Protocol: wire.ANP, URL: shown(url), Results: Run(ctx, run, anpChecks(run.did != ""))}
}

// shown returns a URL without its credentials.
func shown(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	return wire.RedactURL(*u)
}
