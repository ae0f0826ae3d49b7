package rules

// This file has the rules that need only one message. They send nothing.

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/shape"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// AgentCard stands in for [Message.Method] when the body is an A2A agent card.
const AgentCard = "AgentCard"

// A Message is one JSON-RPC message of MCP or A2A, from either side.
type Message struct {
	Protocol wire.Protocol
	Revision string // such as "2025-11-25" for MCP, or "1.0" for A2A
	Method   string // for a response, the method of its request
	Body     []byte

	// Stdout says that the body is a line that an MCP server wrote on stdio.
	Stdout bool

	// OutputSchema is the outputSchema, as JSON, of the tool whose result this
	// is. It is empty if the tool has none, or if we do not know.
	OutputSchema string
}

// Judge returns the rules that a message breaks: at most one result for each id,
// and none if the message is right. It is safe for concurrent use.
func Judge(m Message) []check.Result {
	var broken []check.Result
	for _, result := range judge(m, probe.Reply{Body: string(m.Body)}) {
		if result.Verdict != check.Pass {
			result.Link = specLink(result.Spec)
			broken = append(broken, result)
		}
	}
	return broken
}

// A parsedMessage is the subject of the checks in this file.
type parsedMessage struct {
	Message
	reply   probe.Reply  // the message, with its request and HTTP status if we sent the request
	json    gjson.Result // the body; it does not exist if that is not JSON
	shape   shape.Report
	tooDeep bool
}

// judge runs every message check on the body of r. Its results include the passes.
func judge(m Message, r probe.Reply) []check.Result {
	parsed := &parsedMessage{Message: m, reply: r}
	body := []byte(r.Body)
	parsed.tooDeep = limit.CheckDepth(body) != nil
	if !parsed.tooDeep && json.Valid(body) {
		parsed.json = gjson.Parse(r.Body)
	}

	switch {
	case !parsed.json.Exists(), parsed.isNoise():
	case m.Protocol == wire.MCP:
		parsed.shape = shape.MCP(m.Revision, m.Method, parsed.json.Raw)
	case m.Method == AgentCard:
		parsed.shape = shape.AgentCard(m.Revision, r.Body)
	default:
		parsed.shape = shape.A2A(m.Revision, m.Method, r.Body)
	}

	switch m.Protocol {
	case wire.MCP:
		return check.Run(context.Background(), parsed, mcpMessageChecks(m.Revision))
	case wire.A2A:
		return check.Run(context.Background(), parsed, a2aMessageChecks(m.Revision))
	}
	return nil
}

func mcpMessageChecks(revision string) []check.Check[*parsedMessage] {
	spec := mcpSpec(revision)
	return []check.Check[*parsedMessage]{
		{ID: "rpc.encoding", Severity: check.Must, Run: isUTF8, Spec: spec.at("basic/transports")},
		{ID: "rpc.envelope", Severity: check.Must, Run: envelope, Spec: jsonRPCSpec + "5"},
		{ID: "rpc.id", Severity: check.Must, Run: sameID, Spec: spec.at("basic § Responses")},
		{ID: "mcp.opening", Severity: check.Must, Run: hasShape("mcp.opening"), Spec: spec.opening()},
		{ID: "mcp.ping", Severity: check.Must, Run: hasShape("mcp.ping"), Spec: spec.at("schema § EmptyResult")},
		{ID: "mcp.lists", Severity: check.Must, Run: hasShape("mcp.lists"), Spec: spec.at("schema § Tool, Resource, Prompt")},
		{ID: "mcp.tool-schema", Severity: check.Must, Run: hasShape("mcp.tool-schema"), Spec: spec.at("server/tools § Tool; basic § JSON Schema Usage")},
		{ID: "mcp.tool-names", Severity: check.Should, Run: toolNamesOfPage, Spec: spec.at("server/tools § Tool Names")},
		{ID: "mcp.read", Severity: check.Must, Run: hasShape("mcp.read"), Spec: spec.at("schema § ReadResourceResult")},
		{ID: "mcp.prompt", Severity: check.Must, Run: hasShape("mcp.prompt"), Spec: spec.at("schema § GetPromptResult")},
		{ID: "mcp.call", Severity: check.Must, Run: toolResult, Spec: spec.at("schema § CallToolResult")},
		{ID: "mcp.is-error", Severity: check.Should, Run: flagsErrors, Spec: spec.at("server/tools § Error Handling")},
		{ID: "mcp.message", Severity: check.Must, Run: otherMCPMessage, Spec: spec.at("schema")},
		{ID: "mcp.cache", Severity: check.Must, Run: hasShape("mcp.cache"), Spec: spec.at("server/utilities/caching § Cacheable Results")},
		{ID: "mcp.result-type", Severity: check.Must, Run: hasShape("mcp.result-type"), Spec: spec.at("basic § Result Responses")},
		{ID: "mcp.content-type", Severity: check.Must, Run: contentType, Spec: spec.sendingOverHTTP()},
		{ID: "mcp.stdout", Severity: check.Must, Run: stdoutLine, Spec: spec.stdio()},
	}
}

