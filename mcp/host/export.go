package host

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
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
	Tools []any             // the "tools" field of a request, ready for package json
	Names map[string]string // from the name that the model will call to the MCP name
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
	out := &Exported{Tools: []any{}, Names: map[string]string{}}
	for i, name := range legalNames(tools) {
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

// legalNames gives each tool a distinct name that every provider accepts.
// A name that is legal already is kept, wherever it stands in the list.
func legalNames(tools []*mcp.Tool) []string {
	names := make([]string, len(tools))
	taken := map[string]bool{}
	for i, tool := range tools {
		if legal(tool.Name) == tool.Name && !taken[tool.Name] {
			names[i], taken[tool.Name] = tool.Name, true
		}
	}
	clashes := map[string]int{}
	for i, tool := range tools {
		if names[i] != "" {
			continue
		}
		base := legal(tool.Name)
		name := base
		for taken[name] {
			clashes[base]++
			suffix := "_" + strconv.Itoa(clashes[base]+1)
			name = base[:min(len(base), maxName-len(suffix))] + suffix
		}
		names[i], taken[name] = name, true
	}
	return names
}

const maxName = 64

// legal makes name match [A-Za-z_][A-Za-z0-9_-]{0,63}.
func legal(name string) string {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
	if name == "" || name[0] <= '9' { // a digit or a hyphen
		name = "_" + name
	}
	return name[:min(len(name), maxName)]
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
