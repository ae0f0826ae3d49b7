package check

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
)

// The newest MCP revisions without and with the initialize handshake.
const (
	Modern    = "2026-07-28"
	Handshake = "2025-11-25"
)

// Revisions lists the MCP revisions that a probe speaks.
var Revisions = []string{Modern, Handshake, "2025-06-18", "2025-03-26", "2024-11-05"}

// The MCP transports.
const (
	Stdio          = "stdio"
	StreamableHTTP = "Streamable HTTP"
	HTTPSSE        = "HTTP+SSE"
)

const metaPrefix = "io.modelcontextprotocol/"

// An MCP is a raw connection to an MCP server, for one request at a time.
type MCP struct {
	Revision  string
	Transport string
	Opening   Reply // to server/discover or initialize

	session
	probe     Probe
	url       string
	sessionID string
	pipe      *duplex  // nil on Streamable HTTP
	process   *Process // nil unless on stdio
	hangUp    func()
	redial    func(ctx context.Context) (*MCP, error) // connects afresh, without opening
}

// MCPStdio starts a program and opens a connection to it. An empty revision
// means the newest that the server speaks.
func (p Probe) MCPStdio(ctx context.Context, prog Program, revision string) (*MCP, error) {
	return openMCP(ctx, revision, func(ctx context.Context) (*MCP, error) {
		proc, err := p.Start(ctx, prog)
		if err != nil {
			return nil, err
		}
		write := func(ctx context.Context, line string) Reply {
			proc.writeLine(ctx, line)
			return Reply{Sent: line}
		}
		pipe := &duplex{write: write, read: proc.readLine, abandoned: map[string]bool{}}
		return &MCP{Transport: Stdio, probe: p, pipe: pipe, process: proc, hangUp: proc.Close}, nil
	})
}

// MCPHTTP opens a connection to a Streamable HTTP endpoint.
func (p Probe) MCPHTTP(ctx context.Context, url, revision string) (*MCP, error) {
	return openMCP(ctx, revision, func(ctx context.Context) (*MCP, error) {
		m := &MCP{Transport: StreamableHTTP, probe: p, url: url}
		m.hangUp = func() {
			if m.sessionID != "" {
				p.Do(ctx, Request{Method: http.MethodDelete, URL: url, Header: m.header("")})
			}
		}
		return m, nil
	})
}

// openMCP tries server/discover, and then the handshake. That gets a connection
// of its own, because some older servers hang or exit on the first.
func openMCP(ctx context.Context, revision string, dial func(context.Context) (*MCP, error)) (*MCP, error) {
	tries := []string{revision}
	if revision == "" {
		tries = []string{Modern, Handshake}
	}
	var err, telling error
	for _, revision := range tries {
		var m *MCP
		if m, err = dial(ctx); err != nil {
			break
		}
		m.redial = dial
		if err = m.open(ctx, revision); err == nil {
			return m, nil
		}
		m.Close()
		if slices.Contains([]Cause{Flood, Indented, NotJSON}, causeOf(err)) || ctx.Err() != nil {
			break
		} else if revision == Modern && (m.Opening.Get("result").Exists() || m.Opening.Get("error.code").Int() == -32022) {
			telling = err // It knows server/discover, so its refusal of the handshake will say nothing.
		}
	}
	if causeOf(err) == "" {
		err = cmp.Or(telling, err)
	}
	return nil, err
}

func (m *MCP) open(ctx context.Context, revision string) error {
	if revision == Modern {
		m.Revision = Modern
		m.Opening = m.Call(ctx, "server/discover", nil)
		listed := m.Opening.Get(`result.supportedVersions.#(=="` + Modern + `")`).Exists()
		return m.Opening.Expect(listed, `result.supportedVersions = ["`+Modern+`", …]`)
	}
	m.Opening = m.Call(ctx, "initialize", Object{"protocolVersion": revision, "capabilities": Object{}, "clientInfo": clientInfo()})
	if err := m.Opening.Has("result: object"); err != nil {
		return err
	}
	m.Revision, m.sessionID = Handshake, m.Opening.Header.Get("Mcp-Session-Id")
	if agreed := m.Opening.Get("result.protocolVersion").Str; slices.Contains(Revisions[1:], agreed) {
		m.Revision = agreed
	}
	m.Send(ctx, request(nil, "notifications/initialized", nil))
	return nil
}

func clientInfo() Object { return Object{"name": "protocols-check", "version": "1"} }

// Close ends the connection, and on stdio the program.
func (m *MCP) Close() { m.hangUp() }

// Call sends a request with what the revision needs, and returns its response.
func (m *MCP) Call(ctx context.Context, method string, params Object) Reply {
	return m.Raw(ctx, m.Request(m.nextID(), method, params), nil)
}

// CallTool calls a tool.
func (m *MCP) CallTool(ctx context.Context, name string, arguments any) Reply {
	return m.Call(ctx, "tools/call", Object{"name": name, "arguments": arguments})
}

// Request writes a request for [MCP.Raw]. A _meta in params is left as it is.
func (m *MCP) Request(id any, method string, params Object) string {
	all := Object{}
	if m.Revision == Modern {
		all["_meta"] = Object{metaPrefix + "protocolVersion": Modern, metaPrefix + "clientCapabilities": Object{}}
	}
	maps.Copy(all, params)
	return request(id, method, all)
}

// Raw sends a request as it is. On Streamable HTTP, header overrides the usual ones.
func (m *MCP) Raw(ctx context.Context, message string, header map[string]string) Reply {
	return m.record(func() Reply {
		if m.pipe == nil {
			return m.post(ctx, message, header)
		}
		ctx, cancel := m.probe.wait(ctx)
		defer cancel()
		return m.pipe.call(ctx, message)
	})
}

// Send sends a message that needs no response. Only HTTP says anything in reply.
func (m *MCP) Send(ctx context.Context, message string) Reply {
	if m.gone() {
		return Reply{Err: errGone}
	} else if m.pipe == nil {
		return m.post(ctx, message, nil)
	}
	ctx, cancel := m.probe.wait(ctx)
	defer cancel()
	return m.pipe.send(ctx, message)
}

// Finish closes the stdin of a server on stdio, waits for it to exit, and reads
// the rest of its stdout: a buffered log line may come out only now.
func (m *MCP) Finish(ctx context.Context) error {
	m.process.tree.Remember()
	m.process.stdin.Close()
	err := m.process.await(ctx, "EOF")
	m.process.Close()
	for m.pipe.noise == nil {
		line, err := m.process.readLine(ctx)
		if err != nil {
			break
		}
		_ = m.pipe.hear(line) // kept for Noise
	}
	return err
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
	if m.pipe == nil {
		return nil
	}
	return m.pipe.noise
}

func (m *MCP) post(ctx context.Context, message string, override map[string]string) Reply {
	header := m.header(message)
	maps.Copy(header, override)
	return m.probe.Do(ctx, Request{URL: m.url, Header: header, Body: message,
		OnEvent: func(event Reply) bool { return !event.isResponse() }})
}

// header returns the HTTP headers that go with a message.
func (m *MCP) header(message string) map[string]string {
	header := map[string]string{
		"Accept":               "application/json, text/event-stream",
		"MCP-Protocol-Version": m.Revision,
		"Mcp-Session-Id":       m.sessionID,
	}
	if r := (Reply{Body: message}); m.Revision == Modern {
		header["Mcp-Method"] = r.Get("method").Str
		header["Mcp-Name"] = cmp.Or(r.Get("params.name").Str, r.Get("params.uri").Str)
	}
	maps.DeleteFunc(header, func(_, value string) bool { return value == "" })
	return header
}
