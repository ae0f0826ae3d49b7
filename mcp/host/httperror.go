package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/secret"
)

// An HTTPError is the refusal of an HTTP request, by a server or a model's endpoint.
type HTTPError struct {
	StatusCode int
	Header     http.Header
	Reason     string // what the body says, shortened and without our credentials

	rpcError *jsonrpc.Error // the body, if it is a JSON-RPC error
}

func (e *HTTPError) Error() string {
	if e.Reason == "" {
		return fmt.Sprintf("HTTP %d %s", e.StatusCode, http.StatusText(e.StatusCode))
	}
	return fmt.Sprintf("HTTP %d %s: %.500s", e.StatusCode, http.StatusText(e.StatusCode), e.Reason)
}

// Unwrap returns the JSON-RPC error in the body, if there is one.
func (e *HTTPError) Unwrap() error {
	if e.rpcError == nil {
		return nil
	}
	return e.rpcError
}

// maxErrorBody is how much of a refusal's body is read, in bytes.
const maxErrorBody = 64 << 10

// readHTTPError reads and closes the body of a refusal.
func readHTTPError(resp *http.Response, secrets *secret.Set) *HTTPError {
	defer resp.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // The status is of use even with half a body.

	refusal := &HTTPError{StatusCode: resp.StatusCode, Header: resp.Header}
	reason := secrets.Clean(reasonIn(body))
	refusal.Reason = strings.Join(strings.Fields(reason), " ")
	if refusal.Reason == http.StatusText(resp.StatusCode) {
		refusal.Reason = ""
	}

	var reply struct{ Error *jsonrpc.Error }
	if err := json.Unmarshal(body, &reply); err == nil && reply.Error != nil && reply.Error.Code != 0 {
		refusal.rpcError = cleanRPCError(reply.Error, secrets)
		refusal.rpcError.Message = reason
	}
	return refusal
}

// reasonIn returns the message of a JSON error body, or else the whole body.
func reasonIn(body []byte) string {
	var fields map[string]any
	if err := json.Unmarshal(body, &fields); err != nil {
		return string(body)
	}
	if inner, ok := fields["error"].(map[string]any); ok { // JSON-RPC, and most model providers
		fields = inner
	}
	for _, name := range []string{"message", "error_description", "detail", "error"} {
		text, _ := fields[name].(string)
		if text != "" {
			return text
		}
	}
	return string(body)
}

// hasStatus reports whether err is an [HTTPError] with this status.
func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*HTTPError](err)
	return ok && refusal.StatusCode == status
}
