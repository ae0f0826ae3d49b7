package rules

// This file finds out which protocol is at a URL.

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/protocols/anp/agent"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/secret"
)

// A search looks for a protocol at a site.
type search struct {
	Options
	site *url.URL

	wantsLogin string // the first URL at which an MCP request got a 401
}

// A step is one place to look. If it finds a protocol there, it inspects the server.
type step struct {
	protocol wire.Protocol // empty if the step can find any
	url      string
	try      func(ctx context.Context, url string) (Report, error)
}

// run inspects the first thing that it finds, or else says where it looked.
func (s *search) run(ctx context.Context) Report {
	var tried []string
	var obstacle error // the first failure that may have hidden a protocol
	silences := 0
	for _, step := range s.steps() {
		if step.protocol != "" && !s.wants(step.protocol) {
			continue
		}
		report, err := step.try(ctx, step.url)
		if err == nil {
			return report
		}
		evidence := check.Judge("", "", err).Evidence
		switch evidence.Cause {
		case check.Unreachable, check.Trouble:
			if len(tried) == 0 {
				return notConnected(err)
			}
		case diagnose.DeadEndpoint:
			return notConnected(err)
		case check.Silent:
			silences++
			obstacle = check.First(obstacle, err)
		case check.Refused, check.Elsewhere, check.Flood, check.TooDeep, check.OutOfTime:
			obstacle = check.First(obstacle, err)
		}
		if silences == maxUnanswered {
			break
		}
		tried = append(tried, step.describe(evidence.Got))
	}
	if obstacle == nil {
		return notConnected(check.CouldNotCheck(check.NoProtocol, "", strings.Join(tried, "\n")))
	}
	report := notConnected(obstacle)
	if s.wantsLogin != "" {
		// With no OAuth metadata, we do not even know that this is an MCP server.
		report.Results = append(report.Results, slices.DeleteFunc(inspectAuth(ctx, s.wantsLogin, &s.Options), func(r check.Result) bool {
			return r.Cause == check.NoOAuth
		})...)
	}
	return report
}

// describe writes what a step got, for the list of places where we looked.
func (s step) describe(got string) string {
	if got == "" {
		got = "∅"
	}
	if strings.HasPrefix(got, "HTTP ") && !strings.Contains(got, `"jsonrpc"`) {
		got = got[:min(len(got), len("HTTP 404"))] // The rest is an error page.
	}
	kind := strings.ToUpper(string(s.protocol))
	if kind == "" {
		kind = http.MethodGet
	}
	return fmt.Sprintf("%s %s → %s", kind, secret.URL(s.url), got)
}

func (s *search) wants(protocol wire.Protocol) bool {
	return s.Protocol == "" || s.Protocol == protocol
}

// steps tries the URL itself first, then the places that the specs give beside it.
func (s *search) steps() []step {
	here := s.site.String()
	under := func(path string) string { return s.site.JoinPath(path).String() }
	atRoot := func(path string) string {
		root := url.URL{Scheme: s.site.Scheme, User: s.site.User, Host: s.site.Host, Path: path}
		return root.String()
	}
	steps := []step{
		{url: here, try: s.document},
		{protocol: wire.MCP, url: here, try: s.streamableHTTP},
		{protocol: wire.A2A, url: under(probe.CardPath), try: s.document},
		{protocol: wire.A2A, url: under(probe.OldCardPath), try: s.document},
	}
	if strings.Trim(s.site.Path, "/") != "" { // Perhaps it is an agent's endpoint, whose card is at the root.
		return append(steps,
			step{protocol: wire.ANP, url: under("ad.json"), try: s.document},
			step{protocol: wire.A2A, url: atRoot(probe.CardPath), try: s.cardOfSite},
			step{protocol: wire.A2A, url: atRoot(probe.OldCardPath), try: s.cardOfSite},
		)
	}
	return append(steps,
		step{protocol: wire.ANP, url: atRoot(agent.DiscoveryPath), try: s.document},
		step{protocol: wire.ANP, url: under("ad.json"), try: s.document},
		step{protocol: wire.ANP, url: atRoot("/.well-known/did.json"), try: s.document},
		step{protocol: wire.MCP, url: under("mcp"), try: s.streamableHTTP},
		step{protocol: wire.MCP, url: under("sse"), try: s.document},
	)
}

func (s *search) streamableHTTP(ctx context.Context, address string) (Report, error) {
	conn, err := s.MCPHTTP(ctx, address, s.Revision)
	if err == nil {
		return inspectMCP(ctx, conn, &s.Options), nil
	}
	got := check.EvidenceOf(err).Got
	if strings.HasPrefix(got, "HTTP 401") && s.wantsLogin == "" {
		s.wantsLogin = address
	}
	// Only an MCP server has a result for our first request, even a faulty one.
	body, isOK := strings.CutPrefix(got, "HTTP 200 ")
	if needsCapability(probe.Reply{Body: strings.TrimPrefix(body, "HTTP 400 ")}) {
		return notConnected(check.WithCause(NeedsCapability, err)), nil
	}
	reply := probe.Reply{Body: body}
	if isOK && reply.Get("jsonrpc").Exists() && !reply.Get("error").Exists() {
		report := failedToOpen(probe.StreamableHTTP, err, &s.Options)
		report.URL = address
		return report, nil
	}
	return Report{}, err
}

// document sends a GET, and tells by the response what it has found.
func (s *search) document(ctx context.Context, address string) (Report, error) {
	r := s.Do(ctx, probe.Request{
		URL:     address,
		Header:  map[string]string{"Accept": "application/json, application/ld+json, text/event-stream"},
		OnEvent: func(probe.Reply) bool { return false },
	})
	if r.Err != nil || r.Status != http.StatusOK {
		if r.IsStream() { // Streamable HTTP may hold a GET open and say nothing.
			r.Err = nil
		}
		return Report{}, r.Expect(false, "")
	}
	start, isANP := anpStartAt(address, r)
	switch {
	case s.wants(wire.MCP) && r.IsStream() && !r.Get("jsonrpc").Exists():
		conn, err := s.MCPSSE(ctx, address, s.Revision)
		if err != nil {
			return Report{}, err
		}
		return inspectMCP(ctx, conn, &s.Options), nil
	case s.wants(wire.ANP) && isANP:
		return inspectANP(ctx, address, start, &s.Options), nil
	case s.wants(wire.A2A) && isCard(address, r):
		return inspectA2A(ctx, s.site, address, r, &s.Options), nil
	}
	return Report{}, r.Expect(false, "")
}

// cardOfSite takes the card of the whole site only if it names the target's path.
func (s *search) cardOfSite(ctx context.Context, address string) (Report, error) {
	r := s.Get(ctx, address)
	namesTarget := strings.Contains(r.Body, strings.TrimRight(s.site.Path, "/"))
	if r.Status != http.StatusOK || !isCard(address, r) || !namesTarget {
		return Report{}, r.Expect(false, "")
	}
	return inspectA2A(ctx, s.site, address, r, &s.Options), nil
}

// isCard takes any object at a card's own address, so that a poor card gets its verdict.
func isCard(address string, r probe.Reply) bool {
	if strings.Contains(address, probe.CardPath) {
		return r.Get("@this").IsObject()
	}
	return r.Get("skills").Exists() || r.Get("supportedInterfaces").Exists()
}
