package rules

// This file has the checks of the HTTP headers that an MCP server must look at.

import (
	"context"
	"net/http"
	"net/url"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
)

// validatesHeaders sends requests in which one header is missing or differs from the body.
func validatesHeaders(ctx context.Context, s *mcpServer) error {
	if s.revision != revision.Stateless || s.transport != probe.StreamableHTTP {
		return check.ErrNotApplicable
	}
	try := func(method string, params probe.Object, name, value string) error {
		r := s.callWithHeader(ctx, method, params, map[string]string{name: value})
		err := at(name, expectMCPError(r, probe.HeaderMismatch, http.StatusBadRequest))
		if r.Status >= http.StatusBadRequest && !r.IsResponse() { // A gateway may refuse it in any form.
			return check.AsWarning(err)
		}
		return err
	}
	method := s.harmlessMethod(ctx)
	var errs []error
	errs = append(errs, try(method, nil, "Mcp-Method", "prompts/list"))
	errs = append(errs, try(method, nil, "Mcp-Method", ""))
	// The body names the other revision, since a header that did would make this a request of that revision.
	meta := probe.Object{probe.MetaRevision: revision.Handshake, probe.MetaCapabilities: probe.Object{}}
	errs = append(errs, try(method, probe.Object{"_meta": meta}, "MCP-Protocol-Version", revision.Stateless))
	if s.declares("tools") {
		params := probe.Object{"name": noSuchName, "arguments": probe.Object{}}
		errs = append(errs, try("tools/call", params, "Mcp-Name", noSuchName+"_2"))
		errs = append(errs, try("tools/call", params, "Mcp-Name", ""))
	}
	return combine(errs...)
}

func validatesOrigin(ctx context.Context, s *mcpServer) error {
	if s.transport == probe.Stdio {
		return check.ErrNotApplicable
	}
	foreign := map[string]string{"Origin": "https://protocols-check.invalid"}
	var r probe.Reply
	if s.transport == probe.HTTPSSE {
		r = s.opts.Do(ctx, probe.Request{URL: s.url, Header: foreign})
	} else {
		r = s.callWithHeader(ctx, s.harmlessMethod(ctx), nil, foreign)
	}
	if r.Status == http.StatusForbidden {
		return nil
	}
	if r.Status/100 == 4 && s.revision < revision.Handshake {
		return r.Err // These revisions do not say which status.
	}
	err := r.HasStatus(http.StatusForbidden)
	u, _ := url.Parse(s.url) // We have connected to it, so it parses.
	if !probe.IsLocal(u.Hostname()) {
		return check.AsWarning(err) // A public server may mean to welcome every origin.
	}
	return err
}
