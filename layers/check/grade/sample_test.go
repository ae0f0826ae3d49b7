package grade

import (
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check/probe"
)

func TestASampleFollowsEveryKindOfRef(t *testing.T) {
	schema := gjson.Parse(`{"required":["a","b","c"],"$defs":{"N":{"type":"integer"}},"definitions":{"B":{"type":"boolean"}},
		"properties":{"a":{"$ref":"#/$defs/N"},"b":{"$ref":"#/definitions/B"},"c":{"$ref":"#/properties/a"}}}`)
	got := probe.Encode(sample{number: 7, root: schema.Value()}.object(schema, 0))
	if got != `{"a":7,"b":true,"c":7}` {
		t.Errorf("got %s", got)
	}
}
