// Package mcpserve puts any MCP server on stdio or HTTP, safely.
//
// [Stdio] serves the host that started this process, and [Handler] serves
// Streamable HTTP at /mcp and the older HTTP+SSE at /sse. Both take revision
// 2026-07-28 and the handshake revisions before it. Read mcpserve.go first;
// the other files are the hardening.
//
// The protocol is the SDK's work. This package adds what its defaults lack: a
// bad line or a panic costs one request and not the server, piped input gets
// its answers, web pages are kept out, and clients leave no sessions behind.
package mcpserve

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
)

// MaxMessage is the size in bytes of the longest line or body that is served.
const MaxMessage = mcp.DefaultMaxRequestBodyBytes

// Options are those of any HTTP server; [Stdio] uses only the Logger.
type Options = httpserve.Options

// Stdio serves one client, a message a line, until in or ctx ends. It answers
// the requests that are still open, and returns nil unless in or out failed.
// It adds middleware to server, and closes neither in nor out.
func Stdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer, opts *Options) error {
	opts = cmp.Or(opts, &Options{})
	server.AddReceivingMiddleware(survivePanics(cmp.Or(opts.Logger, slog.Default())), allowFallback)

	// The transport watches ctx, so that open requests outlive it.
	session, err := server.Connect(context.WithoutCancel(ctx), newLines(ctx, in, out), nil)
	if err != nil {
		return err
	}
	return session.Wait()
}

// Handler serves server at /mcp and /sse. It adds middleware to server.
func Handler(server *mcp.Server, opts *Options) http.Handler {
	opts = cmp.Or(opts, &Options{})
	server.AddReceivingMiddleware(survivePanics(cmp.Or(opts.Logger, slog.Default())))
	getServer := func(*http.Request) *mcp.Server { return server }

	streamable := mcp.NewStreamableHTTPHandler(getServer, &mcp.StreamableHTTPOptions{
		Stateless:                    true, // 2026-07-28 needs it; older clients do not mind
		JSONResponse:                 true,
		PropagateRequestCancellation: true,
		DisableLocalhostProtection:   true, // Guard does that, and knows the public URL
	})
	sse := mcp.NewSSEHandler(getServer, &mcp.SSEOptions{DisableLocalhostProtection: true})

	mux := http.NewServeMux()
	mux.Handle("/mcp", checkPosts(streamable))
	mux.Handle("/sse", checkPosts(tendStream(opts.PublicURL, sse)))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "MCP is served at /mcp, and at /sse for older clients", http.StatusNotFound)
	})
	return httpserve.Guard(opts.PublicURL, opts.Tokens.Require(mux))
}
