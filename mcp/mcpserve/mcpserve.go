// Package mcpserve puts any MCP server on stdio or HTTP, safely.
//
// [Stdio] serves the host that started this process, and [Handler] serves
// Streamable HTTP at /mcp and the older HTTP+SSE at /sse. Both accept revision
// 2026-07-28 and the earlier revisions, which start with a handshake. On all of
// them, a tool can report progress and ask the user a question (elicitation).
//
// The SDK implements the protocol. This package adds what its defaults lack: a
// bad line or a panic fails one request and not the server, piped input gets
// its replies, web pages are kept out, and every input has a limit.
//
// Read mcpserve.go first, then stdio.go or http.go.
package mcpserve

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
)

// MaxMessage is the size in bytes of the longest line or body that is served.
const MaxMessage = mcp.DefaultMaxRequestBodyBytes

// clientTimeout is how long a client gets to answer a request from the server,
// such as a question for the user.
const clientTimeout = 10 * time.Minute

// Options are those of any HTTP server; [Stdio] uses only the Logger.
type Options = httpserve.Options

// Stdio serves one client, one message a line, until in or ctx ends. It answers
// the requests that are still open, and returns nil unless in or out failed.
// It adds middleware to server, and closes neither in nor out.
func Stdio(ctx context.Context, server *mcp.Server, in io.Reader, out io.Writer, opts *Options) error {
	addMiddleware(server, opts)
	server.AddReceivingMiddleware(allowInitializeAfterDiscover)

	// Only the connection watches ctx, so open requests can finish after it ends.
	conn := newStdioConn(ctx, in, out)
	session, err := server.Connect(context.WithoutCancel(ctx), conn, nil)
	if err != nil {
		return err
	}
	return session.Wait()
}

// Handler serves server at /mcp and /sse. It adds middleware to server.
func Handler(server *mcp.Server, opts *Options) http.Handler {
	if opts == nil {
		opts = &Options{}
	}
	addMiddleware(server, opts)
	server.AddReceivingMiddleware(restoreArguments, limitOpenCalls(), endWhenCanceled)

	// Each caller gets a handler of their own, so that one caller can neither use
	// nor end the sessions of another. With no tokens, the caller's name is empty.
	var handlers sync.Map // from a caller's name to an http.Handler
	byCaller := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := httpserve.Caller(r.Context())
		handler, ok := handlers.Load(caller)
		if !ok {
			handler, _ = handlers.LoadOrStore(caller, newRoutes(server, opts.PublicURL))
		}
		handler.(http.Handler).ServeHTTP(w, r)
	})
	return httpserve.Guard(opts.PublicURL, opts.Tokens.Require(byCaller))
}

// addMiddleware adds what a server needs on every transport.
func addMiddleware(server *mcp.Server, opts *Options) {
	logger := slog.Default()
	if opts != nil && opts.Logger != nil {
		logger = opts.Logger
	}
	server.AddReceivingMiddleware(recoverPanics(logger))
	server.AddSendingMiddleware(limitWaitForClient)
}

// recoverPanics turns a panic in a handler into an error for that request.
// The details go only to the log, because they may hold secrets.
func recoverPanics(logger *slog.Logger) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
			defer func() {
				cause := recover()
				if cause != nil {
					logger.Error("handler panicked", "method", method, "panic", cause, "stack", string(debug.Stack()))
					err = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error; see the server's log"}
				}
			}()
			return next(ctx, method, req)
		}
	}
}

// limitWaitForClient keeps a tool from waiting for ever on a client that has gone.
func limitWaitForClient(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, clientTimeout)
		defer cancel()
		return next(ctx, method, req)
	}
}
