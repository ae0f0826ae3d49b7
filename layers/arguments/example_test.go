package arguments_test

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"example.com/protocols/layers/arguments"
)

// The judge is the library that the Go SDK checks a tool's arguments with.
func TestAnExampleFitsTheSchema(t *testing.T) {
	for _, property := range []string{
		`{}`,
		`{"type":"boolean"}`,
		`{"enum":[null,"c"]}`,
		`{"type":"string","minLength":8}`,
		`{"type":"string","maxLength":2}`,
		`{"type":"string","pattern":"^[A-Z]{3}$","examples":["EUR"]}`,
		`{"type":"integer","minimum":18}`,
		`{"type":"integer","exclusiveMinimum":1}`,
		`{"type":"integer","exclusiveMaximum":0}`,
		`{"type":"number","exclusiveMinimum":0,"exclusiveMaximum":1}`,
		`{"type":"array","minItems":2,"items":{"type":"number","exclusiveMinimum":5}}`,
		`{"type":"array","items":{"$ref":"#/$defs/Person"}}`,
		`{"anyOf":[{"$ref":"#/$defs/Person"},{"type":"null"}]}`,
	} {
		text := `{"properties":{"x":` + property + `},"$defs":{"Person":{"type":"object","required":["age","children"],"properties":{
			"age":{"type":"integer"},"children":{"type":"array","items":{"$ref":"#/$defs/Person"}}}}}}`
		var schema jsonschema.Schema
		if err := json.Unmarshal([]byte(text), &schema); err != nil {
			t.Fatal(err)
		}
		judge, err := schema.Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}

		example := arguments.Fields(json.RawMessage(text))[0].Example()
		sent, _ := json.Marshal(arguments.ForSchema(map[string]string{"x": example}, json.RawMessage(text)))
		var received any
		_ = json.Unmarshal(sent, &received)
		if err := judge.Validate(received); err != nil {
			t.Errorf("%s: the example is %s: %v", property, example, err)
		}
	}
}
