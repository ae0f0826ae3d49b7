package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// explain returns the cause of an error from the SDK, without the SDK's own
// words around it and without credentials.
func (c *connection) explain(err error) error { return c.opts.Secrets.Error(c.causeOf(err)) }

// ErrNotUTF8 means that a message was in another encoding, such as GBK. Decoding
// it anyway would silently replace its text.
var ErrNotUTF8 = errors.New("the server sent a message that is not UTF-8")

// An EndpointError means that an HTTP+SSE server has named an address for our
// messages, and does not serve that address.
type EndpointError struct {
	Endpoint string // without its query, which holds the session's id
	Err      error
}

func (e *EndpointError) Error() string {
	return fmt.Sprintf("the server's event stream names the endpoint %s, which answers %v", e.Endpoint, e.Err)
}

func (e *EndpointError) Unwrap() error { return e.Err }

// isUnreadable reports whether err is about a message that we refuse to decode.
func isUnreadable(err error) bool {
	return errors.Is(err, limit.ErrExceeded) || errors.Is(err, ErrNotUTF8)
}

// errStreamEnded means that the server closed a call's event stream before the response.
var errStreamEnded = fmt.Errorf("the server stopped before it had answered: %w", io.ErrUnexpectedEOF)

func (c *connection) causeOf(err error) error {
	if strings.HasSuffix(err.Error(), "request terminated without response") { // The SDK exports no value for it.
		return errStreamEnded
	}
	if _, ok := errors.AsType[*decode.HTTPError](err); ok {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			return failed.Err // the refusal, with whatever our transports have added to it
		}
		return err
	}
	if exit, ok := errors.AsType[*ExitError](err); ok {
		return exit
	}
	if silent, ok := errors.AsType[*SilentError](err); ok {
		return silent
	}
	if errors.Is(err, ErrNotUTF8) {
		return ErrNotUTF8
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if errors.Is(err, limit.ErrExceeded) {
			return failed.Err
		}
		return failed
	}
	if !errors.Is(err, mcp.ErrConnectionClosed) {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, exited := errors.AsType[*ExitError](c.readError)
	if exited || isUnreadable(c.readError) {
		return c.readError
	}
	return err
}

// readRefusal reads a reply that has an error status. If its body is a JSON-RPC
// error, errors.As finds that too.
func readRefusal(resp *http.Response, secrets *secret.Set) error {
	refusal := decode.Refusal(resp, secrets)
	var reply struct{ Error *jsonrpc.Error }
	if err := json.Unmarshal(refusal.Body, &reply); err == nil && reply.Error != nil && reply.Error.Code != 0 {
		refusal.Cause = reply.Error
	}
	return refusal
}

// hasStatus reports whether err is the refusal of an HTTP request, with this status.
func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*decode.HTTPError](err)
	return ok && refusal.StatusCode == status
}