func a2aMessageChecks(version string) []check.Check[*parsedMessage] {
	spec := a2aSpec(version)
	return []check.Check[*parsedMessage]{
		{ID: "rpc.encoding", Severity: check.Must, Run: isUTF8, Spec: jsonSpec + "8.1"},
		{ID: "a2a.card-fields", Severity: check.Must, Run: cardFields, Spec: spec.at("4.4.1, 5.5, 5.7", "5.5")},
		{ID: "rpc.envelope", Severity: check.Must, Run: envelope, Spec: jsonRPCSpec + "5"},
		{ID: "rpc.id", Severity: check.Must, Run: sameID, Spec: jsonRPCSpec + "5"},
		{ID: "a2a.send", Severity: check.Must, Run: hasShape("a2a.send"), Spec: spec.at("4.1, 5.6, 5.7", "6, 7.1")},
		{ID: "a2a.stream", Severity: check.Must, Run: hasShape("a2a.stream"), Spec: spec.at("4.2, 5.6, 5.7", "7.2")},
		{ID: "a2a.list-tasks", Severity: check.Must, Run: hasShape("a2a.list-tasks"), Spec: spec.at("3.1.4, 5.7", "7.3.1")},
		{ID: "a2a.message", Severity: check.Must, Run: hasShape("a2a.message"), Spec: spec.at("4, 5.7", "6")},
	}
}

// hasShape reports what package shape found under the id of a check.
func hasShape(id string) func(context.Context, *parsedMessage) error {
	return func(_ context.Context, m *parsedMessage) error {
		problems, applies := m.shape[id]
		if !applies {
			return check.ErrNotApplicable
		}
		var errs []error
		for _, problem := range problems {
			problem.Sent = m.reply.Sent
			errs = append(errs, problem)
		}
		return combine(errs...)
	}
}

// toolResult judges the result of a tool by its shape, and by the tool's output schema.
func toolResult(ctx context.Context, m *parsedMessage) error {
	shapeErr := hasShape("mcp.call")(ctx, m)
	if errors.Is(shapeErr, check.ErrNotApplicable) {
		return shapeErr
	}
	schemaErr := matchesOutputSchema(m.reply, m.Revision, m.OutputSchema)
	if check.CauseOf(schemaErr) == check.NotValidated { // That is our limit, and no fault of the message.
		return shapeErr
	}
	return combine(shapeErr, schemaErr)
}

// otherMCPMessage also passes for a response. A server sends notifications when
// it likes, and the list of results should not change with them.
func otherMCPMessage(ctx context.Context, m *parsedMessage) error {
	if _, ok := m.shape["mcp.message"]; !ok {
		return nil
	}
	return hasShape("mcp.message")(ctx, m)
}

