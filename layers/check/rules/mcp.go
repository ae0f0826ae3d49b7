package rules

// This file has the table of MCP checks, and those about connections and errors.

import (
	"context"
	"net/http"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
)

// MCP's error codes from before 2026-07-28. Package probe has the later ones.
const (
	resourceNotFound       = -32002
	urlElicitationRequired = -32042 // only in 2025-11-25
)

var mcpCodes = []int{probe.HeaderMismatch, probe.MissingCapability, probe.UnsupportedRevision, resourceNotFound, urlElicitationRequired}

// mcpChecks goes from harmless requests to those that may upset a server.
func mcpChecks(spoken string) []check.Check[*mcpServer] {
	const httpPage = "basic/transports/streamable-http § "
	spec := mcpSpec(spoken)
	modern := mcpSpec(revision.Stateless)
	return []check.Check[*mcpServer]{
		{ID: "mcp.opening", Severity: check.Should, Run: knownRevision, Spec: spec.opening()},
		{ID: "mcp.transport", Severity: check.Should, Run: currentTransport, Spec: modern.at(httpPage + "HTTP+SSE Transport (2024-11-05)")},
		{ID: "mcp.lists", Severity: check.Must, Run: listsDeclared, Spec: spec.at("server/tools § Capabilities")},
		{ID: "mcp.pages", Severity: check.Should, Run: pagesEnd, Spec: spec.at("server/utilities/pagination § Implementation Guidelines")},
		{ID: "mcp.capabilities", Severity: check.Must, Run: declaresListed, Spec: spec.at("server/tools § Capabilities")},
		{ID: "mcp.tool-names", Severity: check.Should, Run: toolNames, Spec: spec.at("server/tools § Tool Names")},
		{ID: "mcp.read", Severity: check.Must, Run: readsResources, Spec: spec.at("server/resources § Reading Resources")},
		{ID: "mcp.prompt", Severity: check.Must, Run: getsPrompts, Spec: spec.at("server/prompts § Getting a Prompt")},
		{ID: "mcp.call", Severity: check.Must, Run: callsTools, Spec: spec.at("server/tools § Tool Result")},
		{ID: "mcp.handshake", Severity: check.Should, Run: acceptsHandshake, Spec: modern.at("basic/versioning § Backward Compatibility with Initialization-Based Versions")},
		{ID: "mcp.ping", Severity: check.Must, Run: answersPing, Spec: spec.at("basic/utilities/ping § Behavior Requirements")},
		{ID: "mcp.notification", Severity: check.Must, Run: ignoresNotification, Spec: spec.at("basic § Notifications")},
		{ID: "mcp.unknown-tool", Severity: check.Must, Run: unknownTool, Spec: spec.at("server/tools § Error Handling")},
		{ID: "mcp.unknown-resource", Severity: check.Must, Run: unknownResource, Spec: spec.at("server/resources § Error Handling")},
		{ID: "mcp.meta", Severity: check.Must, Run: requiresMeta, Spec: spec.at("basic § _meta")},
		{ID: "mcp.headers", Severity: check.Must, Run: validatesHeaders, Spec: spec.at(httpPage + "Server Validation")},
		{ID: "mcp.origin", Severity: check.Must, Run: validatesOrigin, Spec: spec.moved(httpPage+"Security & Endpoint", "basic/transports § Security Warning")},
		{ID: "rpc.id", Severity: check.Must, Run: answersUnusualIDs, Spec: spec.at("basic § Responses")},
		{ID: "rpc.unknown-method", Severity: check.Must, Run: unknownMCPMethod, Spec: jsonRPCSpec + "5; " + spec.moved(httpPage+"Protocol Version Header", "basic § Responses")},
		{ID: "mcp.version", Severity: check.Must, Run: unknownRevision, Spec: spec.moved("basic/versioning § Protocol Version Negotiation", "basic/lifecycle § Version Negotiation")},
		{ID: "rpc.bad-json", Severity: check.Should, Run: survivesBrokenJSON, Spec: jsonRPCSpec + "5.1"},
		{ID: "mcp.exit", Severity: check.Should, Run: exitsAtEOF, Spec: spec.moved("basic/transports/stdio § Shutdown", "basic/lifecycle § Shutdown")},
		{ID: "mcp.stdout", Severity: check.Must, Run: cleanStdout, Spec: spec.stdio()},
	}
}

func knownRevision(_ context.Context, s *mcpServer) error {
	if s.revision == revision.Stateless {
		return nil // It listed this revision, or we would not be speaking it.
	}
	return check.First(s.opening.Equal("result.protocolVersion", s.revision), s.discoveryCrash)
}

