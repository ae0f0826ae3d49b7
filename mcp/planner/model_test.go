package planner_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

// tool makes a tool from words such as "add a:number b:number". Every argument is required.
func tool(words string) *mcp.Tool {
	fields := strings.Fields(words)
	properties := map[string]any{}
	var required []string
	for _, argument := range fields[1:] {
		name, kind, _ := strings.Cut(argument, ":")
		properties[name] = map[string]string{"type": kind}
		required = append(required, name)
	}
	return &mcp.Tool{Name: fields[0], InputSchema: map[string]any{"properties": properties, "required": required}}
}

// A chat plays the host, which has only text to give to the stand-in.
type chat struct{ host.Request }

func newChat(tools ...string) *chat {
	c := &chat{}
	for _, words := range tools {
		c.Tools = append(c.Tools, tool(words))
	}
	return c
}

// send adds a message, and checks that the reply's call or text holds want.
func (c *chat) send(t *testing.T, role host.Role, text, want string) {
	t.Helper()
	c.Messages = append(c.Messages, host.Message{Role: role, Text: text})
	reply, err := planner.StandIn{}.Next(t.Context(), c.Request)
	reply.Role = host.RoleModel
	c.Messages = append(c.Messages, reply)
	got := "answer: " + reply.Text + "$"
	if len(reply.Calls) > 0 {
		got = reply.Calls[0].String()
	}
	if err != nil || !strings.Contains(got, want) {
		t.Errorf("after %q: got %s, %v; want %s", text, got, err, want)
	}
}

const twoNumbers = " a:number b:number"

func TestPicksTools(t *testing.T) {
	const refusal = "needs the tools of a calculator"
	for _, c := range []struct {
		tools []string
		want  string
	}{
		{[]string{"calculator_add" + twoNumbers}, `calculator_add {"a":1,"b":2}`},
		{[]string{"mcp__calculator__add" + twoNumbers, "add" + twoNumbers}, "mcp__calculator__add {"},
		{[]string{"cart_add item:integer count:integer", "mcp_calculator_add" + twoNumbers}, "mcp_calculator_add {"},
		{[]string{"user_add a:string b:string", "list_add", "readd" + twoNumbers, "row_add table:string" + twoNumbers}, refusal},
		{[]string{"delete_file path:string", "git_commit message:string", "search query:string", "shell input:string"}, refusal},
		{[]string{"ask_helper message:string", "add" + twoNumbers}, "add {"},
		{[]string{"delete_file path:string", "ask_helper message:string"}, `ask_helper {"message":"1 + 2"}`},
		{[]string{"poet request:string", "math request:string"}, `math {"request":"1 + 2"}`},
		{[]string{"poet request:string", "oracle question:string"}, "cannot choose among poet, oracle"},
	} {
		newChat(c.tools...).send(t, host.RoleUser, "1 + 2", c.want)
	}
}

func TestReadsEachHostsResults(t *testing.T) {
	const third = "0.333333333333333 (rounded; exactly 1/3)"
	const exact = `multiply {"a":"1/3","b":3}`
	for result, want := range map[string]string{
		"0.25":                                   `multiply {"a":0.25,"b":3}`,
		third:                                    exact,
		"0.33\n" + `{"exact":"1/3"}`:             exact,
		`{"exact": "1/3"}`:                       exact,
		`{"type":"text","text":"` + third + `"}`: exact,
		`[{"type":"text","text":"7"}]`:           `{"a":7,`,
		`{"result": 9007199254740993}`:           `{"a":9007199254740993,`,
		`{"content":[{"type":"text","text":"0.33"}],"structuredContent":{"exact":"1/3"},"isError":false}`: exact,
		`{"content":[{"type":"text","text":"7"}],"isError":true}`:                                         "cannot answer: divide: 7",
		`{"error":"rejected"}`: "cannot answer: divide: rejected",
		"Error: 404":           "cannot answer: divide: 404",
		`{"rows":3}`:           "is not a number",
		"":                     "is not a number",
	} {
		c := newChat("divide"+twoNumbers, "multiply"+twoNumbers)
		c.send(t, host.RoleUser, "1/3*3", "divide")
		c.send(t, host.RoleTool, result, want)
	}
}

func TestFollowUps(t *testing.T) {
	c := newChat("divide"+twoNumbers, "multiply"+twoNumbers)
	c.send(t, host.RoleUser, "then times 2", "a number is missing")
	c.send(t, host.RoleUser, "12 /", "12 / _")
	c.send(t, host.RoleUser, "it is 4", `divide {"a":12,"b":4}`)
	c.send(t, host.RoleTool, "3", "answer: 3$")
	c.send(t, host.RoleUser, "再乘以 2", `multiply {"a":3,"b":2}`)
	c.send(t, host.RoleTool, "-6", "answer: -6$")
	c.send(t, host.RoleUser, "And then divide by 7", `divide {"a":-6,"b":7}`)
	c.send(t, host.RoleTool, "-0.857 (rounded; exactly -6/7)", "exactly -6/7")
	c.send(t, host.RoleUser, "then times 7", `divide {"a":-6,"b":7}`)
	c.send(t, host.RoleUser, "12 /", "12 / _")
	c.send(t, host.RoleUser, "8 / 2", `divide {"a":8,"b":2}`)
	c.send(t, host.RoleUser, "tell me a joke", "I know only")
}

func TestRelaysAnAgent(t *testing.T) {
	c := newChat("ask_math message:string")
	c.send(t, host.RoleUser, "12 /", `{"message":"12 /"}`)
	c.send(t, host.RoleTool, "The agent asks: By what?\nTo answer, call this tool again with task_id \"t1\". If only…", "answer: By what?$")
	c.send(t, host.RoleUser, "4", `ask_math {"message":"4","task_id":"t1"}`)
	c.send(t, host.RoleTool, `{"result": "3"}`, "answer: 3$")
	c.send(t, host.RoleUser, "then divide by 0", `ask_math {"message":"3 then divide by 0"}`)
	c.send(t, host.RoleTool, "Error: it failed", "cannot answer: ask_math: it failed")
}

// A Model that read the whole question again at each turn would allocate in proportion to it.
func TestATurnOfALongSumIsCheap(t *testing.T) {
	var model planner.Model
	c := newChat("add" + twoNumbers)
	c.Messages = []host.Message{{Role: host.RoleUser, Text: strings.Repeat("1+", 10_000) + "1"}}
	sum := 1
	turn := func() {
		reply, err := model.Next(t.Context(), c.Request)
		var arguments struct{ A int }
		if err != nil || json.Unmarshal([]byte(reply.Calls[0].Arguments), &arguments) != nil || arguments.A != sum {
			t.Fatalf("got %v, %v", reply, err)
		}
		sum++
		c.Messages = append(c.Messages, reply, host.Message{Role: host.RoleTool, CallID: reply.Calls[0].ID, Text: fmt.Sprint(sum)})
	}
	allocations := testing.AllocsPerRun(1000, turn)
	if allocations > 500 {
		t.Errorf("%v allocations a turn", allocations)
	}
}

func TestReadsPastADKsTranscript(t *testing.T) {
	const transcript = "For context:\n\n[root] said:\n\n579"
	for text, want := range map[string]string{
		"1 + 2\n\n" + transcript:               `add {"a":1,"b":2}`,
		transcript + "\n\n1 + 2":               `add {"a":1,"b":2}`,
		"3 + 4\n\n" + transcript + "\n\n1 + 2": "I cannot answer",
		"Take 15% of\n\n1 + 2":                 "I cannot answer",
	} {
		newChat("add"+twoNumbers).send(t, host.RoleUser, text, want)
	}
}
