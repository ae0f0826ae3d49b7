package mcpserve

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve/revision"
)

const (
	// writeTimeout is how long a client may stop reading before it is dropped.
	writeTimeout = 10 * time.Second

	// A caller's further calls are refused while their open ones reach either limit.
	maxOpenCalls         = 10_000
	maxOpenArgumentBytes = 128 << 20
)

// routes serves /mcp and /sse to one caller. The SDK implements both. For /mcp,
// we choose the simplest of its three modes that can serve the request.
type routes struct {
	plain     http.Handler // replies with one JSON body
	streaming http.Handler // can send progress before the reply
	sessions  *sessions    // can also ask a handshake client a question

	calls runningCalls // of the handshake clients that have no session
	sse   http.Handler
}

func newRoutes(server *mcp.Server, publicURL string) *routes {
	getServer := func(*http.Request) *mcp.Server { return server }
	newHandler := func(opts mcp.StreamableHTTPOptions) http.Handler {
		opts.PropagateRequestCancellation = true
		opts.DisableLocalhostProtection = true // httpserve.Guard does that, and it knows the public URL.
		return mcp.NewStreamableHTTPHandler(getServer, &opts)
	}
	return &routes{
		plain:     newHandler(mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}),
		streaming: newHandler(mcp.StreamableHTTPOptions{Stateless: true}),
		sessions:  &sessions{server: server, next: newHandler(mcp.StreamableHTTPOptions{})},
		sse:       newSSEHandler(server, publicURL),
	}
}

func (rt *routes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w = httpserve.WithWriteTimeout(w, writeTimeout)
	switch r.URL.Path {
	case "/mcp":
		rt.serveStreamable(w, r)
	case "/sse":
		rt.sse.ServeHTTP(w, r)
	default:
		http.Error(w, "MCP is served at /mcp, and at /sse for older clients", http.StatusNotFound)
	}
}

func (rt *routes) serveStreamable(w http.ResponseWriter, r *http.Request) {
	usesHandshake := r.Header.Get("Mcp-Protocol-Version") < revision.Stateless
	hasID := usesHandshake && r.Header.Get(sessionHeader) != ""
	hasSession := hasID && !isStatelessID(r.Header.Get(sessionHeader))
	if r.Method != http.MethodPost {
		if hasSession {
			rt.sessions.ServeHTTP(w, r)
		} else {
			rt.plain.ServeHTTP(w, r) // It answers 405 Method Not Allowed.
		}
		return
	}

	body, messages, ok := readBody(w, r)
	if !ok {
		return
	}
	request := messages.request()
	w = withErrorReplies(w, request, writeJSON)
	r = withBody(r, body)
	if !usesHandshake {
		r = simplifyArguments(r, body, request)
	}

	// `curl --json` accepts only JSON. The SDK wants every client to accept a
	// stream too, even when it will send none.
	accept := r.Header.Get("Accept")
	acceptsOnlyJSON := accept == "" || accept == "application/json"
	if acceptsOnlyJSON {
		r.Header = r.Header.Clone()
		r.Header.Set("Accept", "application/json, text/event-stream")
	}

	// A client asks for progress by sending a progressToken. If those letters are
	// only part of an argument, no harm is done: the reply still becomes JSON.
	wantsProgress := !acceptsOnlyJSON && bytes.Contains(body, []byte(`"progressToken"`))
	if hasSession || (usesHandshake && needsSession(request)) {
		rt.sessions.ServeHTTP(preferJSON(w, request), r)
		return
	}
	stateless := rt.plain
	if wantsProgress {
		stateless = rt.streaming
		w = preferJSON(w, request)
	}
	if usesHandshake && request != nil && request.Method == "initialize" {
		w.Header().Set(sessionHeader, newStatelessID())
	}
	if hasID {
		rt.calls.serve(w, r, request, stateless)
	} else {
		stateless.ServeHTTP(w, r)
	}
}

// limitOpenCalls keeps one caller's slow calls from using up the server's memory.
func limitOpenCalls() mcp.Middleware {
	var (
		mu    sync.Mutex
		calls = map[string]int{} // by caller
		sizes = map[string]int{}
	)
	// add changes a caller's totals, and reports whether they are within the limits.
	add := func(caller string, count, size int) bool {
		mu.Lock()
		defer mu.Unlock()
		calls[caller] += count
		sizes[caller] += size
		return calls[caller] <= maxOpenCalls && sizes[caller] <= maxOpenArgumentBytes
	}
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			params, isToolCall := req.GetParams().(*mcp.CallToolParamsRaw)
			if !isToolCall || params == nil {
				return next(ctx, method, req)
			}
			caller := httpserve.Caller(ctx)
			hasRoom := add(caller, 1, len(params.Arguments))
			defer add(caller, -1, -len(params.Arguments))
			if !hasRoom {
				const message = "you have too many open calls; the limit is 10,000 calls or 128 MiB of arguments"
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: message}
			}
			return next(ctx, method, req)
		}
	}
}

// readBody reads and checks the body of a POST. If it is bad, readBody sends the
// JSON-RPC error that stdio gives for a bad line, and ok is false.
func readBody(w http.ResponseWriter, r *http.Request) (body []byte, messages batch, ok bool) {
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxMessage+1))
	if err != nil {
		http.Error(w, "the body was cut short", http.StatusBadRequest)
		return nil, batch{}, false
	}
	messages = parse(body)
	if len(messages.replies) > 0 {
		status := http.StatusBadRequest
		if len(body) > MaxMessage {
			status = http.StatusRequestEntityTooLarge
		}
		writeJSON(w, status, messages.replies[0])
		return nil, batch{}, false
	}
	return trim(body), messages, true
}

// withBody returns a copy of r from which body can be read.
func withBody(r *http.Request, body []byte) *http.Request {
	copied := *r
	copied.Body = io.NopCloser(bytes.NewReader(body))
	return &copied
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // This fails only if the client has gone.
}

// preferJSON returns a writer that sends the reply to request as plain JSON if
// nothing comes before it. Only a call that does report progress or ask a
// question is answered with a stream of events.
func preferJSON(w http.ResponseWriter, request *jsonrpc.Request) http.ResponseWriter {
	if request == nil { // A batch has several replies, so it stays a stream.
		return w
	}
	return &jsonPreferrer{ResponseWriter: w}
}

type jsonPreferrer struct {
	http.ResponseWriter
	started bool
}

func (w *jsonPreferrer) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// Write gets one whole event from the SDK at each call.
func (w *jsonPreferrer) Write(event []byte) (int, error) {
	isFirst := !w.started
	w.started = true
	data, isMessage := bytes.CutPrefix(event, []byte("event: message\ndata: "))
	if !isFirst || !isMessage {
		return w.ResponseWriter.Write(event)
	}
	data = bytes.TrimSpace(data)
	msg, _ := jsonrpc.DecodeMessage(data)
	if _, ok := msg.(*jsonrpc.Response); !ok {
		return w.ResponseWriter.Write(event)
	}
	w.Header().Del("Connection") // The SDK set these two for a stream.
	w.Header().Del("X-Accel-Buffering")
	writeJSON(w.ResponseWriter, http.StatusOK, data)
	return len(event), nil
}
