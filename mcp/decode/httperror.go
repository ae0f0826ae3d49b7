package decode

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"example.com/protocols/mcp/secret"
)

// An HTTPError is the refusal of an HTTP request: a reply with an error status.
type HTTPError struct {
	StatusCode int
	Header     http.Header
	Body       []byte // the start of the body, without our credentials
	Reason     string // what the body says, on one line

	// Cause is the error of MCP or A2A that the refusal stands for, if the client
	// has found one in it. errors.Is and errors.As see it.
	Cause error
}

func (e *HTTPError) Error() string {
	if e.Reason == "" {
		return fmt.Sprintf("HTTP %d %s", e.StatusCode, http.StatusText(e.StatusCode))
	}
	return fmt.Sprintf("HTTP %d %s: %.500s", e.StatusCode, http.StatusText(e.StatusCode), e.Reason)
}

func (e *HTTPError) Unwrap() error { return e.Cause }

// Limits on the body of a refusal, which may claim to be an endless event stream.
const (
	maxErrorBody = 64 << 10 // bytes
	maxErrorWait = 5 * time.Second
)

// Refusal reads and closes the body of a reply that has an error status. A server
// may quote our credentials there, so those in secrets are hidden.
func Refusal(resp *http.Response, secrets *secret.Set) *HTTPError {
	defer resp.Body.Close()
	timer := time.AfterFunc(maxErrorWait, func() { resp.Body.Close() })
	defer timer.Stop()
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // The status is of use even with half a body.
	body = TrimBOM(body)

	reason := strings.Join(strings.Fields(secrets.Clean(Reason(body))), " ")
	if reason == http.StatusText(resp.StatusCode) {
		reason = ""
	}
	return &HTTPError{
		StatusCode: resp.StatusCode,
		Header:     resp.Header,
		Body:       []byte(secrets.Clean(string(body))),
		Reason:     reason,
	}
}

// Reason returns the message of a JSON error body, or else the whole body.
func Reason(body []byte) string {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) == 1 { // Gemini puts its error in a list.
		body = list[0]
	}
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
