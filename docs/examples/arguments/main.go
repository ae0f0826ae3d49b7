// Arguments is an MCP tool that describes its arguments, and says what it does to the world.
package main

import (
	"context"
	"encoding/json"
	"log"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type input struct {
	Celsius float64 `json:"celsius" jsonschema:"degrees Celsius, such as 21.5"`
	To      string  `json:"to,omitempty"` // omitempty makes it optional.
}

type output struct {
	Degrees float64 `json:"degrees"`
}

func convert(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, output, error) {
	if in.To == "kelvin" {
		return nil, output{Degrees: in.Celsius + 273.15}, nil
	}
	return nil, output{Degrees: in.Celsius*9/5 + 32}, nil
}

func main() {
	schema, err := jsonschema.For[input](nil)
	if err != nil {
		log.Fatal(err)
	}
	// A tag cannot list choices or give a default, so they go into the schema.
	schema.Properties["to"].Enum = []any{"fahrenheit", "kelvin"}
	schema.Properties["to"].Default = json.RawMessage(`"fahrenheit"`)
	tool := &mcp.Tool{Name: "convert", Description: "Convert a temperature from Celsius", InputSchema: schema}
	tool.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}

	server := mcp.NewServer(&mcp.Implementation{Name: "thermometer", Version: "1.0.0"}, nil)
	mcp.AddTool(server, tool, convert)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
