package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

// errNeedsInput ends an ANP call whose tool asks a question. A JSON-RPC call has
// one request and one reply, so there is no way to pass the question on.
var errNeedsInput = errors.New("the tool asks a question, which an ANP call cannot answer; send it as an A2A task")

// Methods offers each tool as an ANP method with the same name and parameters.
func (t *Tools) Methods() []agent.Method {
	var methods []agent.Method
	for _, tool := range t.list {
		methods = append(methods, agent.Method{
			Name:        tool.Name,
			Description: tool.description(),
			Params:      tool.params(),
			Result:      agent.Param{Description: "The tool's text, or its whole MCP result if it has data or files"},
			Handler: func(ctx context.Context, caller string, params json.RawMessage) (any, error) {
				return t.callMethod(ctx, caller, tool, params)
			},
		})
	}
	return methods
}

func (t *Tools) callMethod(ctx context.Context, caller string, tool *tool, params json.RawMessage) (any, error) {
	var named map[string]json.RawMessage
	_ = json.Unmarshal(params, &named) // If they are no object, the server refuses them.
	if err := tool.newForm().checkNames(maps.Keys(named)); err != nil {
		return nil, err
	}
	result, err := t.call(ctx, caller, tool, params, host.Callbacks{
		Elicit: func(context.Context, *mcp.ElicitParams) (*mcp.ElicitResult, error) { return nil, errNeedsInput },
	})
	if err != nil {
		return nil, err
	}
	if result.IsError {
		return nil, &agent.Error{Code: agent.CodeFailed, Message: host.FullText(result)}
	}
	if isOnlyText(result) {
		return host.ResultText(result), nil
	}
	return struct {
		Content           []mcp.Content `json:"content"`
		StructuredContent any           `json:"structuredContent,omitempty"`
	}{Content: result.Content, StructuredContent: result.StructuredContent}, nil
}

// isOnlyText reports whether the result's text says everything that the result does.
func isOnlyText(result *mcp.CallToolResult) bool {
	for _, content := range result.Content {
		if _, ok := content.(*mcp.TextContent); !ok {
			return false
		}
	}
	return host.FullText(result) == host.Text(result.Content...)
}

// params turns the tool's one schema into OpenRPC's list, which has a schema for each parameter.
func (t *tool) params() []agent.Param {
	var params []agent.Param
	for _, field := range t.fields {
		budget := maxNestedSchemas
		schema, _ := json.Marshal(schemaOf(field, nil, &budget)) // Its values were decoded from JSON.
		params = append(params, agent.Param{Name: field.Name, Description: field.Description, Required: field.Required, Schema: schema})
	}
	return params
}

// maxNestedSchemas limits the schema of one parameter, since a few $refs can
// stand for a huge one.
const maxNestedSchemas = 200

// schemaOf describes field with no $ref, which would point nowhere in an OpenRPC
// document. refs holds those that led to field, so that a cycle is seen.
func schemaOf(field arguments.Field, refs []string, budget *int) map[string]any {
	schema := maps.Clone(field.Rules)
	if len(field.Types) == 1 {
		schema["type"] = field.Types[0]
	} else if len(field.Types) > 1 {
		schema["type"] = field.Types
	}
	if field.Description != "" {
		schema["description"] = field.Description
	}
	if field.Enum != nil {
		schema["enum"] = field.Enum
	}
	if field.Default != nil {
		schema["default"] = field.Default
	}

	*budget--
	isCycle := field.Ref != "" && slices.Contains(refs, field.Ref)
	if isCycle || *budget < 0 {
		return schema
	}
	refs = append(refs, field.Ref)
	if items, ok := field.Items(); ok {
		schema["items"] = schemaOf(items, refs, budget)
	}
	properties := map[string]any{}
	var required []string
	for _, property := range field.Fields() {
		properties[property.Name] = schemaOf(property, refs, budget)
		if property.Required {
			required = append(required, property.Name)
		}
	}
	if len(properties) > 0 {
		schema["properties"] = properties
	}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}
