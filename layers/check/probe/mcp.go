package probe

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/mcpserve/revision"
)

// The MCP transports.
const (
	Stdio          = "stdio"
	StreamableHTTP = "Streamable HTTP"
	HTTPSSE        = "HTTP+SSE"
)

// The keys that every request has in its _meta, since 2026-07-28.
const (
	MetaRevision     = "io.modelcontextprotocol/protocolVersion"
	MetaCapabilities = "io.modelcontextprotocol/clientCapabilities"
)

// The error codes that MCP added in 2026-07-28.
const (
	HeaderMismatch      = -32020 // an HTTP header is missing, or differs from the body
	MissingCapability   = -32021 // the client has not declared something that the server needs
	UnsupportedRevision = -32022 // the server does not speak the revision that was asked for
)

const sessionHeader = "Mcp-Session-Id"

// An MCP is a raw connection to an MCP server, for one request at a time.
type MCP struct {
	Revision  string
	Transport string
	URL       string // empty on stdio
	Opening   Reply  // the reply to server/discover or initialize

	// FailedDiscovery is the reply to server/discover, if that made us fall back
	// on the handshake.
	FailedDiscovery Reply

	probe     Probe
	lastID    int
	sessionID string
	received  []Reply  // the messages that [MCP.TakeReceived] has not taken yet
	duplex    *duplex  // nil on Streamable HTTP
	process   *Process // nil unless on stdio
	dial      dialer
	close     func()
}

func (m *MCP) useDuplex(write func(context.Context, string) Reply, read reader) {
	m.duplex = &duplex{write: write, read: read, onMessage: m.onMessage, abandoned: map[string]bool{}}
}

// Close ends the connection, and on stdio the program. It is safe to repeat.
func (m *MCP) Close() { m.close() }

// NextID returns an id that this connection has not used.
func (m *MCP) NextID() int {
	m.lastID++
	return m.lastID
}

// Call sends a request with what the revision needs, and returns its response.
func (m *MCP) Call(ctx context.Context, method string, params Object) Reply {
	return m.Raw(ctx, m.Request(m.NextID(), method, params), nil)
}

// CallTool calls a tool.
func (m *MCP) CallTool(ctx context.Context, name string, arguments any) Reply {
	return m.Call(ctx, "tools/call", Object{"name": name, "arguments": arguments})
}

// Request writes a request for [MCP.Raw]. A _meta in params is left as it is.
func (m *MCP) Request(id any, method string, params Object) string {
	all := Object{}
	if m.Revision == revision.Stateless {
		all["_meta"] = Object{MetaRevision: revision.Stateless, MetaCapabilities: Object{}}
	}
	maps.Copy(all, params)
	return JSONRPCRequest(id, method, all)
}

// Raw sends a request as it is. On Streamable HTTP, header replaces the usual
// headers of the same names, and an empty value leaves that header out.
func (m *MCP) Raw(ctx context.Context, request string, header map[string]string) Reply {
	ctx, cancel := m.probe.WithTimeout(ctx)
	defer cancel()
	var r Reply
	if m.duplex == nil {
		r = m.post(ctx, request, header)
	} else {
		r = m.duplex.call(ctx, request)
	}
	if r.Err == nil && r.IsResponse() {
		m.received = append(m.received, r)
	}
	return r
}

// Send sends a message that needs no response. Only HTTP says anything in reply.
func (m *MCP) Send(ctx context.Context, message string) Reply {
	if m.duplex == nil {
		return m.post(ctx, message, nil)
	}
	ctx, cancel := m.probe.WithTimeout(ctx)
	defer cancel()
	return m.duplex.notify(ctx, message)
}

// onMessage takes a notification or a request from the server. The server may
// be waiting for us, so we answer ping, and refuse the rest: we declared no
// capabilities.
func (m *MCP) onMessage(ctx context.Context, message Reply) {
	if len(m.received) < MaxItems {
		m.received = append(m.received, Reply{Body: message.Body})
	}
	id := message.Get("id")
	if !id.Exists() {
		return
	}
	response := Object{"jsonrpc": "2.0", "id": json.RawMessage(id.Raw)}
	if message.Get("method").Str == "ping" {
		response["result"] = Object{}
	} else {
		response["error"] = Object{"code": -32601, "message": "Method not found"}
	}
	if m.duplex == nil {
		m.probe.Do(ctx, Request{URL: m.URL, Header: m.header(""), Body: Encode(response)})
	} else {
		m.duplex.write(ctx, Encode(response))
	}
}