func currentTransport(_ context.Context, s *mcpServer) error {
	if s.transport == probe.Stdio {
		return check.ErrNotApplicable
	}
	return probe.Reply{Body: s.transport}.Expect(s.transport == probe.StreamableHTTP, probe.StreamableHTTP)
}

// acceptsHandshake connects as the TypeScript clients do by default. It also
// lists the tools, since a schema that is fine in 2026-07-28 may not be there.
func acceptsHandshake(ctx context.Context, s *mcpServer) error {
	if s.revision != revision.Stateless {
		return check.ErrNotApplicable
	}
	conn, err := s.secondConnection(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.Open(ctx, revision.Handshake); err != nil {
		if check.CauseOf(err) == check.Exited { // Perhaps only one copy of the program can run.
			return check.AsUnchecked(err)
		}
		return err
	}
	err = conn.Opening.Equal("result.protocolVersion", conn.Revision) // A client leaves if it does not know the revision.
	if err == nil && s.declares("tools") && hasResult(s.list(ctx, "tools")[0]) == nil {
		err = hasResult(conn.Call(ctx, "tools/list", nil))
	}
	s.judgeReceived(conn)
	return err
}

func answersPing(ctx context.Context, s *mcpServer) error {
	if s.revision == revision.Stateless {
		return check.ErrNotApplicable
	}
	r := s.call(ctx, "ping", nil)
	return excuseOwnError(r, mcpCodes, hasResult(r))
}

// sendThenCall sends a message that needs no response, and then a harmless
// request. On stdio, only the answer to that shows what became of the message.
func (s *mcpServer) sendThenCall(ctx context.Context, message string) probe.Reply {
	method := s.harmlessMethod(ctx)
	return s.use(ctx, func(conn *probe.MCP) probe.Reply {
		conn.Send(ctx, message)
		return conn.Call(ctx, method, nil)
	})
}

func ignoresNotification(ctx context.Context, s *mcpServer) error {
	notification := s.conn.Request(nil, "notifications/cancelled", probe.Object{"requestId": noSuchName})
	if s.transport != probe.StreamableHTTP {
		r := s.sendThenCall(ctx, notification)
		return check.First(r.Err, s.conn.StrayResponse())
	}
	r := s.send(ctx, notification)
	if r.Status < http.StatusBadRequest {
		return r.Expect(r.Status == http.StatusAccepted && strings.TrimSpace(r.Body) == "", "HTTP 202, ∅")
	}
	if r.Err != nil || s.revision == revision.Stateless {
		return r.Err
	}
	// A server may refuse a notification. But every client has to send this one.
	r = s.send(ctx, probe.JSONRPCRequest(nil, "notifications/initialized", nil))
	return check.AsWarning(check.WithCause(NoNotifications, r.Expect(r.Status < http.StatusBadRequest, "HTTP 202, ∅")))
}

func unknownTool(ctx context.Context, s *mcpServer) error {
	if !s.declares("tools") {
		return check.ErrNotApplicable
	}
	r := s.call(ctx, "tools/call", probe.Object{"name": noSuchName, "arguments": probe.Object{}})
	if r.Get("result.isError").Bool() {
		return check.AsWarning(check.WithCause(check.ToolError, r.Equal("error.code", invalidParams)))
	}
	if hasResult(r) == nil { // The spec describes the error, but has no MUST for it.
		return check.AsWarning(r.Equal("error.code", invalidParams))
	}
	return isRefused(r, invalidParams)
}

func unknownResource(ctx context.Context, s *mcpServer) error {
	if !s.declares("resources") {
		return check.ErrNotApplicable
	}
	r := s.call(ctx, "resources/read", probe.Object{"uri": "protocols-check://no-such-resource"})
	if s.revision != revision.Stateless { // It was only a SHOULD then.
		return check.AsWarning(r.Equal("error.code", resourceNotFound, invalidParams))
	}
	err := r.Equal("error.code", invalidParams)
	if errorCode(r) == methodNotFound { // That is the right error if it can read no resource at all.
		return check.AsWarning(err)
	}
	return excuseOwnError(r, mcpCodes, err)
}

func requiresMeta(ctx context.Context, s *mcpServer) error {
	if s.revision != revision.Stateless {
		return check.ErrNotApplicable
	}
	r := s.call(ctx, s.harmlessMethod(ctx), probe.Object{"_meta": probe.Object{probe.MetaRevision: revision.Stateless}})
	return expectMCPError(r, invalidParams, http.StatusBadRequest)
}

// expectMCPError expects an error whose code, and status over HTTP, are a MUST.
func expectMCPError(r probe.Reply, code, status int) error {
	return excuseOwnError(r, mcpCodes, check.First(r.Equal("error.code", code), r.HasStatus(status)))
}

// answersUnusualIDs sends the ids that servers get wrong. The message checks
// compare the id of every response with that of its request.
func answersUnusualIDs(ctx context.Context, s *mcpServer) error {
	method := s.harmlessMethod(ctx)
	for _, id := range []any{"007", 0} {
		r := s.use(ctx, func(conn *probe.MCP) probe.Reply {
			return conn.Raw(ctx, conn.Request(id, method, nil), nil)
		})
		if err := r.Expect(r.IsResponse(), "id = "+probe.Encode(id)); err != nil {
			return err
		}
	}
	return nil
}

func unknownMCPMethod(ctx context.Context, s *mcpServer) error {
	r := s.call(ctx, noSuchMethod, nil)
	if s.revision == revision.Stateless && s.transport == probe.StreamableHTTP {
		return expectMCPError(r, methodNotFound, http.StatusNotFound)
	}
	return isRefused(r, methodNotFound)
}

const futureRevision = "2999-01-01"

// unknownRevision asks as a client from the future would.
func unknownRevision(ctx context.Context, s *mcpServer) error {
	if s.revision == revision.Stateless {
		// Each request names its revision, so most servers can be asked right here.
		// One that keeps the revision of its first request is asked again below.
		r := s.use(ctx, func(conn *probe.MCP) probe.Reply { return discoverFromFuture(ctx, conn) })
		if refusesRevision(r) == nil {
			return nil
		}
	}
	conn, err := s.secondConnection(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()

	// Here no answer proves nothing: perhaps only one copy of the program can run.
	if s.revision == revision.Stateless {
		conn.Revision = revision.Stateless
		r := discoverFromFuture(ctx, conn)
		s.judgeReceived(conn)
		return check.First(check.AsUnchecked(r.Err), refusesRevision(r))
	}
	_ = conn.Open(ctx, futureRevision) // An error is a fair answer.
	r := conn.Opening
	const want = "result.protocolVersion ≠ " + futureRevision
	hasAnswered := r.IsResponse() || r.Status/100 == 4
	accepted := r.Get("result.protocolVersion").Str == futureRevision
	return check.First(check.AsUnchecked(r.Err), check.AsWarning(r.Expect(hasAnswered, want)), r.Expect(!accepted, want))
}

func discoverFromFuture(ctx context.Context, conn *probe.MCP) probe.Reply {
	meta := probe.Object{probe.MetaRevision: futureRevision, probe.MetaCapabilities: probe.Object{}}
	request := conn.Request(conn.NextID(), "server/discover", probe.Object{"_meta": meta})
	return conn.Raw(ctx, request, map[string]string{"MCP-Protocol-Version": futureRevision})
}

func refusesRevision(r probe.Reply) error {
	err := expectMCPError(r, probe.UnsupportedRevision, http.StatusBadRequest)
	return check.First(err, r.Has("error.data.supported: array"))
}

// survivesBrokenJSON asks for no answer on stdio, where the official SDKs give none.
func survivesBrokenJSON(ctx context.Context, s *mcpServer) error {
	if s.transport != probe.StreamableHTTP {
		return s.sendThenCall(ctx, brokenJSON).Err
	}
	method := s.harmlessMethod(ctx)
	r := s.send(ctx, brokenJSON)
	if r.Err != nil {
		return r.Err
	}
	if err := s.call(ctx, method, nil).Err; err != nil {
		return err
	}
	isClientError := r.Status/100 == 4
	return check.WithCause(NoParseError, r.Expect(isClientError || errorCode(r) == parseError, "HTTP 400 | error.code = -32700"))
}

// finish closes the stdin of a server on stdio, and reads the rest of its output.
func (s *mcpServer) finish(ctx context.Context) error {
	if err := s.ensureConnected(ctx); err != nil {
		return err
	}
	err := s.conn.Finish(ctx)
	s.judgeReceived(s.conn)
	s.isBroken = true
	s.hasFinished = true
	return err
}

func exitsAtEOF(ctx context.Context, s *mcpServer) error {
	if s.transport != probe.Stdio {
		return check.ErrNotApplicable
	}
	return s.finish(ctx)
}

// cleanStdout makes sure that we have seen one run of the program to its end,
// since a buffered log line may come out only then. [mcpServer.judgeReceived]
// reports a bad line, whichever request it came with.
func cleanStdout(ctx context.Context, s *mcpServer) error {
	if s.transport != probe.Stdio {
		return check.ErrNotApplicable
	}
	if !s.hasFinished {
		_ = s.finish(ctx) // How it exits is for mcp.exit.
	}
	return context.Cause(ctx)
}
