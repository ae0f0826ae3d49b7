package remote_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/limit"
)

// serveRaw returns a streaming agent whose every call is answered by handler.
func serveRaw(t *testing.T, timeout time.Duration, handler http.HandlerFunc) *remote.Agent {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		handler(w, r)
	}))
	t.Cleanup(site.Close)
	card := a2atest.Must(remote.ParseCard([]byte(strings.Replace(modern, "URL", site.URL, 1))))
	return a2atest.Must(remote.New(t.Context(), &http.Client{Timeout: timeout}, card))
}

func sse(results ...string) string {
	var stream strings.Builder
	for _, result := range results {
		stream.WriteString(`data: {"jsonrpc":"2.0","id":"1","result":` + result + "}\n\n")
	}
	return stream.String()
}

func doneTask(fields string) string {
	return `{"task":{"id":"t","status":{"state":"TASK_STATE_COMPLETED"},` + fields + `}}`
}

func withParts(parts string) string { return doneTask(`"artifacts":[{"parts":[` + parts + `]}]`) }

var largeText = strings.Repeat("x", 11<<20)

// oddReplies are streams that the SDK's own client gets wrong, and their answers.
var oddReplies = []struct{ name, reply, want string }{
	{name: "no time zone", reply: sse(strings.Replace(withParts(`{"text":"hi"}`), `"state"`, `"timestamp":"2027-01-02T10:00:00.5","state"`, 1)), want: "hi"},
	{name: "a state's number", reply: sse(strings.Replace(withParts(`{"text":"hi"}`), `"TASK_STATE_COMPLETED"`, "3", 1)), want: "hi"},
	{name: "snake case", reply: sse(working, strings.Replace(chunk, "artifactUpdate", "artifact_update", 1), completed), want: "ha"},
	{name: "an empty part", reply: sse(withParts(`{},{"text":"hi"}`)), want: "hi"},
	{name: "a large number", reply: sse(withParts(`{"data":[1234567890123456789]}`)), want: "[1234567890123456789]"},
	{name: "a large event", reply: sse(withParts(`{"text":"` + largeText + `"}`)), want: largeText},
	{name: "a numeric id", reply: strings.Replace(sse(withParts(`{"text":"hi"}`)), `"1"`, "1", 1), want: "hi"},
	{name: "CR line ends", reply: strings.ReplaceAll(sse(working, chunk, completed), "\n", "\r"), want: "ha"},
	{name: "JSON for a stream", reply: `{"result":` + withParts(`{"text":"hi"}`) + `}`, want: "hi"},
	{name: "a new kind of event", reply: sse(working, `{"heartbeat":{}}`, chunk, completed), want: "ha"},
}

