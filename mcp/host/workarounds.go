package host

// This file makes up for what go-sdk v1.9.1 gets wrong, or refuses although the
// official Python or JavaScript client accepts it. No upstream issue is known
// for any of these. workarounds_test.go has a test for each, which fails once
// the SDK no longer needs it.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/mcpserve/revision"
)

// emptyCursor stands for the cursor "". On 2026-07-28 that is a cursor like any
// other, but the SDK takes it for the end of the list and cannot send it.
const emptyCursor = "protocols-host: the empty cursor"

// withEmptyCursor puts the real cursor back into the JSON of a request.
func withEmptyCursor(request []byte) []byte {
	placeholder := []byte(`"cursor":"` + emptyCursor + `"`)
	if !bytes.Contains(request, placeholder) {
		return request
	}
	return bytes.Replace(request, placeholder, []byte(`"cursor":""`), 1)
}

// decodePage decodes a page of a list again, from its raw JSON. It keeps an
// empty cursor, and the digits that the SDK rounds off the numbers in a schema.
func decodePage(method string, raw json.RawMessage, revisionInUse string) (mcp.Result, error) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(raw, &fields) // It has been decoded once already.
	if string(fields["nextCursor"]) == `""` && revisionInUse >= revision.Stateless {
		fields["nextCursor"] = json.RawMessage(JSONText(emptyCursor))
		raw = json.RawMessage(JSONText(fields))
	}
	page := emptyResult(method)
	if err := decode.JSON(raw, page); err != nil {
		return decodeLeniently(method, raw, err)
	}
	if tools, ok := page.(*mcp.ListToolsResult); ok {
		tools.TTLMs = 0 // The SDK would keep the page for that long, even if a call changes the tools.
	}
	return page, nil
}

// isList reports whether a method returns a page of a list.
func isList(method string) bool {
	return strings.HasSuffix(method, "/list") && emptyResult(method) != nil
}

// acceptFirstRevision is middleware for a server that answers initialize with
// 2024-10-07. The JavaScript client accepts that revision. The SDK does not know
// it, so we show it the next one, 2024-11-05.
func (c *connection) acceptFirstRevision(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		sent, ok := result.(*mcp.InitializeResult)
		if err != nil || !ok || sent.ProtocolVersion != "2024-10-07" {
			return result, err
		}
		c.firstRevisionResult = sent
		shown := *sent
		shown.ProtocolVersion = revision.November2024
		return &shown, nil
	}
}

// numericID returns 7 for the id "7". Our ids are numbers, and some servers send
// them back as strings. The SDK would drop that reply and wait for ever.
func numericID(id jsonrpc.ID) jsonrpc.ID {
	text, _ := id.Raw().(string)
	if text == "" {
		return id
	}
	number, err := strconv.Atoi(text)
	if err != nil {
		return id
	}
	numeric, _ := jsonrpc.MakeID(float64(number)) // A whole number is always a valid id.
	return numeric
}

// withRequestID gives a response the id of the HTTP request that it answers, if
// that is valid. There is no doubt which request that is, and some servers send null
// or a fixed id. The SDK would lose the response, and with it the server's reason.
func withRequestID(message []byte, requestID jsonrpc.ID) []byte {
	id := fmt.Sprint(requestID.Raw())
	if !requestID.IsValid() || bytes.Contains(message, []byte(`"id":`+id+`,`)) {
		return message
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal(message, &fields)
	isResponse := err == nil && (fields["result"] != nil || fields["error"] != nil)
	if !isResponse || string(fields["id"]) == id {
		return message
	}
	fields["id"] = json.RawMessage(id)
	return []byte(JSONText(fields))
}

// decodeLeniently is the second try at a result that the SDK failed on with
// sdkErr. It accepts 12.0 for a whole number, "true" for true, and base64
// without its padding. If the result is still wrong, the error names the field.
func decodeLeniently(method string, raw json.RawMessage, sdkErr error) (mcp.Result, error) {
	result := emptyResult(method)
	var fields map[string]any
	err := decode.JSON(raw, &fields)
	if result == nil || err != nil || fields["resultType"] == "input_required" {
		return nil, sdkErr
	}
	normalize(fields)
	data, err := json.Marshal(fields)
	if err == nil {
		err = decode.JSON(data, result)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("the server's result for %s is wrong: the field %s must not be a JSON %s", method, wrong.Field, wrong.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("the server's result for %s is wrong: %w", method, err)
	}
	return result, nil
}

func emptyResult(method string) mcp.Result {
	switch method {
	case "server/discover":
		return &mcp.DiscoverResult{}
	case "initialize":
		return &mcp.InitializeResult{}
	case "tools/list":
		return &mcp.ListToolsResult{}
	case "tools/call":
		return &mcp.CallToolResult{}
	case "resources/list":
		return &mcp.ListResourcesResult{}
	case "resources/templates/list":
		return &mcp.ListResourceTemplatesResult{}
	case "resources/read":
		return &mcp.ReadResourceResult{}
	case "prompts/list":
		return &mcp.ListPromptsResult{}
	case "prompts/get":
		return &mcp.GetPromptResult{}
	}
	return nil
}

// normalize rewrites the protocol's own fields in the form that the SDK wants.
func normalize(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			normalize(item)
		}
	case map[string]any:
		for name, field := range value {
			value[name] = normalizeField(name, field)
		}
	}
}

func normalizeField(name string, value any) any {
	switch name {
	case "inputSchema", "outputSchema", "structuredContent", "_meta":
		// These hold the server's own data, which must stay as it is.
	case "size", "ttlMs":
		number, err := strconv.ParseFloat(fmt.Sprint(value), 64)
		if err == nil {
			return math.Floor(number)
		}
	case "isError", "required", "listChanged", "subscribe",
		"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint":
		flag, err := strconv.ParseBool(fmt.Sprint(value))
		if err == nil {
			return flag
		}
	case "data", "blob":
		text, isText := value.(string)
		data, err := decode.Base64(text)
		if isText && err == nil {
			return data // It is encoded again, in the standard form.
		}
	default:
		normalize(value)
	}
	return value
}
