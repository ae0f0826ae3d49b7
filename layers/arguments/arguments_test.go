package arguments_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/protocols/layers/arguments"
)

// withField returns a schema whose one property, x, has this schema.
func withField(schema string) json.RawMessage {
	return json.RawMessage(`{"$defs":{"Zip":{"type":"string"},"a/b c":{"type":"string"},"Loop":{"$ref":"#/$defs/Loop"},
		"List":{"anyOf":[{"type":"string"}]}},"properties":{"x":` + schema + `}}`)
}

func TestTheSchemaDecidesTheType(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type":"string"}`:                                      `"94105"`,
		`{"$ref":"#/$defs/Zip"}`:                                 `"94105"`,
		`{"$ref":"#/$defs/a~1b%20c"}`:                            `"94105"`,
		`{"$ref":"#/$defs/List/anyOf/0"}`:                        `"94105"`,
		`{"allOf":[{"$ref":"#/$defs/Zip"}]}`:                     `"94105"`,
		`{"anyOf":[{"$ref":"#/$defs/Zip"},{"type":"null"}]}`:     `"94105"`,
		`{"enum":["94105","10001"]}`:                             `"94105"`,
		`{"const":"94105"}`:                                      `"94105"`,
		`{"type":["string","integer"]}`:                          `94105`,
		`{"$ref":"#/$defs/Loop"}`:                                `94105`,
		`{"$ref":"#/$defs/Missing"}`:                             `94105`,
		`{"$ref":"https://schemas.example/zip.json#/$defs/Zip"}`: `94105`,
		`true`: `94105`,
	} {
		got, _ := json.Marshal(arguments.ForSchema(map[string]string{"x": "94105"}, withField(schema))["x"])
		if string(got) != want {
			t.Errorf("%s: got %s, want %s", schema, got, want)
		}
	}
}

func TestZodPointsToAnotherProperty(t *testing.T) {
	schema := json.RawMessage(`{"properties":{"from_zip":{"type":"string"},"to_zip":{"$ref":"#/properties/from_zip"}}}`)
	got := arguments.ForSchema(map[string]string{"to_zip": "94105"}, schema)
	if got["to_zip"] != "94105" {
		t.Errorf("got %#v", got)
	}
}

func TestFields(t *testing.T) {
	schema := json.RawMessage(`{"$ref":"#/$defs/Args","$defs":{"Args":{"required":["z","b"],"properties":{
		"a":{"anyOf":[{"enum":["x"]},{"type":"string"}]},
		"b":{"oneOf":[{"const":"c","title":"Celsius"},{"const":"f","title":"Fahrenheit"}],"type":"string"},
		"z":{"type":"integer","default":1234567890123456789,"minimum":1}}}}}`)
	var got []string
	for _, field := range arguments.Fields(schema) {
		got = append(got, fmt.Sprint(field.Name, field.Required, field.Types, field.Enum, field.EnumTitles, field.Default, field.Rules))
	}
	want := "ztrue [integer] [] []1234567890123456789map[minimum:1]\n" +
		"btrue [string] [c f] [Celsius Fahrenheit] <nil> map[]\n" +
		"afalse [string] [] [] <nil> map[]"
	if strings.Join(got, "\n") != want {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

func TestWorkGrowsWithTheSchemasSize(t *testing.T) {
	const size = 5000
	properties := map[string]any{}
	for i := range size {
		properties[fmt.Sprint(i)] = map[string]any{"$ref": "#/$defs/Big"}
	}
	schema := map[string]any{"properties": properties, "$defs": map[string]any{"Big": map[string]any{"enum": make([]int, size)}}}
	fields := arguments.Fields(schema)
	choices := 0
	for _, field := range fields {
		choices += len(field.Enum)
	}
	if len(fields) != size || choices > size*size/10 {
		t.Errorf("%d fields with %d choices", len(fields), choices)
	}
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ schema, text, want string }{
		{schema: `{"type":"integer"}`, text: "3.0", want: "3.0"},
		{schema: `{"type":"integer"}`, text: "3.5", want: "the value of x must be of type integer"},
		{schema: `{"type":"number"}`, text: "three", want: "the value of x must be of type number"},
		{schema: `{"type":"array"}`, text: `["a"]`, want: `["a"]`},
		{schema: `{"enum":["1",2]}`, text: "1", want: `"1"`},
		{schema: `{"enum":["c","f"]}`, text: "k", want: "that is not one of the choices"},
		{schema: `{"anyOf":[{"enum":["c"]},{"type":"null"}]}`, text: "null", want: "null"},
		{schema: `{"type":"array","items":{"enum":["a","b"]}}`, text: `["a","z"]`, want: "that is not one of the choices"},
		{schema: `{"type":"integer","minimum":1,"maximum":5}`, text: "6", want: "the value of x must be at most 5"},
		{schema: `{"type":"integer","minimum":1,"maximum":5}`, text: "0", want: "the value of x must be at least 1"},
		{schema: `{"type":"number","exclusiveMinimum":0}`, text: "0", want: "the value of x must be more than 0"},
		{schema: `{"type":"number","exclusiveMaximum":1}`, text: "1", want: "the value of x must be less than 1"},
		{schema: `{"type":"string","maxLength":2}`, text: "北京", want: `"北京"`},
		{schema: `{"type":"string","minLength":3}`, text: "北京", want: "the length of x must be at least 3"},
	} {
		value, err := arguments.Fields(withField(c.schema))[0].Read(c.text)
		got, _ := json.Marshal(value)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestNumbersKeepEveryDigit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := fmt.Sprintf("%d%d.%de%d", random.Uint64()|1, random.Uint64(), random.Uint64(), random.Int32())
		for schema, want := range map[string]string{`{"type":"number"}`: text, `{"$ref":"#/$defs/Zip"}`: `"` + text + `"`} {
			got, _ := json.Marshal(arguments.ForSchema(map[string]string{"x": text}, withField(schema))["x"])
			if string(got) != want {
				t.Fatalf("%s became %s", text, got)
			}
		}
	}
}

func FuzzForSchema(f *testing.F) {
	f.Add(string(withField(`{"$ref":"#"}`)), "1e999999999")
	f.Add(string(withField(`{"type":"array","items":{"enum":[null]},"minimum":"a"}`)), "[null]")
	f.Fuzz(func(t *testing.T, schema, text string) {
		for _, field := range arguments.Fields(json.RawMessage(schema)) {
			if len(field.Enum) != len(field.EnumTitles) {
				t.Error("the choices and their titles differ in number")
			}
			_, _ = field.Read(text)
			field.Fields()
			field.Example()
		}
		if _, err := json.Marshal(arguments.ForSchema(map[string]string{"x": text}, json.RawMessage(schema))); err != nil {
			t.Error(err)
		}
	})
}

func TestResolve(t *testing.T) {
	root := map[string]any{"a/b": "slash", "a b": "space", "100%": "percent", "list": []any{"first"}}
	for ref, want := range map[string]any{
		"#/a~1b": "slash", "#/a%20b": "space", "#/100%": "percent", "#/list/0": "first",
		"#/list/1": nil, "#/list/+0": nil, "#anchor": nil, "other.json#/list": nil,
	} {
		got := arguments.Resolve(root, ref)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", ref, got, want)
		}
	}
}
