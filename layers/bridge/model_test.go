package bridge_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/tidwall/gjson"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
	"example.com/protocols/mcp/host"
)

// A wordModel calls the tool that each word of the question names. It answers with
// all the results in the conversation.
type wordModel struct{}

func (wordModel) Next(_ context.Context, request host.Request) (host.Message, error) {
	var reply host.Message
	last := request.Messages[len(request.Messages)-1]
	if last.Text == "panic" {
		panic("a fault in the model")
	}
	if last.Role == host.RoleUser {
		for name := range strings.FieldsSeq(last.Text) {
			reply.Calls = append(reply.Calls, host.Call{Name: name, Arguments: "{}"})
		}
		return reply, nil
	}
	for _, message := range request.Messages {
		if message.Role == host.RoleTool {
			reply.Text += "[" + message.Text + "]"
		}
	}
	return reply, nil
}

// newBridges returns a bridge with a model and one without, which share their tasks.
func newBridges(t *testing.T, revision string) (withModel, without *fixture) {
	f := &fixture{t: t, client: http.DefaultClient, started: make(chan struct{}, 1), stopped: make(chan struct{}, 1)}
	tools, err := bridge.Open(t.Context(), func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{InProcess: f.newServer(nil)}, &host.Options{Elicitation: true, Revision: revision})
	}, bridge.Options{SeparateCallers: true})
	if err != nil {
		t.Fatal(err)
	}
	stored, _ := store.Open(":memory:")
	join := func(work stack.Work) (*stack.Agent, *fixture) {
		id, mux := newSite(t)
		work.Close = tools.Close
		callers := &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}
		joined, err := stack.Join(id, work, stack.Options{Callers: callers, AllowUnsigned: true, Store: stored})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = joined.Close(t.Context()) })
		mux.Handle("/", joined)
		served := *f
		served.url = id.Origin()
		return joined, &served
	}
	var joined *stack.Agent
	joined, withModel = join(stack.Work{
		Executor: tools.Assistant(assistant.Options{Model: wordModel{}, Tasks: stored}),
		Card:     tools.AssistantCard(),
		Methods:  []agent.Method{bridge.AskMethod(func() a2asrv.RequestHandler { return joined.Tasks.Calls() })},
	})
	_, without = join(stack.Work{Executor: tools.Executor(), Card: tools.Card()})
	return withModel, without
}

func TestAModelsToolAsksTheCaller(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		f, _ := newBridges(t, revision)
		f.talk(
			"book tally", "INPUT_REQUIRED and tally {}?",
			"yes", "INPUT_REQUIRED How many?",
			"seats=2"+andPart+transcript+andPart+"no, stop", "INPUT_REQUIRED by itself",
			"seats=2", "COMPLETED [accept 2][call 1 of this session]",
		)
		f.talk("book tally", "INPUT_REQUIRED May I", "yes", "INPUT_REQUIRED How many?", "cancel", "CANCELED ")
		f.talk("tally", "INPUT_REQUIRED May I", "yes", "COMPLETED [call 2 of this session]")
	}
}

func TestAPanicEndsOnlyItsTask(t *testing.T) {
	f, _ := newBridges(t, "")
	f.talk("panic", "FAILED the work has stopped")
	f.talk("tally", "INPUT_REQUIRED May I run")
}

func TestWithoutItsModelATaskDoesNotRun(t *testing.T) {
	withModel, without := newBridges(t, "")
	id := withModel.talk("tally", "INPUT_REQUIRED May I run")
	reply := without.rpc(stack.Path, "SendMessage", "{"+message(id, "no")+"}")
	if !strings.Contains(reply, "was started with a model") {
		t.Errorf("got %s", reply)
	}

	id = without.talk("note", "INPUT_REQUIRED needs more arguments")
	reply = withModel.rpc(stack.Path, "SendMessage", "{"+message(id, "yes")+"}")
	if !strings.Contains(reply, "was not waiting for an approval") {
		t.Errorf("got %s", reply)
	}
}

func TestAskOverANP(t *testing.T) {
	f, _ := newBridges(t, "2025-11-25")
	alice, bob := f.signed(), f.signed()
	path := strings.TrimPrefix(gjson.Get(f.do(http.MethodGet, "/openrpc.json", ""), "servers.0.url").String(), f.url)
	waitingTask := func(caller *fixture, question string) string {
		reply := caller.rpc(path, "ask", `{"context":"c","question":"`+question+`"}`)
		_, rest, _ := strings.Cut(reply, "task=")
		id, _, _ := strings.Cut(rest, " ")
		return `{"question":"yes","task":"` + id + `"}`
	}
	want := func(reply, text string) {
		t.Helper()
		if !strings.Contains(reply, text) {
			t.Errorf("want %s, got %s", text, reply)
		}
	}
	approval := waitingTask(alice, "tally")
	want(bob.rpc(path, "ask", approval), "not found")
	want(alice.rpc(path, "ask", strings.Replace(approval, "/", "/other", 1)), "answers an earlier question")
	want(alice.rpc(path, "ask", approval), `"answer":"[call 1 of this session]","context":"c"`)
	want(bob.rpc(path, "ask", waitingTask(bob, "tally")), `"answer":"[call 1 of this session]"`)
	want(alice.rpc(path, "ask", waitingTask(alice, "tally")), `"answer":"[call 1 of this session][call 2 of this session]"`)
	want(alice.rpc(path, "ask", `{"question":"tally","contxt":"c"}`), "-32602")

	// A caller who hangs up stops the tool.
	ctx, hangUp := context.WithCancel(t.Context())
	go func() {
		<-f.started
		hangUp()
	}()
	body := `{"jsonrpc":"2.0","id":1,"method":"ask","params":` + waitingTask(alice, "wait") + `}`
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, f.url+path, strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json")
	resp, err := alice.client.Do(req)
	if err == nil {
		resp.Body.Close()
		t.Fatalf("got %s", resp.Status)
	}
	<-f.stopped
}

func TestASlowTaskIsNotSilent(t *testing.T) {
	f := newFixtureWith(t, "", bridge.Options{MaxSilence: time.Millisecond})
	agent, err := remote.Find(t.Context(), nil, f.url)
	if err != nil {
		t.Fatal(err)
	}
	working := 0
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("wait"))
	_, err = agent.Send(t.Context(), message, func(event a2a.Event) {
		if tasks.State(event) != a2a.TaskStateWorking {
			return
		}
		working++
		if working == 3 {
			<-f.started
			f.cancel(string(event.TaskInfo().TaskID))
		}
	})
	if err != nil || working < 3 {
		t.Errorf("%d events, and %v", working, err)
	}
}
