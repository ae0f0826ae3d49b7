package host

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/secret"
)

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
