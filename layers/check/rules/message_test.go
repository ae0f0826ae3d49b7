package rules_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

func response(result string) string { return `{"jsonrpc":"2.0","id":1,"result":` + result + `}` }

// toolWith is a list of one tool, with these fields beside its name.
func toolWith(fields string) string {
	return response(`{"resultType":"complete","ttlMs":0,"cacheScope":"private","tools":[{"name":"a",` + fields + `}]}`)
}

func toolWithProperty(schema string) string {
	return toolWith(`"inputSchema":{"type":"object","properties":{"city":` + schema + `}}`)
}

const city = "result.tools[0].inputSchema.properties.city"

// A messageCase is MCP 2025-11-25 and tools/list unless it says otherwise.
type messageCase struct {
	revision, method, body string
	want                   string // "ID VERDICT PATH" of each result
}

var messageCases = []messageCase{
	{body: toolWithProperty(`{"type":["string","null"]}`)},
	{body: toolWith(`"description":null,"inputSchema":{"type":"object"}`), want: "mcp.lists fail result.tools[0].description"},
	{body: toolWith(`"inputSchema":{"type":"object","properties":null}`), want: "mcp.tool-schema fail result.tools[0].inputSchema.properties"},
	{body: toolWithProperty(`{"pattern":"("}`), want: "mcp.tool-schema warning " + city + ".pattern"},
	{body: toolWithProperty(`{"pattern":"^(?!a)(b)\\1$"}`)},
	{body: toolWithProperty(`{"title":"\udcaf"}`), want: "rpc.encoding warning "},
	{body: toolWithProperty(`{"title":"\ud83d\ude00 \\udcaf \ud55c"}`)},
	{body: toolWith(`"inputSchema":{"type":"object"},"outputSchema":{"type":"object","$schema":"http://json-schema.org/draft-04/schema#"}`),
		want: "mcp.tool-schema warning result.tools[0].outputSchema.$schema"},
	{body: `{"jsonrpc":"2.0","id":1,"result":{"tools":[]},"time":1}`, want: "rpc.envelope warning time"},
	{body: toolWithProperty(`"string"`), want: "mcp.tool-schema fail " + city},
	{body: toolWithProperty(`{"required":true}`), want: "mcp.tool-schema fail " + city + ".required"},
	{body: toolWithProperty(`{"$ref":"#/$defs/City"}`), want: "mcp.tool-schema fail " + city + ".$ref"},
	{body: toolWithProperty(`{"$ref":"https://a.example/city"}`), want: "mcp.tool-schema warning " + city + ".$ref"},
	{body: toolWithProperty(`{"$ref":"#/properties/city/anyOf/0","anyOf":[{}]}`)},
	{body: toolWithProperty(`{"items":[{}]}`), want: "mcp.tool-schema fail " + city + ".items"},
	{body: toolWithProperty(`{"items":[{}]}`), revision: "2025-06-18"},
	{body: toolWithProperty(`true`), want: "mcp.tool-schema fail " + city},
	{body: toolWithProperty(`true`), revision: revision.Stateless},
	{body: toolWithProperty(`{"type":"string","x-mcp-header":"City"}`), revision: revision.Stateless},
	{body: toolWithProperty(`{"type":"string","x-mcp-header":"a b"}`), revision: revision.Stateless, want: "mcp.tool-schema fail " + city + ".x-mcp-header"},
	{body: toolWithProperty(`{"type":"number","x-mcp-header":"City"}`), revision: revision.Stateless, want: "mcp.tool-schema fail " + city + ".type"},
	{body: toolWithProperty(`{"items":{"x-mcp-header":"City"}}`), revision: revision.Stateless, want: "mcp.tool-schema fail " + city + ".items.x-mcp-header"},
	{body: toolWith(`"inputSchema":{"type":"object"},"outputSchema":{"type":"array"}`), want: "mcp.tool-schema fail result.tools[0].outputSchema.type"},
	{body: toolWith(`"inputSchema":{"type":"object"},"outputSchema":{"type":"array"}`), revision: revision.Stateless},
	{body: toolWith(`"inputSchema":{"type":"object"},"title":null`), revision: "2024-11-05", want: "mcp.lists warning result.tools[0].title"},

	{method: "tools/call", body: response(`{"content":[{"type":"image","mimeType":"image/png"}]}`), want: "mcp.call fail result.content[0].data"},
	{method: "tools/call", body: response(`{"content":[{"type":"image","data":"aGk="}]}`), want: "mcp.call fail result.content[0].mimeType"},
	{method: "tools/call", body: response(`{"content":[{"type":"image","mimeType":"image/png","data":"data:image/png;base64,aGk="}]}`), want: "mcp.call fail result.content[0].data"},
	{method: "tools/call", body: response(`{"content":[{"type":"audio","mimeType":"a/b","data":""}]}`), revision: "2024-11-05", want: "mcp.call fail result.content[0].type"},
	{method: "tools/call", body: response(`{"content":[{"type":"text","text":"Error: division by zero"}]}`), want: "mcp.is-error warning "},
	{method: "tools/call", body: response(`{"content":[{"type":"text","text":"错误：除数不能为零"}]}`), want: "mcp.is-error warning "},
	{method: "tools/call", body: response(`{"content":[{"type":"text","text":"❌ 出错了：没有这个城市"}]}`), want: "mcp.is-error warning "},
	{method: "tools/call", body: response(`{"content":[{"type":"text","text":"拼写错误：0 处"}]}`)},
	{method: "tools/call", body: response(`{"content":[{"type":"text","text":"Error rates are down"}]}`)},
	{method: "tools/call", body: response(`{"resultType":"input_required","requestState":"a"}`), revision: revision.Stateless},
	{method: "resources/read", body: response(`{"contents":[{"uri":"notes.txt","text":""}]}`), want: "mcp.read fail result.contents[0].uri"},

	{body: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`},
	{body: `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, revision: revision.Stateless, want: "mcp.message fail params"},
	{body: `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":1,"progress":"half"}}`, want: "mcp.message fail params.progress"},
	{body: `{"jsonrpc":"2.0","result":{"tools":[]}}`, want: "rpc.id fail id"},
	{body: `[` + response(`{}`) + `]`, revision: "2025-03-26"},
	{body: `[` + response(`{}`) + `]`, want: "rpc.envelope fail "},
	{body: "Server started", want: "mcp.stdout fail "},
	{body: `{"level":"info","id":7}`, want: "mcp.stdout fail "},
	{body: `{"level":"warn","error":"timeout"}`, want: "mcp.stdout fail "},
	{body: strings.Repeat("[", 1000), want: "rpc.envelope could-not-check "},

	{revision: "1.0", method: "GetTask", body: response(`{"id":"a","contextId":null,"status":{"state":"TASK_STATE_WORKING"}}`)},
	{revision: "1.0", method: "GetTask", body: response(`{"id":"a","context_id":"b","status":{"state":"TASK_STATE_WORKING"}}`), want: "a2a.message fail result.contextId"},
	{revision: "1.0", method: "GetTask", body: response(`{"id":"a","status":{"state":"TASK_STATE_WORKING","timestamp":"2027-01-02T10:30:00+08:00"}}`), want: "a2a.message fail result.status.timestamp"},
	{revision: "1.0", method: "DeleteTaskPushNotificationConfig", body: response(`null`)},
	{revision: "1.0", method: "DeleteTaskPushNotificationConfig", body: `{"jsonrpc":"2.0","id":1}`, want: "rpc.envelope fail "},
	{revision: "0.3", method: "message/send", body: response(`{"kind":"task"}`), want: "a2a.send fail result.id"},
}

