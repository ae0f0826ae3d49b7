package model_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/model"
)

func export(t *testing.T, provider model.Provider, schema string) string {
	t.Helper()
	exported, err := model.Export(provider, []*mcp.Tool{{Name: "f", InputSchema: json.RawMessage(schema)}})
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(exported.Tools)
	return string(text)
}

func TestExportShapes(t *testing.T) {
	const kept = `"additionalProperties":false,"properties":{"city":{"type":"string"},"days":{"type":["null","integer"]}},"required":["city"],"type":"object"}`
	for provider, want := range map[model.Provider]string{
		model.OpenAI:    `[{"type":"function","function":{"name":"f","parameters":{` + kept + `,"strict":false}}]`,
		model.Anthropic: `[{"name":"f","input_schema":{` + kept + `}]`,
		model.Gemini:    `[{"functionDeclarations":[{"name":"f","parametersJsonSchema":{` + kept + `}]}]`,
	} {
		got := export(t, provider, `{"$schema":"http://json-schema.org/draft-07/schema#",`+kept)
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", provider, got, want)
		}
	}
}

func TestExportMendsTheRoot(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"object"}`: `{"properties":{},"type":"object"}`,
		`null`:              `{"properties":{},"type":"object"}`,
		`{"oneOf":[{"properties":{"id":{}}}],"properties":{"x":{}}}`: `{"description":"The arguments must also satisfy oneOf: [{\"properties\":{\"id\":{}}}]","properties":{"id":{},"x":{}},"type":"object"}`,
	} {
		got := export(t, model.Anthropic, schema)
		if got != `[{"name":"f","input_schema":`+want+`}]` {
			t.Errorf("%s became %s", schema, got)
		}
	}
}

func TestExportNamesAreLegalAndMapBack(t *testing.T) {
	long := strings.Repeat("x", 64)
	var tools []*mcp.Tool
	for _, name := range []string{"calc.add", "calc_add", "calc/add", "calc_add_2", "3d", "-x", "加", "减", long + "a", long + "b", long} {
		tools = append(tools, &mcp.Tool{Name: name})
	}
	exported, err := model.Export(model.OpenAI, tools)
	if err != nil || len(exported.Names) != len(tools) {
		t.Fatalf("got %v, %v", exported, err)
	}
	legal := regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]{0,63}$`)
	for name, original := range exported.Names {
		if !legal.MatchString(name) || legal.MatchString(original) && name != original {
			t.Errorf("%q became %q", original, name)
		}
	}
}

func TestExportRenamesArgumentsForAnthropic(t *testing.T) {
	schema := json.RawMessage(`{"properties":{"$top":{},"_top":{},"a.b":{},"城市":true},"required":["$top","a.b"]}`)
	exported, err := model.Export(model.Anthropic, []*mcp.Tool{{Name: "f", InputSchema: schema}})
	const want = `{"tools":[{"name":"f","input_schema":{"properties":{"__":true,"_top":{},"_top_2":{"title":"$top"},"a.b":{}},` +
		`"required":["_top_2","a.b"],"type":"object"}}],"names":{"f":"f"},"arguments":{"f":{"__":"城市","_top_2":"$top"}}}`
	got, _ := json.Marshal(exported)
	if string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestExportGivesOpenAIItemsForEveryArray(t *testing.T) {
	got := export(t, model.OpenAI, `{"$defs":{"d":{"type":"array"}},"properties":{
		"a":{"type":"array","items":{"type":"array"}},
		"b":{"anyOf":[{"type":["array","null"]}]},
		"c":{"type":"object","default":{"type":"array"}}}}`)
	wantIn(t, got, `"d":{"items":{},"type":"array"}`)
	wantIn(t, got, `"a":{"items":{"items":{},"type":"array"},"type":"array"}`)
	wantIn(t, got, `"anyOf":[{"items":{},"type":["array","null"]}]`)
	wantIn(t, got, `"default":{"type":"array"}`) // A value is not a schema.
}