func envelope(ctx context.Context, m *parsedMessage) error {
	if m.tooDeep {
		return check.CouldNotCheck(check.TooDeep, m.reply.Sent, "")
	}
	if m.isNoise() || m.Method == AgentCard {
		return check.ErrNotApplicable
	}
	if !m.json.Exists() {
		return check.WithCause(check.NotJSON, m.reply.Expect(false, `{"jsonrpc":"2.0",…}`))
	}
	return check.First(hasShape("rpc.envelope")(ctx, m), onlyKnownMembers(m))
}

var rpcMembers = []string{"jsonrpc", "id", "method", "params", "result", "error"}

// onlyKnownMembers warns of another field at the top of an MCP message. The
// spec allows one, but the TypeScript client drops the message.
func onlyKnownMembers(m *parsedMessage) error {
	if m.Protocol != wire.MCP || !m.json.IsObject() {
		return nil
	}
	for key, value := range m.json.ForEach {
		if !slices.Contains(rpcMembers, key.Str) {
			evidence := check.Evidence{Sent: m.reply.Sent, Path: shape.FieldPath("", key.Str), Got: value.Raw, Want: "∅", Cause: ExtraMember}
			return &check.Problem{Verdict: check.Warning, Evidence: evidence}
		}
	}
	return nil
}

// isNoise reports whether the body is a line on stdout that is not meant as a message.
func (m *parsedMessage) isNoise() bool {
	if !m.Stdout || m.tooDeep {
		return false
	}
	isMessage := m.json.Get("jsonrpc").Exists() || m.json.Get("0.jsonrpc").Exists()
	return !isMessage && !m.reply.IsResponse()
}

func stdoutLine(_ context.Context, m *parsedMessage) error {
	if !m.Stdout {
		return check.ErrNotApplicable
	}
	isBlank := strings.TrimSpace(m.reply.Body) == ""
	return check.WithCause(diagnose.Line(m.reply.Body), m.reply.Expect(isBlank || !m.isNoise(), `{"jsonrpc":"2.0",…}`))
}

func sameID(_ context.Context, m *parsedMessage) error {
	if m.shape == nil || m.Method == AgentCard || !m.reply.IsResponse() {
		return check.ErrNotApplicable
	}
	got := m.json.Get("id")
	if m.reply.Request == "" { // We did not send the request, so any id may be right.
		isID := got.Type == gjson.String || got.Type == gjson.Number
		return at("id", m.reply.Expect(isID || m.json.Get("error").Exists(), "string | integer"))
	}
	sent := probe.Reply{Body: m.reply.Request}.Get("id")
	refusedUnread := m.reply.Status >= http.StatusBadRequest && got.Type == gjson.Null
	if !sent.Exists() || refusedUnread {
		return check.ErrNotApplicable
	}
	want := "id = " + sent.Raw
	isRewritten := got.Type == gjson.Number && got.Raw != sent.Raw // The Python client does not take 1.0 for 1.
	return check.First(m.reply.Expect(probe.SameValue(sent, got), want), check.AsWarning(m.reply.Expect(!isRewritten, want)))
}

func contentType(_ context.Context, m *parsedMessage) error {
	r := m.reply
	if r.Status != http.StatusOK {
		return check.ErrNotApplicable
	}
	header := probe.Reply{Sent: r.Sent, Body: "Content-Type: " + r.Header.Get("Content-Type")}
	isJSON := decode.MediaType(r.Header) == "application/json"
	return header.Expect(isJSON || r.IsStream(), "application/json | text/event-stream")
}

func cardFields(ctx context.Context, m *parsedMessage) error {
	if m.Method == AgentCard && !m.json.Exists() {
		return m.reply.Expect(false, "object")
	}
	err := hasShape("a2a.card-fields")(ctx, m)
	hasOldAddress := m.json.Get("url").Exists() && check.EvidenceOf(err).Path == "supportedInterfaces"
	if hasOldAddress {
		return check.WithCause(check.OldCard, err)
	}
	return err
}
