package host

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Provider is a maker of models, with a format of its own for tools.
type Provider string

// The providers that [Export] knows.
const (
	OpenAI    Provider = "openai" // Chat Completions
	Anthropic Provider = "anthropic"
	Gemini    Provider = "gemini"
)

// MaxTools is the most tools that the provider takes in one request, or 0 if
// it states no limit.
func (p Provider) MaxTools() int { return map[Provider]int{OpenAI: 128, Gemini: 512}[p] }

// Exported is a server's tools in one provider's format.
type Exported struct {
	Tools []any             `json:"tools"` // that field of a request
	Names map[string]string `json:"names"` // from the name that the model will call to the MCP name
	// Arguments does the same for each renamed argument, under the name that the model will call.
	Arguments map[string]map[string]string `json:"arguments,omitempty"`
}

// A declaration is the part that all providers share. They differ in the name
// of the schema's field, and in what they wrap around it.
type declaration struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	OpenAI      map[string]any `json:"parameters,omitempty"`
	Anthropic   map[string]any `json:"input_schema,omitempty"`
	Gemini      map[string]any `json:"parametersJsonSchema,omitempty"` // "parameters" takes only a subset of JSON Schema
	Strict      *bool          `json:"strict,omitempty"`
}

// Export writes tools in the provider's format.
func Export(provider Provider, tools []*mcp.Tool) (*Exported, error) {
	if !slices.Contains([]Provider{OpenAI, Anthropic, Gemini}, provider) {
		return nil, fmt.Errorf("no provider %q: choose openai, anthropic or gemini", provider)
	}
	out := &Exported{Tools: []any{}, Names: map[string]string{}, Arguments: map[string]map[string]string{}}
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	for i, name := range legalNames(names, legalTool) {
		schema, err := portableSchema(tools[i].InputSchema)
		if err != nil {
			return nil, fmt.Errorf("the input schema of %q: %w", tools[i].Name, err)
		}
		out.Names[name] = tools[i].Name
		d := declaration{Name: name, Description: tools[i].Description}
		var item any = &d
		switch provider {
		case OpenAI:
			d.OpenAI, d.Strict = schema, new(false) // strict mode would make every argument required
			item = struct {
				Type     string      `json:"type"`
				Function declaration `json:"function"`
			}{"function", d}
		case Anthropic:
			d.Anthropic = schema
			if renamed := renameArguments(schema); len(renamed) > 0 {
				out.Arguments[name] = renamed
			}
		case Gemini:
			d.Gemini = schema
		}
		out.Tools = append(out.Tools, item)
	}
	if provider == Gemini && len(tools) > 0 {
		out.Tools = []any{map[string]any{"functionDeclarations": out.Tools}}
	}
	return out, nil
}

// portableSchema returns a copy of an input schema whose root every provider
// accepts: a plain object with properties, and no $schema.
func portableSchema(input any) (map[string]any, error) {
	var schema map[string]any
	data, err := json.Marshal(input)
	if err == nil {
		err = json.Unmarshal(data, &schema)
	}
	if err != nil {
		return nil, err
	}
	if schema == nil {
		schema = map[string]any{}
	}
	delete(schema, "$schema")
	// Alternatives are refused at the root. Offer the arguments of them all, and
	// leave the rule in words for the model and its enforcement to the server.
	properties := map[string]any{}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not", "enum"} {
		rule, ok := schema[keyword]
		if !ok {
			continue
		}
		branches, _ := rule.([]any)
		for _, branch := range branches {
			maps.Copy(properties, propertiesOf(branch))
		}
		text, _ := json.Marshal(rule) // it was decoded from JSON
		description, _ := schema["description"].(string)
		schema["description"] = strings.TrimSpace(fmt.Sprintf("%s The arguments must also satisfy %s: %s", description, keyword, text))
		delete(schema, keyword)
	}
	maps.Copy(properties, propertiesOf(schema))
	schema["type"], schema["properties"] = "object", properties
	return schema, nil
}

func propertiesOf(schema any) map[string]any {
	object, _ := schema.(map[string]any)
	properties, _ := object["properties"].(map[string]any)
	return properties
}
