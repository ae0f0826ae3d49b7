package tap

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
)

// The tap adds ChangeHeader, with one of these values, to any response that is
// not exactly the server's.
const (
	ChangeHeader  = "X-Protocols-Tap"
	CardRewritten = "card-rewritten"
	URLRewritten  = "url-rewritten"
	Unreachable   = "unreachable"
)

// peekSize is how much of a request is read to find its JSON-RPC method.
const peekSize = 4 << 10

type proxy struct {
	target   *url.URL
	recorder *wire.Recorder
	next     http.RoundTripper
}

// NewProxy returns a handler that passes every request to the same path at the
// origin of target, and records the traffic in w. It refuses web pages.
func NewProxy(target *url.URL, w *Writer) http.Handler {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableCompression = true // Otherwise Go would add Accept-Encoding itself.
	transport.MaxIdleConnsPerHost = 100

	p := &proxy{target: target, recorder: wire.NewRecorder(w.addFrame), next: transport}
	p.recorder.Elapsed = w.elapsed
	reverseProxy := &httputil.ReverseProxy{
		Rewrite:   p.redirectToTarget,
		Transport: httpserve.TransportFunc(p.record),
		ErrorLog:  log.New(io.Discard, "", 0), // What failed is in the recording.
	}
	return httpserve.Guard("", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header()["Content-Type"] = nil // Go would guess one if the server sent none.
		// Without this, Go closes the request's body as soon as the reply begins. If
		// we are still passing that body on, the reply is then cut off too.
		_ = http.NewResponseController(w).EnableFullDuplex() // HTTP/2 does not need it.
		reverseProxy.ServeHTTP(w, withTapHost(r))
	}))
}

func (p *proxy) redirectToTarget(r *httputil.ProxyRequest) {
	r.Out.URL.Scheme = p.target.Scheme
	r.Out.URL.Host = p.target.Host

	// An ANP signature covers the address that the client called. A server on this
	// machine can verify it if we leave that address in the Host header.
	isSigned := r.In.Header.Get("Signature-Input") != ""
	if !isSigned || !httpserve.IsLoopback(p.target.Host) {
		r.Out.Host = p.target.Host
		if r.In.Header.Get("Origin") != "" { // The guard has let it in, so it names the tap.
			r.Out.Header.Set("Origin", httpserve.Origin(p.target))
		}
	}

	// ReverseProxy has cleaned these, but we pass on what was sent.
	r.Out.URL.RawQuery = r.In.URL.RawQuery
	for _, name := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, ok := r.In.Header[name]; ok {
			r.Out.Header[name] = values
		}
	}
}

// record sends req to the server, and records it with the response that the client gets.
func (p *proxy) record(req *http.Request) (*http.Response, error) {
	start, err := wire.PeekBody(req, peekSize)
	if err != nil {
		return nil, err
	}
	method, _ := wire.MethodAndID(string(start))
	send := func(req *http.Request) (*http.Response, error) { return p.send(req, method) }
	link := wire.Link{Protocol: protocolOf(req, method), From: Client, To: Server}
	return p.recorder.Transport(link, httpserve.TransportFunc(send)).RoundTrip(req)
}

func (p *proxy) send(req *http.Request, method string) (*http.Response, error) {
	wantsCard := isCardRequest(req, method)
	if wantsCard {
		req.Header.Del("Accept-Encoding") // We could not edit a compressed card.
	}
	resp, err := p.next.RoundTrip(req)
	if err == nil {
		p.rewriteLocation(resp, req)
		p.rewriteEndpoint(resp, req)
	}
	if err == nil && wantsCard {
		err = p.rewriteCard(resp, req)
	}
	if err != nil && req.Context().Err() == nil { // The client is still waiting.
		return badGateway(err), nil
	}
	return resp, err
}

func badGateway(cause error) *http.Response {
	text := fmt.Sprintf("the tap got no reply from the server: %v\n", cause)
	return &http.Response{
		StatusCode:    http.StatusBadGateway,
		Header:        http.Header{"Content-Type": {"text/plain; charset=utf-8"}, ChangeHeader: {Unreachable}},
		Body:          io.NopCloser(strings.NewReader(text)),
		ContentLength: int64(len(text)),
	}
}

// protocolOf guesses the protocol of a request. method is its JSON-RPC method, if any.
func protocolOf(req *http.Request, method string) wire.Protocol {
	has := func(header string) bool { return req.Header.Get(header) != "" }
	path := req.URL.Path
	switch {
	case has("Mcp-Protocol-Version"), has("Mcp-Session-Id"):
		return wire.MCP
	case has("A2A-Version"), isCardRequest(req, method), isA2AMethod(method):
		return wire.A2A
	case isMCPMethod(method):
		return wire.MCP
	case method != "", has("Signature-Input"): // An ANP agent names its own methods.
		return wire.ANP
	case strings.HasSuffix(path, ".json"), strings.HasSuffix(path, "/agent-descriptions"):
		return wire.ANP
	case strings.Contains(path, "/message:"), strings.Contains(path, "/tasks"):
		return wire.A2A // over HTTP+JSON
	case isChatRequest(req):
		return wire.Model
	}
	return wire.MCP
}

func isMCPMethod(method string) bool {
	return method == "initialize" || method == "ping" || strings.Contains(method, "/")
}

func isA2AMethod(method string) bool {
	group, _, _ := strings.Cut(method, "/")
	switch group {
	case "message", "tasks", "agent": // A2A 0.3
		return true
	case "SendMessage", "SendStreamingMessage", "GetTask", "ListTasks", "CancelTask", "SubscribeToTask":
		return true
	}
	return strings.Contains(method, "TaskPushNotificationConfig")
}
