package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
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
func (p Provider) MaxTools() int {
	switch p {
	case OpenAI:
		return 128
	case Gemini:
		return 512
	}
	return 0
}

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

// An openAITool is what OpenAI wraps around a declaration.
type openAITool struct {
	Type     string      `json:"type"`
	Function declaration `json:"function"`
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
	for i, name := range legalNames(names, legalToolName) {
		tool := tools[i]
		schema, err := portableSchema(tool.InputSchema)
		if err != nil {
			return nil, fmt.Errorf("the input schema of %q: %w", tool.Name, err)
		}
		out.Names[name] = tool.Name
		declared := declaration{Name: name, Description: tool.Description}
		switch provider {
		case OpenAI:
			addMissingItems(schema)
			declared.OpenAI = schema
			declared.Strict = new(false) // Strict mode would make every argument required.
			out.Tools = append(out.Tools, openAITool{Type: "function", Function: declared})
		case Anthropic:
			declared.Anthropic = schema
			renamed := renameArguments(schema)
			if len(renamed) > 0 {
				out.Arguments[name] = renamed
			}
			out.Tools = append(out.Tools, declared)
		case Gemini:
			declared.Gemini = schema
			out.Tools = append(out.Tools, declared)
		}
	}
	if provider == Gemini && len(tools) > 0 {
		out.Tools = []any{map[string]any{"functionDeclarations": out.Tools}}
	}
	return out, nil
}

// portableSchema returns a copy of an input schema whose root every provider
// accepts: a plain object with properties, and no $schema.
func portableSchema(input any) (map[string]any, error) {
	data, err := json.Marshal(input)
	if err != nil {
		return nil, err
	}
	var schema map[string]any
	if err := decode.JSON(data, &schema); err != nil {
		return nil, err
	}
	if schema == nil {
		schema = map[string]any{}
	}
	delete(schema, "$schema")

	// Providers refuse these keywords at the root. So we offer the arguments of
	// every alternative, and put the rule in the description for the model to read.
	properties := map[string]any{}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf", "not", "enum"} {
		rule, ok := schema[keyword]
		if !ok {
			continue
		}
		alternatives, _ := rule.([]any)
		for _, alternative := range alternatives {
			maps.Copy(properties, propertiesOf(alternative))
		}
		description, _ := schema["description"].(string)
		description += fmt.Sprintf(" The arguments must also satisfy %s: %s", keyword, host.JSONText(rule))
		schema["description"] = strings.TrimSpace(description)
		delete(schema, keyword)
	}
	maps.Copy(properties, propertiesOf(schema))
	schema["type"] = "object"
	schema["properties"] = properties
	return schema, nil
}

func propertiesOf(schema any) map[string]any {
	object, _ := schema.(map[string]any)
	properties, _ := object["properties"].(map[string]any)
	return properties
}

// addMissingItems gives "items": {} to each array in a schema that has no items.
// That means the same, any item, but OpenAI refuses an array without it.
func addMissingItems(schema any) {
	if list, ok := schema.([]any); ok {
		for _, each := range list {
			addMissingItems(each)
		}
	}
	object, ok := schema.(map[string]any)
	if !ok {
		return
	}
	types, _ := object["type"].([]any)
	isArray := object["type"] == "array" || slices.Contains(types, any("array"))
	if isArray && object["items"] == nil {
		object["items"] = map[string]any{}
	}
	for _, keyword := range []string{"items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"} {
		addMissingItems(object[keyword])
	}
	for _, keyword := range []string{"properties", "patternProperties", "$defs", "definitions"} {
		byName, _ := object[keyword].(map[string]any)
		for _, each := range byName {
			addMissingItems(each)
		}
	}
}

// maxName is the longest name that every provider accepts.
const maxName = 64

var illegalCharacter = regexp.MustCompile(`[^A-Za-z0-9_.-]`)

// legalArgumentName makes name match Anthropic's rule, [A-Za-z0-9_.-]{1,64}.
func legalArgumentName(name string) string {
	if name == "" {
		return "_"
	}
	name = illegalCharacter.ReplaceAllString(name, "_")
	return name[:min(len(name), maxName)]
}

// legalToolName makes name match every provider's rule, [A-Za-z_][A-Za-z0-9_-]{0,63}.
func legalToolName(name string) string {
	if strings.IndexAny(name, "0123456789-") == 0 {
		name = "_" + name
	}
	return legalArgumentName(strings.ReplaceAll(name, ".", "_"))
}

// legalNames gives each name a distinct legal form. A name that is legal
// already is kept, wherever it stands in the list.
func legalNames(names []string, makeLegal func(string) string) []string {
	out := make([]string, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		if makeLegal(name) == name && !taken[name] {
			out[i] = name
			taken[name] = true
		}
	}
	clashes := map[string]int{}
	for i, name := range names {
		if out[i] != "" {
			continue
		}
		base := makeLegal(name)
		candidate := base
		for taken[candidate] {
			clashes[base]++
			suffix := "_" + strconv.Itoa(clashes[base]+1)
			candidate = base[:min(len(base), maxName-len(suffix))] + suffix
		}
		out[i] = candidate
		taken[candidate] = true
	}
	return out
}

// renameArguments gives a schema's properties legal names. It returns a map from
// each new name to the old one.
func renameArguments(schema map[string]any) map[string]string {
	properties := propertiesOf(schema)
	required, _ := schema["required"].([]any)
	names := slices.Sorted(maps.Keys(properties))
	oldNames := map[string]string{}
	newNames := map[string]string{}
	for i, name := range legalNames(names, legalArgumentName) {
		old := names[i]
		if name == old {
			continue
		}
		property, ok := properties[old].(map[string]any)
		if ok && property["title"] == nil {
			property["title"] = old // 城市 becomes __, which tells a model nothing.
		}
		properties[name] = properties[old]
		delete(properties, old)
		oldNames[name] = old
		newNames[old] = name
	}
	for i, entry := range required {
		old, _ := entry.(string)
		if name, ok := newNames[old]; ok {
			required[i] = name
		}
	}
	return oldNames
}