func TestReplies(t *testing.T) {
	const history = `"history":[{"role":"ROLE_AGENT","parts":[{"text":"old"}]},{"role":"ROLE_USER","parts":[{"text":"q"}]},{"role":"ROLE_AGENT","parts":[{"text":"a"}]}]`
	const message = `{"message":{"role":"ROLE_AGENT","parts":[{"text":"m"}]}}`
	const unnamed = `{"artifactUpdate":{"artifact":{"parts":[{"text":"u"}]}}}`
	more := []struct{ name, reply, want string }{
		{name: "only history", reply: sse(doneTask(history)), want: "a"},
		{name: "messages after a task", reply: sse(working, message, message), want: "m\nm"},
		{name: "messages, then the end", reply: sse(working, message, completed), want: "m"},
		{name: "no ids", reply: sse(unnamed, unnamed, `{"statusUpdate":{"status":{"state":"completed"}}}`), want: "u\nu"},
		{name: "the answer after the end", reply: sse(working, completed, chunk, chunk), want: "haha"},
		{name: "bare strings", reply: sse(doneTask(`"artifacts":["a",{"parts":["b"]}]`)), want: "a\nb"},
		{name: "a bare last snapshot", reply: sse(working, chunk, doneTask(`"contextId":"c"`)), want: "ha"},
		{name: "text and data", reply: sse(withParts(`{"text":"a"},{"data":{}},{"text":"b"}`)), want: "a\n{}\nb"},
		{name: "many chunks", reply: sse(working) + strings.Repeat(sse(chunk), 30_000) + sse(completed), want: strings.Repeat("ha", 30_000)},

		{name: "a bad part", reply: sse(withParts(`{"text":"a"},{"text":7}`)), want: "invalid agent response: the field result.task.artifacts[0].parts[1].text is not a string"},
		{name: "an unknown part", reply: sse(withParts(`{"video":"v"}`)), want: `invalid agent response: result.task.artifacts[0].parts[0] has "video", but none of text, url, raw and data`},
		{name: "no state", reply: sse(`{"task":{"id":"t"}}`), want: "invalid agent response: the task's status.state is missing or unknown, so its answer may be incomplete"},
		{name: "an error event", reply: "event: error\ndata: out of credit\n\n", want: "out of credit"},
		{name: "a web page", reply: "<html>", want: `invalid agent response: it is not JSON: "<html>"`},
	}
	for _, test := range append(more, oddReplies...) {
		agent := serveRaw(t, 0, func(w http.ResponseWriter, r *http.Request) {
			if strings.Contains(r.Header.Get("Accept"), "event-stream") {
				fmt.Fprint(w, test.reply)
			}
		})
		got, err := agent.Ask(t.Context(), "hello")
		if err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s: got %.200q, want %.200q", test.name, got, test.want)
		}
	}
}

func TestAnswerThatWasNotStreamedIsFetched(t *testing.T) {
	whole := strings.TrimSuffix(strings.TrimPrefix(withParts(`{"text":"hi"}`), `{"task":`), "}")
	for _, events := range [][]string{{working, completed}, {working}} {
		site := peer(wellKnown, modern, map[string][]string{"SendStreamingMessage": events, "GetTask": {whole}})
		got := ask(t, site.URL)
		if got != "hi" {
			t.Errorf("%s: got %q", events, got)
		}
		site.Close()
	}
}

func TestAnArtifactThatGoesOnAfterAPauseIsWhole(t *testing.T) {
	const lastChunk = `{"artifactUpdate":{"taskId":"t","append":true,"artifact":{"artifactId":"a","parts":[{"text":"end"}]}}}`
	const stored = `{"id":"t","status":{"state":"TASK_STATE_COMPLETED"},"artifacts":[{"artifactId":"a","parts":[{"text":"start, "},{"text":"end"}]}]}`
	agent := serveRaw(t, 0, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.Header.Get("Accept"), "event-stream") {
			fmt.Fprint(w, sse(lastChunk, completed))
		} else {
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":"1","result":`+stored+`}`)
		}
	})
	answer := a2a.NewMessageForTask(a2a.MessageRoleUser, &a2a.Task{ID: "t"}, a2a.NewTextPart("yes"))
	result, err := agent.Send(t.Context(), answer, nil)
	if err != nil || tasks.Text(result) != "start, end" {
		t.Errorf("got %q, %v", tasks.Text(result), err)
	}
}

func TestHTTPErrorsGiveTheReason(t *testing.T) {
	for _, test := range []struct {
		status     int
		body, want string
		kind       error
	}{
		{status: 500, body: "model\nis down", want: "HTTP 500 Internal Server Error: model is down"},
		{status: 400, body: `{"error":{"code":-32602,"message":"no parts"}}`, want: "HTTP 400 Bad Request: no parts", kind: a2a.ErrInvalidParams},
		{status: 404, body: `{"error":{"code":404,"message":"gone","details":[{"reason":"TASK_NOT_FOUND"}]}}`, want: "HTTP 404 Not Found: gone", kind: a2a.ErrTaskNotFound},
		{status: 401, body: `{"detail":"expired"}`, want: "HTTP 401 Unauthorized: expired", kind: a2a.ErrUnauthenticated},
	} {
		agent := serveRaw(t, 0, func(w http.ResponseWriter, _ *http.Request) { http.Error(w, test.body, test.status) })
		_, err := agent.Ask(t.Context(), "hello")
		if err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
		if test.kind != nil && !errors.Is(err, test.kind) {
			t.Errorf("%v is not %v", err, test.kind)
		}
	}
}

