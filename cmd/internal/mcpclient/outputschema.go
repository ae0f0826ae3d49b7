package mcpclient

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/host"
)

// outputSchemas is a [host.ResultChecker] that holds each result to its tool's
// outputSchema, as the Python SDK does. All sessions with one server share
// it, since the bridge lists the tools in only one of them.
type outputSchemas struct {
	byTool sync.Map // the schema as JSON, by the tool's name
}

func (s *outputSchemas) Listed(tools []*mcp.Tool) {
	for _, tool := range tools {
		switch {
		case tool == nil:
		case tool.OutputSchema == nil:
			s.byTool.Delete(tool.Name)
		default:
			s.byTool.Store(tool.Name, host.JSONText(tool.OutputSchema))
		}
	}
}

func (s *outputSchemas) Check(tool string, result json.RawMessage) error {
	schema, ok := s.byTool.Load(tool)
	if !ok {
		return nil
	}
	structured := gjson.GetBytes(result, "structuredContent")
	if !structured.Exists() {
		return errors.New("the tool ran, but its result has no structuredContent, which its outputSchema promises")
	}
	if broken, isBroken := rules.BreachOfSchema(structured.Raw, schema.(string)); isBroken {
		return fmt.Errorf("the tool ran, but its result breaks its outputSchema: %.200s is %.200s, and the schema wants %.200s", broken.Path, broken.Got, broken.Want)
	}
	return nil
}
