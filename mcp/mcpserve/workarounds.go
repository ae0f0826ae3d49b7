package mcpserve

// This file works around defects of go-sdk v1.9.1. For each one, a test in
// workarounds_test.go fails once the SDK no longer has it.
//
// One more workaround has a file of its own, stdio.go. The SDK's stdio transport
// ends the session at the first line that it cannot parse
// (https://github.com/modelcontextprotocol/go-sdk/issues/1209), and drops the
// replies that are still open when the input ends.

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	quickjson "github.com/segmentio/encoding/json"
)

// allowInitializeAfterDiscover lets a client that gave up waiting for
// server/discover go on with initialize.
//
// go-sdk v1.9.1 starts a session when server/discover names a revision that it
// knows, and then refuses initialize as a duplicate. The SDK has checked the
// revision by now, so we replace it with a name that it does not know.
func allowInitializeAfterDiscover(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if params, ok := req.GetParams().(*mcp.DiscoverParams); ok {
			params.Meta[mcp.MetaKeyProtocolVersion] = "undecided"
		}
		return next(ctx, method, req)
	}
}

// withMethodNotFound returns a writer that answers an unknown method with the
// error -32601, which tells a client that only this one feature is missing.
//
// In the handshake revisions, go-sdk v1.9.1 answers with status 400 and plain
// text. Only that text shows the cause.
func withMethodNotFound(w http.ResponseWriter, request *jsonrpc.Request) http.ResponseWriter {
	if request == nil || !request.IsCall() {
		return w
	}
	return &methodNotFoundWriter{ResponseWriter: w, id: request.ID}
}

type methodNotFoundWriter struct {
	http.ResponseWriter
	id      jsonrpc.ID
	held400 bool // the status 400 waits until we have seen the text
}

func (w *methodNotFoundWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *methodNotFoundWriter) WriteHeader(status int) {
	isText := strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain")
	w.held400 = isText && status == http.StatusBadRequest
	if !w.held400 {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *methodNotFoundWriter) Write(text []byte) (int, error) {
	if !w.held400 {
		return w.ResponseWriter.Write(text)
	}
	w.held400 = false
	if !bytes.HasPrefix(text, []byte("JSON RPC not handled")) {
		w.ResponseWriter.WriteHeader(http.StatusBadRequest)
		return w.ResponseWriter.Write(text)
	}
	id, _ := json.Marshal(w.id.Raw()) // This cannot fail: an id is a string or an integer.
	writeJSON(w.ResponseWriter, http.StatusOK, errorReply(id, jsonrpc.CodeMethodNotFound, "method not found"))
	return len(text), nil
}

// hideHugeNumbers hides numbers such as 1e400 from the SDK, and
// restoreArguments gives the tool its arguments as they were sent.
//
// To compare the Mcp-Name header with the body, go-sdk v1.9.1 decodes each
// number as a float64. If one does not fit, it reports a wrong header.
func hideHugeNumbers(r *http.Request, body []byte, request *jsonrpc.Request) *http.Request {
	if request == nil || r.Header.Get("Mcp-Name") == "" {
		return r
	}
	var changed []byte
	copied := 0 // how much of body is in changed
	tokens := quickjson.NewTokenizer(body)
	for tokens.Next() {
		if !tokens.Value.Number() {
			continue
		}
		if _, err := strconv.ParseFloat(string(tokens.Value), 64); err != nil {
			end := len(body) - tokens.Remaining()
			changed = append(changed, body[copied:end-len(tokens.Value)]...)
			changed = append(changed, '0')
			copied = end
		}
	}
	if changed == nil {
		return r
	}
	changed = append(changed, body[copied:]...)

	var params map[string]json.RawMessage
	_ = json.Unmarshal(request.Params, &params) // The SDK refuses params that are not an object.
	ctx := context.WithValue(r.Context(), argumentsKey{}, params["arguments"])
	return withBody(r.WithContext(ctx), changed)
}

type argumentsKey struct{}

func restoreArguments(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		original, wasChanged := ctx.Value(argumentsKey{}).(json.RawMessage)
		params, isToolCall := req.GetParams().(*mcp.CallToolParamsRaw)
		if wasChanged && isToolCall {
			params.Arguments = original
			// The tool may call another server, whose arguments are its own.
			ctx = context.WithValue(ctx, argumentsKey{}, nil)
		}
		return next(ctx, method, req)
	}
}