func (c messageCase) message() rules.Message {
	m := rules.Message{Protocol: wire.MCP, Revision: c.revision, Method: c.method, Body: []byte(c.body), Stdout: true}
	if m.Revision == "" {
		m.Revision = revision.Handshake
	}
	if m.Method == "" {
		m.Method = "tools/list"
	}
	if strings.Contains(m.Revision, ".") {
		m.Protocol = wire.A2A
		m.Stdout = false
	}
	return m
}

func TestJudge(t *testing.T) {
	for _, c := range messageCases {
		var got []string
		for _, r := range rules.Judge(c.message()) {
			got = append(got, fmt.Sprint(r.ID, " ", r.Verdict, " ", r.Path))
			if !strings.HasPrefix(r.Link, "https://") {
				t.Errorf("%s has no link to its spec", r.ID)
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s %.200s:\n got %q\nwant %q", c.revision, c.body, got, c.want)
		}
	}
}

func TestOneMistakeInManyToolsIsOneFinding(t *testing.T) {
	var tools []string
	for i := range 100 {
		tools = append(tools, fmt.Sprintf(`{"name":"t%d","description":null,"inputSchema":{"type":"object"}}`, i))
	}
	tools = append(tools, `{"name":"last","title":7,"inputSchema":{"type":"object"}}`)
	results := rules.Judge(messageCase{body: response(`{"tools":[` + strings.Join(tools, ",") + `]}`)}.message())
	if len(results) != 1 || fmt.Sprint(results[0].Also) != "[{result.tools[100].title string}]" {
		t.Errorf("got %+v", results)
	}
}

func TestOneMistakeInManyToolsDoesNotHideAnother(t *testing.T) {
	tools := strings.Repeat(`{"name":"a","description":null,"inputSchema":{"type":"object"}},`, 1000)
	results := rules.Judge(messageCase{body: response(`{"tools":[` + tools + `{"inputSchema":{"type":"object"}}]}`)}.message())
	if fmt.Sprint(results[0].Also) != "[{result.tools[1000].name string}]" {
		t.Errorf("got %+v", results[0].Also)
	}
}

func TestMillionsOfWrongItemsAreNotAllVisited(t *testing.T) {
	allocations := func(items int) float64 {
		m := messageCase{body: response(`{"tools":[` + strings.Repeat(`{},`, items) + `{}]}`)}.message()
		return testing.AllocsPerRun(1, func() {
			results := rules.Judge(m)
			if results[0].Verdict != check.Fail {
				t.Errorf("got %+v", results)
			}
		})
	}
	few := allocations(100_000)
	many := allocations(1_000_000)
	if many > 2*few {
		t.Errorf("ten times the items took %.0f allocations in place of %.0f", many, few)
	}
}

// Both specs allow fields that they do not name, so adding some changes no verdict.
// The top of a message is left alone, since one more field there gets a warning.
func TestUnknownFieldsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		c := messageCases[random.IntN(len(messageCases))]
		before := rules.Judge(c.message())
		pieces := strings.SplitAfter(c.body, "{")
		i := random.IntN(len(pieces))
		if i == 0 || i == len(pieces)-1 || strings.HasPrefix(pieces[i+1], "}") {
			continue
		}
		pieces[i] += fmt.Sprintf(`"x%d":{},`, random.Int())
		c.body = strings.Join(pieces, "")
		after := rules.Judge(c.message())
		if len(after) != len(before) || len(after) > 0 && after[0].Path != before[0].Path {
			t.Fatalf("%s: got %+v, before %+v", c.body, after, before)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, c := range messageCases {
		f.Add(c.revision, c.method, c.body)
	}
	f.Fuzz(func(t *testing.T, revision, method, body string) {
		for _, r := range rules.Judge(messageCase{revision: revision, method: method, body: body}.message()) {
			if r.Verdict == check.Pass || r.Want == "" && r.Cause == "" {
				t.Errorf("a finding that says nothing: %+v", r)
			}
		}
	})
}
