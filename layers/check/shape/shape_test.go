package shape

import "testing"

func TestOnlyProtocolBuffersMayUseTheURLAlphabet(t *testing.T) {
	for _, c := range []struct {
		json                string
		isStandard, isProto bool
	}{
		{json: `"+/8="`, isStandard: true, isProto: true},
		{json: `"+/8"`, isStandard: true, isProto: true},
		{json: `"-_8="`, isProto: true},
		{json: `"AAAA AAAA"`},
		{json: `7`},
	} {
		isStandard := len(apply(base64Text, c.json, walk{})) == 0
		isProto := len(apply(protoBytes, c.json, walk{})) == 0
		if isStandard != c.isStandard || isProto != c.isProto {
			t.Errorf("%s: standard %v, Protocol Buffers %v", c.json, isStandard, isProto)
		}
	}
}

func TestAPercentSignInARefMustBeEscaped(t *testing.T) {
	for ref, want := range map[string]bool{"#/$defs/100%25": true, "#/$defs/100%": false} {
		schema := `{"type":"object","$defs":{"100%":{}},"$ref":"` + ref + `"}`
		if IsOutputSchema("", schema) != want {
			t.Errorf("%s: want %v", ref, want)
		}
	}
}
