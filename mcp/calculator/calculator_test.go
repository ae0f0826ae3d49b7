package calculator_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/number"
)

func Example() {
	ctx := context.Background()
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := calculator.New().Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "example"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	result, err := session.CallTool(ctx, &mcp.CallToolParams{
		Name:      "add",
		Arguments: map[string]any{"a": 123, "b": 456},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
	// Output: 579
}

func connect(t *testing.T) *mcp.ClientSession {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	must(calculator.New().Connect(t.Context(), serverEnd, nil))
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil))
	t.Cleanup(func() { session.Close() })
	return session
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// validate checks a JSON value against a schema as tools/list gave it.
func validate(listed, value any) error {
	var schema jsonschema.Schema
	var plain any
	must(0, json.Unmarshal(must(json.Marshal(listed)), &schema))
	must(0, json.Unmarshal(must(json.Marshal(value)), &plain))
	return must(schema.Resolve(nil)).Validate(plain)
}

func TestResults(t *testing.T) {
	session := connect(t)
	tools := map[string]*mcp.Tool{}
	for _, tool := range must(session.ListTools(t.Context(), nil)).Tools {
		tools[tool.Name] = tool
	}
	for _, c := range []struct{ tool, arguments, text, exact string }{
		{"add", `{"a":123,"b":456}`, "579", "579"},
		{"add", `{"a":0.1,"b":0.2}`, "0.3", "0.3"},
		{"add", `{"a":9007199254740993,"b":0}`, "9007199254740993", "9007199254740993"},
		{"add", `{"a":"2","b":"3"}`, "5", "5"},
		{"subtract", `{"b":5,"a":3}`, "-2", "-2"},
		{"multiply", `{"a":-1,"b":0}`, "0", "0"},
		{"multiply", `{"a":"1/3","b":3}`, "1", "1"},
		{"multiply", `{"a":"1e400","b":1e-400}`, "1", "1"},
		{"divide", `{"a":1,"b":8}`, "0.125", "0.125"},
		{"divide", `{"a":1,"b":3}`, "0.333333333333333 (rounded; exactly 1/3)", "1/3"},
	} {
		arguments := json.RawMessage(c.arguments)
		result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: arguments}))
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError || text != c.text || result.StructuredContent.(map[string]any)["exact"] != c.exact {
			t.Errorf("%s %s = %q, %v; want %q, %s", c.tool, c.arguments, text, result.StructuredContent, c.text, c.exact)
		}
		if err := validate(tools[c.tool].InputSchema, arguments); err != nil {
			t.Errorf("the input schema refuses %s: %v", c.arguments, err)
		}
		if err := validate(tools[c.tool].OutputSchema, result.StructuredContent); err != nil {
			t.Errorf("the output schema refuses %v: %v", result.StructuredContent, err)
		}
	}
}

func TestToolErrors(t *testing.T) {
	session := connect(t)
	for _, c := range []struct{ tool, arguments, want string }{
		{"divide", `{"a":1,"b":0}`, "cannot divide by zero"},
		{"add", `{"a":"two","b":3}`, `argument "a" is "two": not a number`},
		{"add", `{"a":1,"b":null}`, `argument "b" is "null": not a number`},
		{"add", `{"a":1,"b":[2]}`, `argument "b" is "[2]": not a number`},
		{"add", `{"a":1}`, `argument "b" is missing`},
		{"add", `null`, `argument "a" is missing`},
		{"add", `[1,2]`, "must be an object"},
		{"add", `{"a":1,"b":2,"c":3}`, `unknown argument "c"`},
		{"add", `{"a":1e999999,"b":1}`, `argument "a" is "1e999999": out of range`},
		{"add", `{"a":1,"b":"` + strings.Repeat("9", 1<<16) + `"}`, `out of range`},
		{"multiply", `{"a":1e999,"b":10}`, "the result is out of range"},
	} {
		result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: c.tool, Arguments: json.RawMessage(c.arguments)}))
		text := result.Content[0].(*mcp.TextContent).Text
		// Clients hold structured content to the output schema even in an error.
		isHelpful := strings.Contains(text, c.want) && len(text) <= 150
		if !result.IsError || !isHelpful || result.StructuredContent != nil {
			t.Errorf("%s %.40s = %.200q, %v; want a short tool error with %q", c.tool, c.arguments, text, result.StructuredContent, c.want)
		}
	}
}

func TestResourceAndPrompt(t *testing.T) {
	session := connect(t)
	uri := must(session.ListResources(t.Context(), nil)).Resources[0].URI
	guide := must(session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})).Contents[0]
	if guide.MIMEType != "text/markdown" || !strings.Contains(guide.Text, fmt.Sprint(number.MaxDigits, " digits")) {
		t.Errorf("guide = %+v", guide)
	}

	params := &mcp.GetPromptParams{Name: "solve"}
	if _, err := session.GetPrompt(t.Context(), params); err == nil || !strings.Contains(err.Error(), `"problem"`) {
		t.Errorf("with no problem: %v", err)
	}
	params.Arguments = map[string]string{"problem": "12 除以 4"}
	message := must(session.GetPrompt(t.Context(), params)).Messages[0]
	text := message.Content.(*mcp.TextContent).Text
	if !strings.HasSuffix(text, "12 除以 4") {
		t.Errorf("prompt = %q", text)
	}
}
