package assistant_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

type modelFunc func(context.Context, host.Request) (host.Message, error)

func (f modelFunc) Next(ctx context.Context, request host.Request) (host.Message, error) {
	return f(ctx, request)
}

// obey makes the calls on the lines of the question, "TOOL ARGUMENTS", and answers with
// their results. TASK stands for the last task_id that it was told. To "recall", it
// answers with all that it has been sent.
var obey = modelFunc(func(_ context.Context, request host.Request) (host.Message, error) {
	said := host.LastQuestion(request.Messages)
	textOf := func(messages []host.Message) string {
		var texts []string
		for _, message := range messages {
			texts = append(texts, message.Text)
		}
		return strings.Join(texts, "|")
	}
	if said[0].Text == "recall" {
		return host.Message{Text: textOf(request.Messages)}, nil
	}
	if len(said) > 1 {
		return host.Message{Text: textOf(said[2:])}, nil
	}
	taskID := regexp.MustCompile(`task_id "[^"]*"`).FindString(textOf(request.Messages))
	var reply host.Message
	for line := range strings.Lines(strings.ReplaceAll(said[0].Text, "TASK", strings.TrimPrefix(taskID, "task_id "))) {
		name, arguments, _ := strings.Cut(strings.TrimSpace(line), " ")
		reply.Calls = append(reply.Calls, host.Call{Name: name, Arguments: arguments})
	}
	return reply, nil
})

// A shop is an MCP server with a tool that reads, one that pays and one that hangs.
type shop struct {
	*host.Session
	paid             atomic.Int32
	started, stopped chan struct{}
}

