package host

// A server may quote our credentials when something goes wrong. They are hidden
// here, as each message arrives, so that no caller has to remember to do it.

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/secret"
)

// cleanResponse hides the credentials in an error, and in the result of a tool
// that failed. Any other result stays as it was sent.
func cleanResponse(response *jsonrpc.Response, secrets *secret.Set) {
	if refusal, ok := errors.AsType[*jsonrpc.Error](response.Error); ok {
		response.Error = cleanRPCError(refusal, secrets)
	}
	if isToolError(response.Result) {
		response.Result = json.RawMessage(secrets.Clean(string(response.Result)))
	}
}

func cleanRPCError(refusal *jsonrpc.Error, secrets *secret.Set) *jsonrpc.Error {
	clean := &jsonrpc.Error{Code: refusal.Code, Message: secrets.Clean(refusal.Message)}
	if refusal.Data != nil {
		clean.Data = json.RawMessage(secrets.Clean(string(refusal.Data)))
	}
	return clean
}

func isToolError(result json.RawMessage) bool {
	if !bytes.Contains(result, []byte(`"isError"`)) {
		return false
	}
	var fields struct{ IsError any }    // Some servers send "true", in quotes.
	_ = json.Unmarshal(result, &fields) // The SDK reports a result that is no object.
	return fields.IsError != nil && fields.IsError != false
}
