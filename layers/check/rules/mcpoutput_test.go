package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/mcpserve/revision"
)

const forecastSchema = `{"type":"object","required":["city","unit"],"additionalProperties":false,
	"properties":{
		"city":{"type":"string","description":"a long text"},
		"unit":{"enum":["C","F"]},
		"风/速 %":{"type":"array","items":{"type":"number"}},
		"note":{"anyOf":[{"type":"string"},{"type":"null"}]},
		"days":{"type":"array","items":{"$ref":"#/$defs/Day"}},
		"rain":{"additionalProperties":{"maximum":100}}},
	"$defs":{"Day":{"properties":{"high":{"type":"number"}}}}}`

func judgeResult(result string) []check.Result {
	m := messageCase{revision: revision.Stateless, method: "tools/call", body: response(result)}.message()
	m.OutputSchema = forecastSchema
	return rules.Judge(m)
}

func forecast(fields string) string {
	return `{"resultType":"complete","content":[],"structuredContent":{` + fields + `}}`
}

func TestAResultThatBreaksItsOutputSchemaNamesTheField(t *testing.T) {
	const good = `"city":"Paris","unit":"C",`
	for result, want := range map[string]string{
		forecast(`"city":null,"unit":"C"`):                  `.city null {"type":"string"}`,
		forecast(`"city":"Paris","unit":"K"`):               `.unit "K" {"enum":["C","F"]}`,
		forecast(`"city":"Paris"`):                          ` {"city":"Paris"} {"required":["unit"]}`,
		forecast(``):                                        ` {} {"required":["city","unit"]}`,
		forecast(good + `"note":7`):                         `.note 7 {"anyOf":[{"type":"string"},{"type":"null"}]}`,
		forecast(good + `"days":[{"high":1},{"high":"2"}]`): `.days[1].high "2" {"type":"number"}`,
		forecast(good + `"风/速 %":[1,true]`):                 `["风/速 %"][1] true {"type":"number"}`,
		forecast(good + `"rain":{"am":5,"pm":500}`):         `.rain.pm 500 {"maximum":100}`,
		forecast(good + `"x":1`):                            ` {` + good + `"x":1} {"additionalProperties":false}`,
		`{"resultType":"complete","content":[]}`:            ` {"resultType":"complete","content":[]} JSON ∈ outputSchema`,
	} {
		results := judgeResult(result)
		if len(results) != 1 || results[0].Verdict != check.Fail || results[0].Cause != rules.BreaksSchema {
			t.Fatalf("%s: got %+v", result, results)
		}
		got := fmt.Sprint(results[0].Path, " ", results[0].Got, " ", results[0].Want)
		if got != "result.structuredContent"+want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestOnlyAFinishedSuccessIsHeldToItsOutputSchema(t *testing.T) {
	for _, result := range []string{
		forecast(`"city":"Paris","unit":"C"`),
		`{"resultType":"complete","content":[],"isError":true}`,
		`{"resultType":"input_required","requestState":"a"}`,
		`{"resultType":"task","taskId":"a"}`,
	} {
		if results := judgeResult(result); len(results) > 0 {
			t.Errorf("%s: got %+v", result, results)
		}
	}
}

func TestAnOutputSchemaIsCompiledOnce(t *testing.T) {
	m := messageCase{method: "tools/call", body: response(forecast(``))}.message()
	allocations := func(definitions int) float64 {
		m.OutputSchema = `{"type":"object","$defs":{"a":{"allOf":[` + strings.Repeat(`{},`, definitions) + `{}]}}}`
		return testing.AllocsPerRun(3, func() { rules.Judge(m) })
	}
	if small, big := allocations(1), allocations(1000); big > 2*small {
		t.Errorf("a big schema took %.0f allocations for each result, and a small one %.0f", big, small)
	}
}

func TestAMessageInGBKFails(t *testing.T) {
	for _, c := range []messageCase{
		{body: toolWith("\"description\":\"\xc4\xe3\xba\xc3\",\"inputSchema\":{\"type\":\"object\"}")},
		{body: "\xc4\xe3\xba\xc3"},
		{revision: "1.0", method: "GetTask", body: response("{\"id\":\"\xc4\xe3\xba\xc3\",\"status\":{\"state\":\"TASK_STATE_WORKING\"}}")},
	} {
		results := rules.Judge(c.message())
		if len(results) == 0 {
			t.Fatalf("%q passed", c.body)
		}
		r := results[0]
		if r.Verdict != check.Fail || r.Cause != diagnose.NotUTF8 || !strings.Contains(r.Got, `\xc4\xe3\xba\xc3`) {
			t.Errorf("%q: got %+v", c.body, r)
		}
	}
}

func TestAResultIsRefusedOnlyIfWeAreSure(t *testing.T) {
	for _, c := range []struct {
		schema, value string
		isBroken      bool
	}{
		{`{"pattern":"^\\S+\\s\\S+$"}`, `"张\u3000三"`, false},
		{`{"pattern":"^\\w+$"}`, `"张三"`, false},
		{`{"patternProperties":{"^\\w+$":{}},"additionalProperties":false}`, `{"张":1}`, false},
		{`{"type":"integer"}`, "1" + strings.Repeat("0", 400), false},
		{`{"uniqueItems":true}`, `[1152921504606846976,1152921504606846977]`, false},
		{`{"exclusiveMaximum":9223372036854775808}`, `9223372036854775807`, false},
		{`{"multipleOf":0.01}`, `19.99`, false},

		{`{"pattern":"^\\d+$"}`, `"abc"`, true},
		{`{"type":"number"}`, `"张三"`, true},
		{`{"type":"string"}`, `1152921504606846977`, true},
		{`{"uniqueItems":true}`, `[1,1]`, true},
		{`{"multipleOf":2}`, `3`, true},
	} {
		_, isBroken := rules.BreachOfSchema(`{"a":`+c.value+`}`, `{"type":"object","properties":{"a":`+c.schema+`}}`)
		if isBroken != c.isBroken {
			t.Errorf("%s for %s: isBroken is %v", c.value, c.schema, isBroken)
		}
	}
}