// TakeReceived returns every message that has come since it was last called.
func (m *MCP) TakeReceived() []Reply {
	received := m.received
	m.received = nil
	return received
}

// Finish closes the stdin of a server on stdio and waits for it to exit. Then it
// reads the rest of stdout, because a buffered log line may come out only now.
func (m *MCP) Finish(ctx context.Context) error {
	m.process.child.CloseStdin()
	exitErr := m.process.waitForExit(ctx, "EOF")
	m.process.Close()
	for m.duplex.noise == nil {
		line, err := m.process.readLine(ctx)
		if err != nil {
			break
		}
		_ = m.duplex.handleOther(ctx, line) // Noise reports the problem.
	}
	return exitErr
}

// Stderr returns the end of what a server on stdio has logged.
func (m *MCP) Stderr() string {
	if m.process == nil {
		return ""
	}
	return m.process.Stderr()
}

// Noise reports the first line so far on stdout that was not a message.
func (m *MCP) Noise() error {
	if m.duplex == nil {
		return nil
	}
	return m.duplex.noise
}

// StrayResponse reports a response to the last notification, on stdio or
// HTTP+SSE. It shows only after a later request has been answered.
func (m *MCP) StrayResponse() error {
	if m.duplex == nil || m.duplex.stray == nil {
		return nil
	}
	return m.duplex.stray.Expect(false, "∅")
}

// SessionExpired reports whether r says that the server has ended our HTTP session.
func (m *MCP) SessionExpired(r Reply) bool {
	return m.sessionID != "" && r.Status == http.StatusNotFound
}

func (m *MCP) deleteSession(ctx context.Context) {
	if m.sessionID != "" {
		m.probe.Do(ctx, Request{Method: http.MethodDelete, URL: m.URL, Header: m.header("")})
		m.sessionID = ""
	}
}

func (m *MCP) post(ctx context.Context, message string, replace map[string]string) Reply {
	header := m.header(message)
	for name, value := range replace {
		header[name] = value
		if value == "" {
			delete(header, name)
		}
	}
	untilResponse := func(event Reply) bool {
		if event.Get("method").Exists() {
			m.onMessage(ctx, event)
		}
		return !event.IsResponse()
	}
	request := Request{URL: m.URL, Header: header, Body: message, OnEvent: untilResponse}
	return m.resume(ctx, request, m.probe.Do(ctx, request))
}

// header returns the HTTP headers that go with a message.
func (m *MCP) header(message string) map[string]string {
	header := map[string]string{
		"Accept":               "application/json, text/event-stream",
		"MCP-Protocol-Version": m.Revision,
		sessionHeader:          m.sessionID,
	}
	if m.Revision == revision.Stateless {
		request := Reply{Body: message}
		name := request.Get("params.name")
		if !name.Exists() {
			name = request.Get("params.uri")
		}
		header["Mcp-Method"] = request.Get("method").Str
		if name.Exists() {
			header["Mcp-Name"] = encodeHeader(name.Str)
		}
	}
	maps.DeleteFunc(header, func(_, value string) bool { return value == "" })
	return header
}

// ParamHeaders returns the Mcp-Param headers of a tool call: one for each
// argument that the tool's input schema marks with x-mcp-header.
func ParamHeaders(schema, arguments gjson.Result) map[string]string {
	header := map[string]string{}
	values := arguments.Map()
	for key, property := range schema.Get("properties").Map() {
		value := values[key]
		name := property.Get("x-mcp-header").Str
		if value.IsObject() {
			maps.Copy(header, ParamHeaders(property, value))
		} else if name != "" && value.Type != gjson.Null {
			header["Mcp-Param-"+name] = encodeHeader(value.String())
		}
	}
	return header
}

// encodeHeader writes a value for an Mcp-Name or Mcp-Param header. A value that
// HTTP cannot carry as it is goes in Base64, between two markers.
func encodeHeader(value string) string {
	const prefix, suffix = "=?base64?", "?="
	printable := !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' })
	trimmed := value != "" && value == strings.TrimSpace(value)
	looksEncoded := strings.HasPrefix(value, prefix) && strings.HasSuffix(value, suffix)
	if printable && trimmed && !looksEncoded {
		return value
	}
	return prefix + base64.StdEncoding.EncodeToString([]byte(value)) + suffix
}
