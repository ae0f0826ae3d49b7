package tap

// This file finds the places where a server names its own address, and puts the
// tap's there. A client would otherwise go around the tap, or refuse the address
// because it has another origin. card.go does the same for an agent card.

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"

	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
)

// changeComment takes the place of [ChangeHeader] inside an event stream, whose
// headers have been sent already. Clients skip a line that starts with a colon.
const changeComment = ": " + ChangeHeader + ": " + URLRewritten + "\n"

type tapHostKey struct{}

// withTapHost remembers the name by which the client calls the tap. To a client,
// localhost and 127.0.0.1 are two origins.
func withTapHost(req *http.Request) *http.Request {
	return req.WithContext(context.WithValue(req.Context(), tapHostKey{}, req.Host))
}

// throughTap returns the URL by which the client of req reaches address through the
// tap. It returns false unless address is an absolute URL of the server.
func (p *proxy) throughTap(address string, req *http.Request) (string, bool) {
	u, err := httpserve.ParseURL(address)
	if err != nil || !p.isTarget(u) {
		return "", false
	}
	u.Scheme = "http"
	u.Host = req.Context().Value(tapHostKey{}).(string)
	return u.String(), true
}

// isTarget reports whether u is an address of the server behind the tap. A server
// on this machine may call itself localhost, 127.0.0.1, 0.0.0.0 or [::].
func (p *proxy) isTarget(u *url.URL) bool {
	isLocal := httpserve.IsLoopback(u.Host) || probe.IsLocal(u.Hostname())
	if isLocal && httpserve.IsLoopback(p.target.Host) {
		return u.Port() == p.target.Port()
	}
	return httpserve.SameOrigin(u, p.target)
}

// rewriteLocation handles a redirect, such as the one from /mcp/ to /mcp.
func (p *proxy) rewriteLocation(resp *http.Response, req *http.Request) {
	if location, ok := p.throughTap(resp.Header.Get("Location"), req); ok {
		resp.Header.Set("Location", location)
		resp.Header.Set(ChangeHeader, URLRewritten)
	}
}

// rewriteEndpoint handles MCP's HTTP+SSE transport. There the first event of a
// stream says where to send requests.
func (p *proxy) rewriteEndpoint(resp *http.Response, req *http.Request) {
	isPlainStream := decode.IsEventStream(resp.Header) && resp.Header.Get("Content-Encoding") == ""
	if req.Method != http.MethodGet || !isPlainStream || resp.ContentLength >= 0 {
		return
	}
	resp.Body = &endpointRewriter{
		Closer:  resp.Body,
		stream:  bufio.NewReader(resp.Body),
		rewrite: func(address string) (string, bool) { return p.throughTap(address, req) },
	}
}

// An endpointRewriter reads a stream line by line, up to its first line of data.
type endpointRewriter struct {
	io.Closer
	stream  *bufio.Reader
	rewrite func(address string) (string, bool)

	line   bytes.Buffer // read from the stream, and not yet passed on
	isDone bool
}

func (r *endpointRewriter) Read(to []byte) (int, error) {
	if r.line.Len() == 0 && !r.isDone {
		r.readLine()
	}
	if r.line.Len() > 0 {
		return r.line.Read(to)
	}
	return r.stream.Read(to)
}

func (r *endpointRewriter) readLine() {
	line, err := r.stream.ReadSlice('\n')
	data, isData := bytes.CutPrefix(line, []byte("data:"))
	r.isDone = isData || err != nil // If the stream has failed, the next read fails too.
	address, ok := r.rewrite(string(bytes.TrimSpace(data)))
	if isData && ok && err == nil {
		r.line.WriteString(changeComment + "data: " + address + "\n")
	} else {
		r.line.Write(line)
	}
}
