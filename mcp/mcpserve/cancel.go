package mcpserve

// Before revision 2026-07-28, a client cancels a call with a request of its own,
// which names the call's id. Many clients use the same ids, so we must also know
// who is asking. That is what a session id is for.
//
// A client that answers no questions needs nothing else from a session. So it gets
// an id for which the server stores nothing, and which every copy of the server
// accepts.

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const statelessPrefix = "stateless-"

func newStatelessID() string { return statelessPrefix + rand.Text() }

func isStatelessID(id string) bool { return strings.HasPrefix(id, statelessPrefix) }

// runningCalls knows how to cancel the calls that came with a stateless id.
type runningCalls struct {
	cancels sync.Map // from callKey to context.CancelFunc
}

type callKey struct {
	session string
	request jsonrpc.ID
}

type canceledKey struct{}

// serve passes r to next, which is a handler with no sessions.
func (c *runningCalls) serve(w http.ResponseWriter, r *http.Request, request *jsonrpc.Request, next http.Handler) {
	session := r.Header.Get(sessionHeader)
	switch {
	case request == nil: // a batch
	case request.IsCall():
		canceled, cancel := context.WithCancel(context.Background())
		defer cancel()
		key := callKey{session: session, request: request.ID}
		c.cancels.Store(key, cancel)
		defer c.cancels.Delete(key)
		r = r.WithContext(context.WithValue(r.Context(), canceledKey{}, canceled))
	case request.Method == "notifications/cancelled":
		var params mcp.CancelledParams
		_ = json.Unmarshal(request.Params, &params) // Bad params name no call.
		id, _ := jsonrpc.MakeID(params.RequestID)
		if cancel, ok := c.cancels.Load(callKey{session: session, request: id}); ok {
			cancel.(context.CancelFunc)()
		}
	}
	next.ServeHTTP(w, r)
}

// endWhenCanceled is middleware that ends a handler's context when its call is
// canceled. The SDK passes on the values of the request's context, but not its end.
func endWhenCanceled(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		canceled, ok := ctx.Value(canceledKey{}).(context.Context)
		if !ok {
			return next(ctx, method, req)
		}
		// The tool may start work that outlives this call, so it does not get the value.
		ctx, cancel := context.WithCancel(context.WithValue(ctx, canceledKey{}, nil))
		defer cancel()
		stopWatching := context.AfterFunc(canceled, cancel)
		defer stopWatching()
		return next(ctx, method, req)
	}
}
