package remote_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

func agentAt(t *testing.T, url, binding, version string) *remote.Agent {
	card := strings.NewReplacer("URL", url, "JSONRPC", binding, "1.0", version).Replace(modern)
	return a2atest.Must(remote.New(t.Context(), nil, a2atest.Must(remote.ParseCard([]byte(card)))))
}

// The SDK has a decoder for each binding and version. All must give the same task.
func TestEveryBindingGivesTheSameTask(t *testing.T) {
	long := strings.Repeat("x", 2<<20)
	sent := `{"id":7,"metadata":{"big":1234567890123456789},
		"status":{"state":"TASK_STATE_CANCELLED","timestamp":"2027-01-02 10:00:00","message":{"role":2,"content":["why"]}},
		"artifacts":[{"artifact_id":"a","parts":[{"text":"` + long + `"},{"data":[9007199254740993]},{"file":{"bytes":"","name":"f"}},
			{"data":{"value":1},"metadata":{"data_part_compat":true}},{"file":{"uri":"https://a.example"}}]}]}`
	want := `{"id":"7","artifacts":[{"artifactId":"a","parts":[{"text":"` + long + `"},{"data":[9007199254740993]},{"raw":"","filename":"f"},` +
		`{"data":1},{"url":"https://a.example"}]}],"contextId":"","metadata":{"big":1234567890123456789},` +
		`"status":{"message":{"messageId":"","parts":[{"text":"why"}],"role":"ROLE_AGENT"},"state":"TASK_STATE_CANCELED","timestamp":"2027-01-02T10:00:00.000Z"}}`
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprint(w, sent)
	}))
	defer site.Close()

	for _, binding := range []string{"JSONRPC", "HTTP+JSON"} {
		for _, version := range []string{"1.0", "0.3"} {
			agent := agentAt(t, site.URL, binding, version)
			streamed := a2atest.Must(agent.Send(t.Context(), a2atest.Say("hello"), nil))
			fetched := a2atest.Must(agent.GetTask(t.Context(), &a2a.GetTaskRequest{ID: "7"}))
			for _, task := range []any{streamed, fetched} {
				got := string(a2atest.Must(json.Marshal(task)))
				if got != want {
					t.Errorf("%s %s: got %s", binding, version, strings.ReplaceAll(got, long, "…"))
				}
			}
		}
	}
}

func TestALargeEventOfSmallPartsIsRead(t *testing.T) {
	text := strings.Repeat("x", 512<<10)
	parts := strings.Repeat(`{"text":"`+text+`"},`, 22) + "null"
	got, err := serveRaw(t, 0, repeat(sse(withParts(parts)), "")).Ask(t.Context(), "hello")
	if got != strings.Repeat(text, 22) {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestLargeMetadataIsRead(t *testing.T) {
	reply := sse(doneTask(`"artifacts":["a"],"metadata":{"log":"` + largeText + `","id":9007199254740993}`))
	metadata := a2atest.Must(serveRaw(t, 0, repeat(reply, "")).Send(t.Context(), a2atest.Say("hello"), nil)).Meta()
	if len(metadata) != 2 || metadata["log"] != largeText || metadata["id"] != json.Number("9007199254740993") {
		t.Errorf("got %.200s", fmt.Sprint(metadata))
	}
}

func TestListedTasksKeepTheirNumbers(t *testing.T) {
	agent := serveRaw(t, 0, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"result":{"total_size":"1","tasks":[{"status":{"state":3},"artifacts":[{"parts":[{"data":9007199254740993}]}]}]}}`)
	})
	page := a2atest.Must(agent.ListTasks(t.Context(), &a2a.ListTasksRequest{}))
	if page.TotalSize != 1 || tasks.Text(page.Tasks[0]) != "9007199254740993" {
		t.Errorf("got %d tasks, and %s", page.TotalSize, tasks.Text(page.Tasks[0]))
	}
}

func TestACallFollowsARedirect(t *testing.T) {
	agent := serveRaw(t, 0, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/moved" {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
			return
		}
		fmt.Fprint(w, sse(working, chunk, completed))
	})
	if got, err := agent.Ask(t.Context(), "hello"); got != "ha" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAFailedCallLeavesOutCredentials(t *testing.T) {
	const key = "sk-0a1b2c3d4e5f6a7b"
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, `{"error":{"message":"wrong key","data":"`+r.URL.Query().Get("api_key")+`"}}`, http.StatusBadRequest)
	}))
	defer site.Close()
	agent := agentAt(t, site.URL+"?api_key="+key, "JSONRPC", "1.0")
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{t.Context(), canceled} {
		_, err := agent.GetTask(ctx, &a2a.GetTaskRequest{ID: "t"})
		if err == nil || strings.Contains(err.Error(), key) {
			t.Errorf("got %v", err)
		}
	}
}

func TestLegacyPartsAsThePythonSDKSendsThem(t *testing.T) {
	for _, c := range []struct{ binding, sent, want string }{
		{binding: "JSONRPC", sent: `{"data":{"value":null},"metadata":{"data_part_compat":true}}`, want: `{"data":null}`},
		{binding: "JSONRPC", sent: `{"data":{"data":{"a":1}}}`, want: `{"data":{"data":{"a":1}}}`},
		{binding: "JSONRPC", sent: `{"text":"a","mediaType":"text/csv"}`, want: `{"text":"a","mediaType":"text/csv"}`},
		{binding: "HTTP+JSON", sent: `{"data":{"data":{"a":1}}}`, want: `{"data":{"a":1}}`},
		{binding: "HTTP+JSON", sent: `{"data":{"data":{"value":[1]}},"metadata":{"data_part_compat":true}}`, want: `{"data":[1]}`},
	} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"id":"t","artifacts":[{"parts":[`+c.sent+`]}]}`)
		}))
		task := a2atest.Must(agentAt(t, site.URL, c.binding, "0.3").GetTask(t.Context(), &a2a.GetTaskRequest{ID: "t"}))
		site.Close()
		got := string(a2atest.Must(json.Marshal(task.Artifacts[0].Parts[0])))
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
