package rules

// This file recognises the warnings that every server on some SDK gets, so that
// the report can tell the author not to look for the cause in their own code.
// Tests, most of them in cmd/interop, run each SDK and fail once its row is untrue.

import (
	"strings"

	"example.com/protocols/layers/check"
)

// An sdkDefault is a warning, with a piece of the answer by which we know the SDK.
type sdkDefault struct {
	id     string
	spec   string // a piece of the result's Spec, for an id that two protocols share
	answer string
	inLog  bool // the server dies, so the piece is in its stderr
	sdk    string
}

var sdkDefaults = []sdkDefault{
	{id: "mcp.unknown-tool", answer: `"MCP error -32602: Tool ` + noSuchName + ` not found"`, sdk: "TypeScript SDK 1.x"},
	{id: "mcp.unknown-tool", answer: `"Unknown tool: ` + noSuchName + `"`, sdk: "Python SDK"},
	{id: "mcp.unknown-tool", answer: `"Unknown tool: '` + noSuchName + `'"`, sdk: "FastMCP"},
	{id: "mcp.unknown-resource", answer: `"code":0,"message":"Unknown resource: `, sdk: "Python SDK 1.x"},
	{id: "rpc.unknown-method", spec: "MCP", answer: `"message":"Invalid request parameters","data":""`, sdk: "Python SDK 1.x"},
	{id: "rpc.unknown-method", spec: "MCP", answer: "JSON RPC not handled", sdk: "Go SDK"},
	{id: "rpc.bad-json", answer: "invalid character '}' looking for beginning of value", inLog: true, sdk: "Go SDK"},
	{id: "rpc.unknown-method", spec: "A2A", answer: "HTTP 500 Internal Server Error", sdk: "fasta2a"},
	{id: "rpc.bad-json", spec: "A2A", answer: "HTTP 500 Internal Server Error", sdk: "fasta2a"},
	{id: "anp.description", answer: `"type":"Product"`, sdk: "Python SDK"},
}

// sdkBehind returns the SDK that gives this result by default, or "".
func sdkBehind(result check.Result) string {
	if result.Verdict != check.Warning {
		return ""
	}
	for _, known := range sdkDefaults {
		isSameRule := known.id == result.ID && strings.Contains(result.Spec, known.spec)
		text := result.Got
		if known.inLog {
			text = result.Stderr
		}
		if isSameRule && strings.Contains(text, known.answer) {
			return known.sdk
		}
	}
	return ""
}
