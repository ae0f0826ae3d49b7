package tap

// This file decides which errors are failures, and finds their reasons.

import (
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

// isOlderServer reports whether a refusal of server/discover means "use initialize".
// Older servers refuse it with many codes, so this looks for the errors that say
// something else. rpcError may be missing, and status is 0 on stdio.
func isOlderServer(status int, rpcError gjson.Result) bool {
	if status == http.StatusUnauthorized || status == http.StatusForbidden ||
		status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
		return false
	}
	switch rpcError.Get("code").Int() {
	case jsonrpc.CodeInternalError, probe.HeaderMismatch, probe.MissingCapability:
		return false
	case probe.UnsupportedRevision:
		supported := rpcError.Get("data.supported").Array()
		isStateless := func(named gjson.Result) bool { return named.Str >= revision.Stateless }
		return len(supported) > 0 && !slices.ContainsFunc(supported, isStateless)
	}
	return rpcError.Exists() || status == http.StatusBadRequest
}

// reasonOf returns the words with which a JSON-RPC response says why it failed.
func reasonOf(response gjson.Result) string {
	if rpcError := response.Get("error"); rpcError.IsObject() {
		parts := []string{rpcError.Get("code").Raw, rpcError.Get("message").Str, rpcError.Get("data").String()}
		return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	}
	if response.Get("result.isError").Bool() {
		return response.Get(`result.content.#(type=="text").text`).Str
	}
	path, _ := wire.Failure(response)
	return response.Get(path).String()
}
