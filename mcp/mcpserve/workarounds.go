package mcpserve

// This file works around defects of go-sdk v1.9.1. For each one, a test in
// workarounds_test.go fails once the SDK no longer has it.
//
// One more workaround has a file of its own, stdio.go. The SDK's stdio transport
// ends the session at the first line that it cannot parse
// (https://github.com/modelcontextprotocol/go-sdk/issues/1209), and drops the
// replies that are still open when the input ends.

import (
	"context"
	"encoding/json"
	"maps"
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
// revision by now, so we pass on a copy with a name that it does not know.
func allowInitializeAfterDiscover(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		discover, ok := req.(*mcp.ServerRequest[*mcp.DiscoverParams])
		if !ok {
			return next(ctx, method, req)
		}
		copied := *discover
		copied.Params = &mcp.DiscoverParams{Meta: maps.Clone(discover.Params.Meta)}
		copied.Params.Meta[mcp.MetaKeyProtocolVersion] = "undecided"
		return next(ctx, method, &copied)
	}
}

// withErrorReplies returns a writer that answers an unknown method or missing
// params with a JSON-RPC error, as stdio does. send delivers that error.
//
// go-sdk v1.9.1 answers with status 400 and plain text, and only that text shows
// the cause. A client then cannot tell a missing feature from a broken server.
func withErrorReplies(w http.ResponseWriter, request *jsonrpc.Request, send replySender) http.ResponseWriter {
	if request == nil || !request.IsCall() {
		return w
	}
	return &errorReplyWriter{ResponseWriter: w, id: request.ID, send: send}
}

// A replySender answers the POST that w belongs to with a JSON-RPC message.
type replySender func(w http.ResponseWriter, status int, reply []byte)

type errorReplyWriter struct {
	http.ResponseWriter
	id      jsonrpc.ID
	send    replySender
	held400 bool // the status 400 waits until we have seen the text
}

func (w *errorReplyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *errorReplyWriter) WriteHeader(status int) {
	isText := strings.HasPrefix(w.Header().Get("Content-Type"), "text/plain")
	w.held400 = isText && status == http.StatusBadRequest
	if !w.held400 {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *errorReplyWriter) Write(text []byte) (int, error) {
	if !w.held400 {
		return w.ResponseWriter.Write(text)
	}
	w.held400 = false
	id, _ := json.Marshal(w.id.Raw()) // This cannot fail: an id is a string or an integer.
	message := strings.TrimSpace(string(text))
	switch {
	case strings.HasPrefix(message, "JSON RPC not handled"):
		w.send(w.ResponseWriter, http.StatusOK, errorReply(id, jsonrpc.CodeMethodNotFound, "method not found"))
	case strings.HasPrefix(message, "invalid request"):
		w.send(w.ResponseWriter, http.StatusBadRequest, errorReply(id, jsonrpc.CodeInvalidRequest, message))
	default:
		w.ResponseWriter.WriteHeader(http.StatusBadRequest)
		return w.ResponseWriter.Write(text)
	}
	return len(text), nil
}

// maxShownDepth is how many levels of a tool call the SDK gets to see. It needs
// to see an argument only if that is repeated in an Mcp-Param header.
const maxShownDepth = 12

// simplifyArguments shows the SDK a 0 in place of each value that it decodes
// badly, and restoreArguments gives the tool its arguments as they were sent.
//
// To compare the Mcp-Name header with the body, go-sdk v1.9.1 decodes all the
// arguments. It reports a wrong header if a number, such as 1e400, does not fit
// in a float64. And it reads a nested value again for each level around it.
func simplifyArguments(r *http.Request, body []byte, request *jsonrpc.Request) *http.Request {
	if request == nil || r.Header.Get("Mcp-Name") == "" {
		return r
	}
	var changed []byte
	copied := 0 // how much of body is in changed
	inArguments := false
	tokens := quickjson.NewTokenizer(body)
	position := func() int { return len(body) - tokens.Remaining() }
	for tokens.Next() {
		if tokens.IsKey && tokens.Depth == 2 { // a field of params
			inArguments = string(tokens.Value) == `"arguments"`
		}
		opensValue := tokens.Delim == '[' || tokens.Delim == '{'
		isTooDeep := inArguments && opensValue && tokens.Depth == maxShownDepth
		if !isTooDeep && !isHugeNumber(tokens.Value) {
			continue
		}
		changed = append(changed, body[copied:position()-len(tokens.Value)]...)
		changed = append(changed, '0')
		if isTooDeep {
			skipToClosingBracket(tokens)
		}
		copied = position()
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

func isHugeNumber(value quickjson.RawValue) bool {
	if !value.Number() {
		return false
	}
	_, err := strconv.ParseFloat(string(value), 64)
	return err != nil
}

// skipToClosingBracket goes to the end of the array or object that has just begun.
func skipToClosingBracket(tokens *quickjson.Tokenizer) {
	depth := tokens.Depth
	for tokens.Next() {
		if tokens.Depth == depth {
			return
		}
	}
}

type argumentsKey struct{}

func restoreArguments(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		original, wasChanged := ctx.Value(argumentsKey{}).(json.RawMessage)
		call, isToolCall := req.(*mcp.CallToolRequest)
		if !wasChanged || !isToolCall {
			return next(ctx, method, req)
		}
		copied := *call
		copied.Params = new(*call.Params)
		copied.Params.Arguments = original
		// The tool may call another server, whose arguments are its own.
		return next(context.WithValue(ctx, argumentsKey{}, nil), method, &copied)
	}
}
