package mcpserve

import (
	"context"
	"log/slog"
	"runtime/debug"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// survivePanics turns a panic in a handler into an error for that request.
// The details go to the log, since they are no business of the client's.
func survivePanics(logger *slog.Logger) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
			defer func() {
				if cause := recover(); cause != nil {
					logger.Error("handler panicked", "method", method, "panic", cause, "stack", string(debug.Stack()))
					err = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error; see the server's log"}
				}
			}()
			return next(ctx, method, req)
		}
	}
}

// allowFallback lets a client that gave up waiting for server/discover go on
// with initialize. The SDK takes a discover that names a revision it knows for
// the start of a session, and would refuse initialize as a second start.
func allowFallback(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if params, ok := req.GetParams().(*mcp.DiscoverParams); ok {
			params.Meta[mcp.MetaKeyProtocolVersion] = "undecided" // it is checked by now
		}
		return next(ctx, method, req)
	}
}
