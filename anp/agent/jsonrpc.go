package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/fetch"
)

// A Request is a JSON-RPC 2.0 request or, without an ID, a notification.
type Request struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params,omitempty"`
}

// A Response has a result or an error. The official client takes even
// "error": null as a failure, so the other member is left out.
type Response struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// An Error is a JSON-RPC error.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s (JSON-RPC error %d)", e.Message, e.Code) }

// The error codes of JSON-RPC 2.0.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeMethodNotFound = -32601
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
	CodeFailed         = -32000 // the first code left to servers
)

// A Handler runs a method for caller, a verified DID. params is a JSON object
// that has every required parameter. The caller reads any error: an [*Error]
// as it is, and others as their text with [CodeFailed].
type Handler func(ctx context.Context, caller string, params json.RawMessage) (any, error)

// serveRPC answers with status 200 even when the answer is an error, since the
// official client does not read the body otherwise.
func serveRPC(methods []Method) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the verifier has read and limited it
		req, invalid := parseRequest(body)
		resp := Response{JSONRPC: "2.0", ID: req.ID, Error: invalid}
		if invalid == nil {
			resp.Result, resp.Error = dispatch(r.Context(), methods, req)
			if req.ID == nil {
				w.WriteHeader(http.StatusNoContent)
				return
			}
		}
		writeJSON(w, resp)
	})
}

func parseRequest(body []byte) (Request, *Error) {
	var req Request
	err := json.Unmarshal(body, &req)
	// The decoder has a far higher limit of its own, which it reports as a syntax error.
	tooDeep := fetch.CheckDepth(body)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok && tooDeep == nil {
		return Request{}, &Error{Code: CodeParse, Message: "the body is not JSON: " + err.Error()}
	}
	switch jsontext.Value(req.ID).Kind() {
	case '{', '[', 't', 'f': // an object, an array, true or false
		return Request{}, &Error{Code: CodeInvalidRequest, Message: "the id must be a string or a number"}
	}
	if tooDeep != nil {
		return req, &Error{Code: CodeInvalidRequest, Message: tooDeep.Error()}
	}
	if err != nil || req.JSONRPC != "2.0" || req.Method == "" {
		return req, &Error{Code: CodeInvalidRequest, Message: `send one object with "jsonrpc": "2.0", "id" and "method"`}
	}
	if req.Params == nil || string(req.Params) == "null" {
		req.Params = json.RawMessage(`{}`)
	}
	return req, nil
}

// dispatch runs the method that req names.
func dispatch(ctx context.Context, methods []Method, req Request) (result json.RawMessage, failure *Error) {
	m, err := findMethod(methods, req.Method)
	if err != nil {
		return nil, &Error{Code: CodeMethodNotFound, Message: err.Error()}
	}
	var given map[string]json.RawMessage
	if json.Unmarshal(req.Params, &given) != nil {
		return nil, &Error{Code: CodeInvalidParams, Message: "params must be an object: parameters go by name"}
	}
	for _, p := range m.Params {
		if p.Required && given[p.Name] == nil {
			return nil, &Error{Code: CodeInvalidParams, Message: fmt.Sprintf("%s needs the parameter %q", m.Name, p.Name)}
		}
	}

	defer func() {
		cause := recover()
		if cause != nil {
			slog.ErrorContext(ctx, "method panicked", "method", m.Name, "cause", cause)
			failure = &Error{Code: CodeInternal, Message: "internal error"}
		}
	}()
	value, err := m.Handler(ctx, auth.Caller(ctx), req.Params)
	if err == nil {
		result, err = json.Marshal(value)
	}
	if err != nil {
		return nil, ErrorFor(err)
	}
	return result, nil
}

// ErrorFor returns err as a caller will read it: an [*Error] as it is, and any
// other error as its text with [CodeFailed].
func ErrorFor(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Code: CodeFailed, Message: err.Error()}
}

func findMethod(methods []Method, name string) (*Method, error) {
	var names []string
	for i, m := range methods {
		if m.Name == name {
			return &methods[i], nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("no method %.100q; the agent has %.1000s", name, fmt.Sprintf("%q", names))
}