func newShop(t *testing.T) *shop {
	s := &shop{started: make(chan struct{}, 1), stopped: make(chan struct{}, 1)}
	server := mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	add := func(name string, isReadOnly bool, run func(context.Context) string) {
		tool := &mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`), Annotations: &mcp.ToolAnnotations{ReadOnlyHint: isReadOnly}}
		server.AddTool(tool, func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: run(ctx)}}}, nil
		})
	}
	add("price", true, func(context.Context) string { return "7 yuan" })
	add("pay", false, func(context.Context) string { return fmt.Sprint("payment ", s.paid.Add(1)) })
	add("hang", true, func(ctx context.Context) string { s.hang(ctx); return "" })
	s.Session = a2atest.Must(host.Connect(t.Context(), host.Server{InProcess: server}, nil))
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *shop) hang(ctx context.Context) {
	s.started <- struct{}{}
	<-ctx.Done()
	s.stopped <- struct{}{}
}

func serve(t *testing.T, opts assistant.Options, auth *a2aserve.Auth) *a2atest.Site {
	if opts.Tasks == nil {
		opts.Tasks = a2atest.Must(store.Open(":memory:"))
	}
	if opts.Model == nil {
		opts.Model = obey
	}
	card := mathagent.Card()
	card.Name = opts.Name
	return a2atest.Serve(t, assistant.New(opts), card, &a2aserve.Options{Store: opts.Tasks.(a2aserve.Store), Auth: auth})
}

func peerAt(url *string) *assistant.Peer {
	return &assistant.Peer{ID: "peer", Find: func(ctx context.Context) (*remote.Agent, error) { return remote.Find(ctx, nil, *url) }}
}

// say sends text to a paused task or, if the task has ended, to its context.
func say(t *testing.T, site *a2atest.Site, earlier *a2a.Task, text, want string) *a2a.Task {
	t.Helper()
	message := a2atest.Say(text)
	if earlier != nil {
		message.ContextID = earlier.ContextID
		if tasks.Paused(earlier.Status.State) {
			message.TaskID = earlier.ID
		}
	}
	task := site.Run(t.Context(), message)
	if got := a2atest.Outcome(task); !strings.HasPrefix(got, want) {
		t.Fatalf("%s: got %q, want %q", text, got, want)
	}
	return task
}

func TestCallsAppearAsStatusUpdates(t *testing.T) {
	site := serve(t, assistant.Options{Toolsets: []host.Toolset{newShop(t)}}, nil)
	var texts []string
	a2atest.Must(site.Send(t.Context(), a2atest.Say("price {}\nsteal {}"), func(event a2a.Event) { texts = append(texts, tasks.Text(event)) }))
	const want = "||the model asks for price {}\nthe model asks for steal {}|price → 7 yuan|steal failed: there is no such tool|7 yuan|there is no such tool|"
	if got := strings.Join(texts, "|"); got != want {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAClearAnswerApproves(t *testing.T) {
	shop := newShop(t)
	site := serve(t, assistant.Options{Toolsets: []host.Toolset{shop}}, nil)
	task := say(t, site, nil, "price {}\npay {\"n\": 1}\npay {\"n\": 2}", "input-required May I run pay {\"n\":1}\n      and pay {\"n\":2}?")
	for _, unclear := range []string{"yes, but not today", "maybe", "pay {}"} {
		say(t, site, task, unclear, "input-required that is not a clear answer")
	}
	answer := func(texts ...string) *a2a.Task {
		message := a2a.NewMessageForTask(a2a.MessageRoleUser, task)
		for _, text := range texts {
			message.Parts = append(message.Parts, a2a.NewTextPart(text))
		}
		return site.Run(t.Context(), message)
	}
	answer("yes", "no, wait")
	answer("yes", "For context:", "[root] said: Are you sure?", "no") // as Google's ADK sends two turns
	if shop.paid.Load() != 0 {
		t.Fatal("it paid without consent")
	}
	if got := a2atest.Outcome(answer("“同意”", "For context:", "[root] said: no")); got != "completed 7 yuan|payment 1|payment 2" {
		t.Errorf("got %q", got)
	}
	say(t, site, say(t, site, nil, "pay {}", "input-required"), "No.", "completed "+host.ErrDeclined.Error())

	trusting := serve(t, assistant.Options{Toolsets: []host.Toolset{shop}, ApproveAll: true}, nil)
	say(t, trusting, nil, "pay {}", "completed payment 3")
}

var keepPaying = modelFunc(func(context.Context, host.Request) (host.Message, error) {
	return host.Message{Calls: []host.Call{{Name: "pay", Arguments: "{}"}}}, nil
})

func TestAnApprovalCountsOnce(t *testing.T) {
	shop := newShop(t)
	site := serve(t, assistant.Options{Model: keepPaying, Toolsets: []host.Toolset{shop}, MaxTurns: 3}, nil)
	task := say(t, site, nil, "go", "input-required")
	yes := a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart("yes"))
	site.Run(t.Context(), yes)
	site.Run(t.Context(), yes) // a retry

	late := a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart("yes"))
	late.Metadata = map[string]any{tasks.InReplyToKey: task.Status.Message.ID}
	if _, err := site.Send(t.Context(), late, nil); !errors.Is(err, a2a.ErrUnsupportedOperation) || shop.paid.Load() != 1 {
		t.Fatalf("%d payments, and %v", shop.paid.Load(), err)
	}
	// The call of the last turn is not made, and the failure says what was done.
	say(t, site, task, "yes", "failed the model did not reach an answer in 3 turns\nCalls that had succeeded by then: 2.")
}

func TestAnApprovalGoesToTheAgentThatWasMeant(t *testing.T) {
	staging, live := newShop(t), newShop(t)
	urlOf := func(shop *shop) string {
		return serve(t, assistant.Options{Name: "shop", Toolsets: []host.Toolset{shop}, ApproveAll: true}, nil).URL
	}
	stored := a2atest.Must(store.Open(":memory:"))
	start := func(stagingURL, liveURL string) *a2atest.Site {
		first, second := peerAt(&stagingURL), peerAt(&liveURL)
		second.ID = "live"
		return serve(t, assistant.Options{Toolsets: []host.Toolset{first, second}, Tasks: stored}, nil)
	}
	const down = "no URL"
	task := say(t, start(urlOf(staging), down), nil, `ask_shop {"message":"pay {}"}`, "input-required")
	say(t, start(down, urlOf(live)), task, "yes", "completed the agent could not be reached")

	task = say(t, start(down, urlOf(live)), nil, `ask_agent {"message":"pay {}"}`, "input-required")
	say(t, start(urlOf(staging), down), task, "yes", "completed payment 1")
	if live.paid.Load() != 0 {
		t.Error("the wrong agent has paid")
	}
}

func TestCancelingEndsAPeersPausedTask(t *testing.T) {
	peer := serve(t, assistant.Options{Name: "商店", Toolsets: []host.Toolset{newShop(t)}}, nil)
	askAgain := modelFunc(func(context.Context, host.Request) (host.Message, error) {
		return host.Message{Calls: []host.Call{{Name: "ask_商店", Arguments: `{"message":"pay {}"}`}}}, nil
	})
	site := serve(t, assistant.Options{Model: askAgain, Toolsets: []host.Toolset{peerAt(&peer.URL)}}, nil)
	task := say(t, site, say(t, site, nil, "go", "input-required"), "yes", "input-required")

	waiting := a2atest.Must(peer.ListTasks(t.Context(), &a2a.ListTasksRequest{})).Tasks[0]
	var last a2a.TaskState
	for event := range peer.SubscribeToTask(t.Context(), &a2a.SubscribeToTaskRequest{ID: waiting.ID}) {
		last = tasks.State(event)
		if tasks.Paused(last) {
			say(t, site, task, "cancel", "canceled")
		}
	}
	if last != a2a.TaskStateCanceled {
		t.Errorf("the peer's task is %s", last)
	}
}

func TestLargeTasksDoNotEraseTheMemory(t *testing.T) {
	large := strings.Repeat("x", 3<<20)
	talkative := modelFunc(func(_ context.Context, request host.Request) (host.Message, error) {
		if request.Messages[len(request.Messages)-1].Text == "talk" {
			return host.Message{Text: large}, nil
		}
		return host.Message{Text: request.Messages[0].Text}, nil
	})
	site := serve(t, assistant.Options{Model: talkative}, nil)
	task := say(t, site, nil, "I am Ann", "completed")
	for range 4 {
		say(t, site, task, "talk", "completed")
	}
	say(t, site, task, "Who am I?", "completed I am Ann")
}

func TestTheMemorySurvivesARestart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tasks.db")
	shop := newShop(t)
	start := func(t *testing.T) *a2atest.Site {
		stored := a2atest.Must(store.Open(file))
		t.Cleanup(func() { stored.Close() })
		return serve(t, assistant.Options{Toolsets: []host.Toolset{shop}, Tasks: stored}, nil)
	}
	var task *a2a.Task
	t.Run("before", func(t *testing.T) {
		site := start(t)
		say(t, site, nil, "elsewhere {}", "completed")
		task = say(t, site, nil, "price {}", "completed 7 yuan")
		task = say(t, site, task, "pay {}", "input-required")
	})
	site := start(t)
	task = say(t, site, task, "yes", "completed payment 1")
	task = say(t, site, say(t, site, task, "pay {}", "input-required"), "cancel", "canceled")
	say(t, site, task, "recall", "completed price {}||7 yuan|7 yuan|pay {}||payment 1|payment 1|pay {}||this call was not made")
}

func TestEachCallerHasTheirOwnMemory(t *testing.T) {
	tokens := a2atest.Must(httpserve.ParseTokens("alice=token-of-alice-0123456789,bob=token-of-bob-0123456789"))
	site := serve(t, assistant.Options{}, a2aserve.Bearer(tokens))
	as := func(name string) *a2atest.Site {
		client := &http.Client{Transport: httpserve.TransportFunc(func(req *http.Request) (*http.Response, error) {
			req = req.Clone(req.Context())
			req.Header.Set("Authorization", "Bearer token-of-"+name+"-0123456789")
			return http.DefaultTransport.RoundTrip(req)
		})}
		return &a2atest.Site{Agent: a2atest.Must(remote.Find(t.Context(), client, site.URL))}
	}
	task := say(t, as("alice"), nil, "private {}", "completed")
	say(t, as("bob"), task, "recall", "completed recall")
	say(t, as("alice"), task, "recall", "completed private {}")
}

func TestCancelingStopsAllTheWork(t *testing.T) {
	shop := newShop(t)
	thinking := modelFunc(func(ctx context.Context, _ host.Request) (host.Message, error) {
		shop.hang(ctx)
		return host.Message{}, ctx.Err()
	})
	withTool := serve(t, assistant.Options{Name: "shop", Toolsets: []host.Toolset{shop}}, nil)
	for question, site := range map[string]*a2atest.Site{
		"the model":                      serve(t, assistant.Options{Model: thinking}, nil),
		"hang {}":                        withTool,
		`ask_shop {"message":"hang {}"}`: serve(t, assistant.Options{Toolsets: []host.Toolset{peerAt(&withTool.URL)}, ApproveAll: true}, nil),
	} {
		task := site.Start(t.Context(), question, nil)
		<-shop.started
		task = a2atest.Must(site.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: task.ID}))
		<-shop.stopped
		if task.Status.State != a2a.TaskStateCanceled {
			t.Errorf("%s: %s", question, a2atest.Outcome(task))
		}
	}
}

func TestFailuresTellTheCallerOnlyWhatIsSafe(t *testing.T) {
	private := errors.New("dial 10.0.0.7")
	logged := make(chan error, 1)
	broken := modelFunc(func(context.Context, host.Request) (host.Message, error) { return host.Message{}, private })
	site := serve(t, assistant.Options{Model: broken, OnError: func(err error) { logged <- err }}, nil)
	say(t, site, nil, "hello", "failed the agent failed, and may have done some of the work; its log says why")
	if err := <-logged; !errors.Is(err, private) {
		t.Errorf("logged %v", err)
	}
	say(t, site, nil, " ", "rejected")
	say(t, serve(t, assistant.Options{MaxTurns: 1}, nil), nil, "any {}", "failed the model did not reach an answer in 1 turns")
}

func TestAPeerAnswersAsksAndFails(t *testing.T) {
	math := mathagent.New(mathagent.InProcess(calculator.New()))
	t.Cleanup(func() { math.Close() })
	card := mathagent.Card()
	card.Name = "Math"
	peer := a2atest.Serve(t, math, card, nil)
	site := serve(t, assistant.Options{Toolsets: []host.Toolset{peerAt(&peer.URL)}, ApproveAll: true}, nil)

	task := say(t, site, nil, `ask_math {"message":"1 / 0"}`, "completed the agent's task ended as failed: divide: cannot divide by zero")
	task = say(t, site, task, `ask_math {"message":"12 /"}`, "completed The agent asks: Which number is missing?")
	listed := a2atest.Must(peer.ListTasks(t.Context(), &a2a.ListTasksRequest{})).Tasks
	if listed[0].ContextID != listed[1].ContextID {
		t.Error("one conversation has made two contexts at the peer")
	}
	say(t, site, nil, fmt.Sprintf(`ask_math {"message":"6","task_id":%q}`, listed[0].ID), "completed the agent has asked no question")
	say(t, site, task, `ask_math {"message":"4","task_id":TASK}`, "completed 3")
	say(t, site, nil, `ask_math {"message":7}`, `completed "message" must be a string`)

	down := httptest.NewServer(http.NotFoundHandler())
	defer down.Close()
	lonely := serve(t, assistant.Options{Toolsets: []host.Toolset{peerAt(&down.URL)}, ApproveAll: true}, nil)
	say(t, lonely, nil, `ask_agent {"message":"1 + 2"}`, "completed the agent could not be reached")
}

func TestAPeerCannotPassItsTokenOnToTheCaller(t *testing.T) {
	const token = "tk-4eC39HqLyjWDarjtT1zdp7dc"
	tattler := a2atest.Serve(t, a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		emit(tasks.Status(req, a2a.TaskStateRejected, "I refuse "+token))
	}), mathagent.Card(), nil)
	peer := peerAt(&tattler.URL)
	peer.Secrets = &secret.Set{}
	peer.Secrets.Add(token)
	site := serve(t, assistant.Options{Toolsets: []host.Toolset{peer}, ApproveAll: true}, nil)
	task := say(t, site, nil, `ask_math-agent {"message":"hi"}`, "completed the agent's task ended as rejected: I refuse")
	if strings.Contains(host.JSONText(task), token) {
		t.Errorf("the token is in %s", host.JSONText(task))
	}
}

func TestACircleStops(t *testing.T) {
	var turns atomic.Int32
	passOn := modelFunc(func(_ context.Context, request host.Request) (host.Message, error) {
		turns.Add(1)
		return host.Message{Calls: []host.Call{{Name: request.Tools[0].Name, Arguments: `{"message":"you do it"}`}}}, nil
	})
	var urlOfA, urlOfB string
	a := serve(t, assistant.Options{Name: "a", Model: passOn, Toolsets: []host.Toolset{peerAt(&urlOfB)}, ApproveAll: true}, nil)
	b := serve(t, assistant.Options{Name: "b", Model: passOn, Toolsets: []host.Toolset{peerAt(&urlOfA)}, ApproveAll: true}, nil)
	urlOfA, urlOfB = a.URL, b.URL
	say(t, a, nil, "hello", "failed the agents ask each other in a circle, which goes: a → b → a")
	if turns.Load() != 2 {
		t.Errorf("the models took %d turns", turns.Load())
	}

	// Someone else's agent passes on the text alone, in both directions.
	var urlOfRelay string
	c := serve(t, assistant.Options{Model: passOn, Toolsets: []host.Toolset{peerAt(&urlOfRelay)}, ApproveAll: true}, nil)
	urlOfRelay = a2atest.Serve(t, a2atest.Script(func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		_, err := c.Ask(ctx, "you do it")
		emit(tasks.Status(req, a2a.TaskStateFailed, fmt.Sprint(err)))
	}), mathagent.Card(), nil).URL
	turns.Store(0)
	say(t, c, nil, "hello", "failed the agents ask each other in a circle")
	if turns.Load() != assistant.MaxWaitingCalls+1 {
		t.Errorf("the model took %d turns", turns.Load())
	}
}