// repeat streams first, and then the same text until the client leaves.
func repeat(first, again string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, first)
		for r.Context().Err() == nil {
			fmt.Fprint(w, again)
			w.(http.Flusher).Flush()
			if again == "" {
				<-r.Context().Done()
			}
		}
	}
}

func TestEveryWaitEnds(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"no reply":            func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"no second event":     repeat(sse(working), ""),
		"only keep-alives":    repeat(sse(working), ": ping\n\n"),
		"the same for ever":   repeat("", sse(working)),
		"only unknown events": repeat("", sse(`{}`)),
	} {
		_, err := serveRaw(t, 30*time.Millisecond, handler).Send(t.Context(), a2atest.Say("hello"), nil)
		got := fmt.Sprint(err)
		isExplained := strings.Contains(got, "no reply within 30ms") || strings.Contains(got, "has not changed for 300ms")
		if !isExplained && !errors.Is(err, a2a.ErrInvalidAgentResponse) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDeepReplyIsRefused(t *testing.T) {
	deep := withParts(`{"data":` + strings.Repeat("[", 200) + strings.Repeat("]", 200) + `}`)
	_, err := serveRaw(t, 0, repeat(sse(deep), "")).Send(t.Context(), a2atest.Say("hello"), nil)
	if !errors.Is(err, limit.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}

func TestEndlessChunksAreRefused(t *testing.T) {
	// A list of small objects counts for 50 times its text.
	wide := strings.Replace(chunk, `{"text":"ha"}`, `{"data":[`+strings.Repeat(`{"a":0},`, 10_000)+`0]}`, 1)
	_, err := serveRaw(t, 0, repeat(sse(working), sse(wide))).Send(t.Context(), a2atest.Say("hello"), nil)
	if !errors.Is(err, limit.ErrExceeded) || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestEndlessPagesAreRefused(t *testing.T) {
	for want, step := range map[string]int32{"same nextPageToken": 0, "100 empty pages": 1} {
		var token atomic.Int32
		agent := serveRaw(t, 0, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"result":{"nextPageToken":"%d"}}`, token.Add(step))
		})
		var last error
		for _, err := range agent.Pages(t.Context(), a2a.ListTasksRequest{}) {
			last = err
		}
		if !strings.Contains(fmt.Sprint(last), want) {
			t.Errorf("got %v, want %s", last, want)
		}
	}
}

func TestErrorsLeaveOutCredentials(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	address := strings.Replace(site.URL, "//", "//user:secret@", 1) + "?api_key=secret"
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{t.Context(), canceled} {
		_, err := remote.Find(ctx, nil, address)
		if err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCardKeepsTheSchemesThatCanBeRead(t *testing.T) {
	card := a2atest.Must(remote.ParseCard([]byte(twoFlows + legacy[1:])))
	login, _ := card.SecuritySchemes["login"].(a2a.OAuth2SecurityScheme)
	if _, ok := login.Flows.(a2a.AuthorizationCodeOAuthFlow); !ok {
		t.Errorf("got %+v", card.SecuritySchemes)
	}
}

func TestFilesOfBothVersions(t *testing.T) {
	parts := `{"raw":"-_8","filename":"a"},{"kind":"file","file":{"bytes":"+/8=","name":"a"}},{"file":{"fileWithBytes":"+/8=","name":"a"}}`
	result := a2atest.Must(serveRaw(t, 0, repeat(sse(withParts(parts)), "")).Send(t.Context(), a2atest.Say("hello"), nil))
	if tasks.Text(result) != "[file a]\n[file a]\n[file a]" {
		t.Fatalf("got %s", tasks.Text(result))
	}
	for _, part := range result.(*a2a.Task).Artifacts[0].Parts {
		if string(part.Raw()) != "\xfb\xff" {
			t.Errorf("got %q", part.Raw())
		}
	}
}
