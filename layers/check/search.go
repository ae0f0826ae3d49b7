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

// A search looks for a protocol at a site.
type search struct {
	Options
	site *url.URL
}

// run inspects the first thing that it finds, or else says where it looked.
func (s *search) run(ctx context.Context) Report {
	var tried []string
	var obstacle error // the first failure that may have hidden a protocol
	silences := 0
	for _, step := range s.steps() {
		if s.Protocol != "" && step.protocol != "" && step.protocol != s.Protocol {
			continue
		}
		report, err := step.try(ctx, step.url)
		if err == nil {
			return report
		}
		found := Judge("", "", err)
		switch found.Cause {
		case Unreachable, Trouble:
			if tried == nil {
				return notConnected(err)
			}
		case Silent:
			silences++
			fallthrough
		case Refused, Elsewhere, Flood:
			obstacle = cmp.Or(obstacle, err)
		}
		if silences == 2 {
			break
		}
		got := cmp.Or(found.Got, "∅")
		if strings.HasPrefix(got, "HTTP ") && !strings.Contains(got, `"jsonrpc"`) {
			got = got[:len("HTTP 404")]
		}
		tried = append(tried, fmt.Sprintf("%s %s → %s", cmp.Or(strings.ToUpper(string(step.protocol)), "GET"), shown(step.url), got))
	}
	return notConnected(cmp.Or(obstacle, unchecked(NoProtocol, "", strings.Join(tried, "\n"))))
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
		m, err := s.mcpSSE(ctx, url, s.Revision)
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
