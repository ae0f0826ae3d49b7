package bridge_test

// These tests call the bridge as agent frameworks and their models do.

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
	"example.com/protocols/layers/wire"
)

// events sends a message, and returns the results in the stream that comes back.
func (f *fixture) events(content string) []gjson.Result {
	stream := f.rpc(stack.Path, "SendStreamingMessage", "{"+message("", content)+"}")
	var results []gjson.Result
	for event := range strings.SplitSeq(strings.TrimSpace(stream), "\n\n") {
		results = append(results, gjson.Get(wire.EventData(event+"\n\n"), "result"))
	}
	return results
}

// Google's AgentTool keeps only the text of the last event that has content.
func TestTheLastContentSaysTheWholeResult(t *testing.T) {
	const (
		five  = `{"type":"text","text":"5"}`
		image = `{"type":"image","mimeType":"image/png","data":"UE5H"}`
		file  = `{"type":"resource","resource":{"uri":"file:///a.csv","mimeType":"text/csv","blob":"YSxi"}}`
	)
	f := newFixture(t, "")
	for result, want := range map[string]string{
		`"content":[` + five + `]`:                                   "5",
		`"content":[` + five + `],"structuredContent":{"result":5}`:  "5",
		`"content":[` + five + `],"structuredContent":{"a":1,"b":2}`: "5\n" + `{"a":1,"b":2}`,
		`"content":[],"structuredContent":{"a":1}`:                   `{"a":1}`,
		`"content":[` + five + `,` + image + `]`:                     "5\n[image/png, 3 bytes]",
		`"content":[` + file + `]`:                                   "a,b",
	} {
		var got string
		for _, event := range f.events(`{"tool":"return","arguments":{` + result + `}}`) {
			for _, path := range []string{"artifactUpdate.artifact.parts.0", "statusUpdate.status.message.parts.0"} {
				if event.Get(path).Exists() {
					got = event.Get(path + ".text").Str
				}
			}
		}
		if got != want {
			t.Errorf("%s: the last text is %q, want %q", result, got, want)
		}
	}
}

func TestJSONMayComeAsText(t *testing.T) {
	f := newFixture(t, "")
	const call = ` {"tool": "weather", "arguments": {"city": "a=b", "days": 9007199254740993}}`
	f.talk(call, `COMPLETED {"city":"a=b","days":9007199254740993}`)
	f.talk(call+andPart+transcript, `COMPLETED "a=b"`)
	f.talk(call+andPart+"tally", "REJECTED 2 calls")
	f.talk(call+" please", "REJECTED not valid JSON")
	f.talk(` {"tool": "wether"}`, "REJECTED the tools are")
	f.talk(` {"tool":"note","arguments":{"text":`+strings.Repeat("[", 200)+strings.Repeat("]", 200)+"}}", "REJECTED too deeply")
	f.talk(` {"tool": "note"}`, "INPUT_REQUIRED text=<string>", ` {"text": "hi"}`, `COMPLETED {"text":"hi"}`)
	f.talk("book", "INPUT_REQUIRED How many?", ` {"seats": "two"}`, "INPUT_REQUIRED integer", ` {"seats": 2}`+andPart+transcript, "COMPLETED accept 2")
}

func TestTheCardSaysHowToCall(t *testing.T) {
	f := newFixtureWith(t, "", bridge.Options{Only: []string{"weather", "note", "pair", "tally", "zip"}})
	card := gjson.Parse(f.do(http.MethodGet, "/.well-known/agent-card.json", ""))
	contains(t, card.Get("description").Str, "Give days in full.")
	contains(t, card.Get(`skills.#(id=="weather").description`).Str, "- days=<integer>\n", "- zip=<string> (optional)", `{"type":"array"}`)

	examples := card.Get("skills.#.examples|@flatten").Array()
	if len(examples) != 8 { // "zip" has none, because no value that we make up fits its pattern.
		t.Errorf("the examples are %v", examples)
	}
	for _, example := range examples {
		f.talk(" "+example.Str, "COMPLETED")
	}
}

func TestTheBaseURLSpeaksA2A(t *testing.T) {
	unsigned := newFixture(t, "")
	for _, f := range []*fixture{unsigned, unsigned.signed()} {
		task := gjson.Get(f.rpc("", "SendMessage", "{"+message("", "tally")+"}"), "result.task")
		contains(t, task.Raw, "TASK_STATE_COMPLETED")
		contains(t, f.do(http.MethodGet, "/tasks/"+task.Get("id").Str, ""), "TASK_STATE_COMPLETED")
		contains(t, f.do(http.MethodPost, "/message:send", "{"+message("", "tally")+"}"), "TASK_STATE_COMPLETED")
	}
}

func TestALinkPausesTheTaskAtAuthRequired(t *testing.T) {
	for _, revision := range []string{"2026-07-28", olderRevision} {
		f := newFixture(t, revision)
		f.talk("login", "AUTH_REQUIRED https://login.example/1", "done?", "AUTH_REQUIRED not an answer", "accept", "COMPLETED accept")
		f.talk("login", "AUTH_REQUIRED Log in", "decline", "COMPLETED decline")

		// The stream ends with the question, and the task can be canceled.
		events := f.events("login")
		last := events[len(events)-1].Get("statusUpdate")
		contains(t, last.Raw, "TASK_STATE_AUTH_REQUIRED")
		f.cancel(last.Get("taskId").Str)
	}

	f := newFixture(t, "")
	request := "{" + message("", "login") + "}"
	for _, method := range []string{"SendMessage", "SendMessage", "SendStreamingMessage"} { // The last two are repeats.
		contains(t, f.rpc(stack.Path, method, request), "TASK_STATE_AUTH_REQUIRED")
	}
}

// Google's ADK refuses a card whose URLs have another origin than the card itself.
func TestTheCardNamesTheHostThatWasCalled(t *testing.T) {
	f := newFixture(t, "")
	for _, name := range []string{"localhost", "127.0.0.1"} {
		f.url = strings.Replace(f.url, "localhost", name, 1)
		contains(t, f.do(http.MethodGet, "/.well-known/agent-card.json", ""), `"url":"`+f.url+stack.Path+`"`)
		f.talk("tally", "COMPLETED")
	}
}

func TestALinkMayComeAsAnError(t *testing.T) {
	f := newFixture(t, "2025-11-25")
	f.talk("locked", "AUTH_REQUIRED https://login.example/2", "decline", "FAILED was not run")
	f.talk("locked", "AUTH_REQUIRED https://login.example/2", "accept", "COMPLETED unlocked")
}
