package bridge_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/stack"
)

// Google's ADK sends the conversation so far like this.
const transcript = "For context:" + andPart + "[root] called tool `transfer_to_agent` with parameters: {'agent_name': 'notes'}"

func TestATextPartIsNeverJoinedToAnother(t *testing.T) {
	f := newFixture(t, "")
	for request, want := range map[string]string{
		"note text=hello" + andPart + transcript:    `COMPLETED {"text":"hello"}`,
		transcript + andPart + "note text=hello":    `COMPLETED {"text":"hello"}`,
		"note text=a" + andPart + "note text=b":     "REJECTED 2 calls",
		"note text=a" + andPart + `{"tool":"fail"}`: "REJECTED 2 calls",
		"note text=a" + andPart + "tag=b":           "REJECTED in the same part",
		"note text=a" + andPart + "tag=b c":         "REJECTED in the same part",
		"note text=a" + andPart + "FILE":            "REJECTED file part",
	} {
		f.talk(request, want)
	}
	f.talk("note", "INPUT_REQUIRED text=<string>", "text=hello"+andPart+transcript, `COMPLETED {"text":"hello"}`)
}

func TestARejectionShowsALineThatWorks(t *testing.T) {
	f := newFixture(t, "")
	for request, want := range map[string]string{
		`note text=apple please`:          `{"text":"apple please"}`,
		`note text=it's late tag=x`:       `{"tag":"x","text":"it's late"}`,
		`note text=C:\temp`:               `{"text":"C:\\temp"}`,
		`weather city=New York days=2`:    `{"city":"New York","days":2}`,
		`note text=a filter[id]=7`:        `{"text":"text"}`,
		`pair a=1 b=2 please`:             `{"a":1,"b":1}`,
		`note text=a; tag=x`:              `{"tag":"x","text":"a"}`,
		`note text=cn=a,dc=b`:             `{"text":"cn=a,dc=b"}`,
		`note text=a, tag=x`:              `{"tag":"x","text":"a"}`,
		`note text=你好，tag=x`:              `{"tag":"x","text":"你好"}`,
		`note text="a\nb"`:                `{"text":"text"}`,
		`note Paris tag=x`:                `{"text":"text"}`,
		`weather city=Paris days=many`:    `{"city":"text","days":1}`,
		"note text=hi" + andPart + "FILE": `{"text":"text"}`,
	} {
		status := gjson.Get(f.rpc(stack.Path, "SendMessage", "{"+message("", request)+"}"), "result.task.status")
		_, line, _ := strings.Cut(status.Get("message.parts.0.text").String(), "send: ")
		contains(t, status.Raw, "TASK_STATE_REJECTED")
		f.talk(line, "COMPLETED "+want)
	}
}

func TestTextThatIsNotInDoubtIsRead(t *testing.T) {
	f := newFixture(t, "")
	f.talk("note text=a,b \\\n  tag='x,y=z'", `COMPLETED {"tag":"x,y=z","text":"a,b"}`)
	f.talk(`note text="C:\temp"`, `COMPLETED {"text":"C:\\temp"}`)
}

func TestAMessageThatIsSentAgainRunsNoTool(t *testing.T) {
	f := newFixture(t, "")
	request := "{" + message("", "tally") + "}"
	for range 2 {
		contains(t, f.rpc(stack.Path, "SendMessage", request), "call 1 ")
	}
	f.talk("tally", "COMPLETED call 2 ")
}
