package mathagent_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
)

func serve(t *testing.T, connect mathagent.Connect) *a2atest.Site {
	agent := mathagent.New(connect)
	t.Cleanup(func() { agent.Close() })
	return a2atest.Serve(t, agent, mathagent.Card(), nil)
}

func TestConversations(t *testing.T) {
	site := serve(t, mathagent.InProcess(calculator.New()))
	for said, want := range map[string]string{ // "|" separates the caller's turns
		"帮我计算 123 + 456":         "completed 579",
		"7":                      "completed 7",
		"1/3*3":                  "completed 1",
		"1/3":                    "completed 0.333333333333333 (rounded; exactly 1/3)",
		"1 / 0":                  "failed divide: cannot divide by zero",
		"write me a poem":        "rejected not an arithmetic question",
		" ":                      "rejected not an arithmetic question",
		"sqrt(16) + 1":           `rejected cannot understand "sqrt"`,
		"12 /":                   "input-required Which number is missing? 12 /",
		"12 /|4":                 "completed 3",
		"12 /|no idea|1 + 3":     "completed 3",
		"12 /|0":                 "failed divide: cannot divide by zero",
		"(1 + ) * (2 + )|10|100": "completed 1122",

		strings.Repeat("1+", 999) + "1": "completed 1000",
	} {
		task := &a2a.Task{}
		for turn := range strings.SplitSeq(said, "|") {
			task = site.Run(t.Context(), a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(turn)))
		}
		got := a2atest.Outcome(task)
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.40s: got %q, want %q", said, got, want)
		}
	}
}

func TestPartsAreNotRunTogether(t *testing.T) {
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("1"), a2a.NewTextPart("2 + 3"))
	task := serve(t, mathagent.InProcess(calculator.New())).Run(t.Context(), message)
	if task.Status.State == a2a.TaskStateCompleted {
		t.Errorf("got %q", a2atest.Outcome(task))
	}
}

func TestRepeatedMessageID(t *testing.T) {
	site := serve(t, mathagent.InProcess(calculator.New()))
	task := &a2a.Task{}
	for _, text := range []string{"(1 + ) * (2 + )", "10", "10", "100"} { // the second 10 is a retry
		message := a2a.NewMessageForTask(a2a.MessageRoleUser, task, a2a.NewTextPart(text))
		message.ID = "same"
		task = site.Run(t.Context(), message)
	}
	got := a2atest.Outcome(task)
	if got != "completed 1122" {
		t.Errorf("got %q", got)
	}
}

// withAdd returns a server whose only tool is this add.
func withAdd(add func(context.Context) string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "other"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "add"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ map[string]float64) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: add(ctx)}}}, nil, nil
	})
	return server
}

func TestTheCalculatorDoesTheArithmetic(t *testing.T) {
	site := serve(t, mathagent.InProcess(withAdd(func(context.Context) string { return "5" })))
	if answer, err := site.Ask(t.Context(), "2 + 2"); answer != "5" {
		t.Errorf("got %q, %v; want the calculator's 5", answer, err)
	}
	if _, err := site.Ask(t.Context(), "2 * 2"); err == nil || !strings.Contains(err.Error(), "multiply") {
		t.Errorf("got %v, want the missing tool's name", err)
	}
}

func TestCancelReachesTheCalculator(t *testing.T) {
	called := make(chan struct{})
	canceled := make(chan struct{})
	site := serve(t, mathagent.InProcess(withAdd(func(ctx context.Context) string {
		close(called)
		<-ctx.Done()
		close(canceled)
		return ""
	})))
	task := site.Start(t.Context(), "1 + 1", nil)
	<-called
	task = a2atest.Must(site.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: task.ID}))
	if task.Status.State != a2a.TaskStateCanceled {
		t.Errorf("the task is %s", task.Status.State)
	}
	<-canceled
}

func TestCalculatorRestarts(t *testing.T) {
	var current atomic.Value // a new handler knows nothing of the old one's sessions
	restart := func() {
		current.Store(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return calculator.New() }, nil))
	}
	var down atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			http.Error(w, "a private detail", http.StatusServiceUnavailable)
			return
		}
		current.Load().(http.Handler).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	site := serve(t, func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{URL: server.URL}, &host.Options{Revision: "2025-11-25"})
	})
	for i, want := range []string{"completed 2", "completed 2", "failed calling the tool add: the calculator is not answering", "completed 2"} {
		restart()
		down.Store(i == 2)
		got := a2atest.Outcome(site.Run(t.Context(), a2atest.Say("1 + 1")))
		if got != want {
			t.Errorf("after restart %d: got %q, want %q", i, got, want)
		}
	}
}

func TestCalculatorDiesInMidCall(t *testing.T) {
	for deaths, want := range map[int]string{0: "completed 2", 1: "completed 2", 99: "failed calling the tool add: the calculator is not answering"} {
		connections := 0
		site := serve(t, func(ctx context.Context) (*host.Session, error) {
			ours, theirs := net.Pipe()
			connections++
			willDie := connections <= deaths
			server := withAdd(func(context.Context) string {
				if willDie {
					theirs.Close()
				}
				return "2"
			})
			over := func(pipe io.ReadWriteCloser) mcp.Transport { return &mcp.IOTransport{Reader: pipe, Writer: pipe} }
			a2atest.Must(server.Connect(t.Context(), over(theirs), nil))
			session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, over(ours), nil)
			return &host.Session{ClientSession: session}, err
		})
		got := a2atest.Outcome(site.Run(t.Context(), a2atest.Say("1 + 1")))
		if got != want {
			t.Errorf("after %d deaths: got %q, want %q", deaths, got, want)
		}
	}
}

// Some calculators report a failed calculation as a JSON-RPC error. They are not dead.
func TestProtocolErrorIsTheReason(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "other"}, nil)
	server.AddTool(&mcp.Tool{Name: "divide", InputSchema: map[string]any{"type": "object"}}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "division by zero"}
	})
	if _, err := serve(t, mathagent.InProcess(server)).Ask(t.Context(), "1 / 0"); err == nil || !strings.Contains(err.Error(), "division by zero") {
		t.Errorf("got %v", err)
	}
}

// However many tasks queue for a calculator, none waits much longer than the timeout.
func TestSlowCalculator(t *testing.T) {
	for delay, want := range map[time.Duration]string{59 * time.Second: "", time.Hour: "calling the tool add: the calculator is not answering"} {
		synctest.Test(t, func(t *testing.T) {
			agent := mathagent.New(func(ctx context.Context) (*host.Session, error) {
				select {
				case <-time.After(delay):
					return mathagent.InProcess(calculator.New())(ctx)
				case <-ctx.Done():
					return nil, ctx.Err()
				}
			})
			defer agent.Close()
			start := time.Now()
			var running sync.WaitGroup
			for range 5 {
				running.Go(func() {
					var last a2a.Event
					for event := range agent.Execute(t.Context(), &a2asrv.ExecutorContext{Message: a2atest.Say("1 + 1")}) {
						last = event
					}
					got := tasks.Text(last)
					took := time.Since(start)
					if got != want || took > 2*time.Minute {
						t.Errorf("got %q after %v, want %q", got, took, want)
					}
				})
			}
			running.Wait()
		})
	}
}

func TestCalculatorThatIsDownForAMoment(t *testing.T) {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return calculator.New() }, &mcp.StreamableHTTPOptions{Stateless: true})
	var downSince atomic.Pointer[time.Time]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		since := downSince.Load()
		if since != nil && time.Since(*since) < 200*time.Millisecond {
			panic(http.ErrAbortHandler) // This drops the connection.
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	site := serve(t, func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{URL: server.URL}, nil)
	})
	for range 2 {
		if answer, err := site.Ask(t.Context(), "1 + 1"); answer != "2" {
			t.Fatalf("got %q, %v", answer, err)
		}
		downSince.Store(new(time.Now()))
	}
}

func TestLongQuestionsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int32
		ctx, cancel := context.WithCancel(t.Context())
		agent := mathagent.New(mathagent.InProcess(withAdd(func(context.Context) string {
			started.Add(1)
			<-ctx.Done()
			return "2"
		})))
		defer agent.Close()
		long := "1 + 1" + strings.Repeat(" ", 200<<10)
		var running sync.WaitGroup
		for _, question := range []string{long, long, long, long, long, "1 + 1"} {
			running.Go(func() {
				for _, err := range agent.Execute(ctx, &a2asrv.ExecutorContext{Message: a2atest.Say(question)}) {
					a2atest.Must(0, err)
				}
			})
			synctest.Wait()
		}
		if started.Load() != 3 {
			t.Errorf("%d have started, want two long questions and the short one", started.Load())
		}
		cancel()
		running.Wait()
	})
}

// Google's ADK sends the conversation so far in further text parts.
func TestEachPartIsReadByItself(t *testing.T) {
	site := serve(t, mathagent.InProcess(calculator.New()))
	const transcript = "|For context:|[root] called tool `transfer_to_agent` with parameters: {'agent_name': 'math2'}"
	say := func(task *a2a.Task, texts string) *a2a.Task {
		message := a2a.NewMessageForTask(a2a.MessageRoleUser, task)
		for text := range strings.SplitSeq(texts, "|") {
			message.Parts = append(message.Parts, a2a.NewTextPart(text))
		}
		return site.Run(t.Context(), message)
	}
	for want, task := range map[string]*a2a.Task{
		"completed 579": say(&a2a.Task{}, "123 + 456"+transcript),
		"completed 3":   say(say(&a2a.Task{}, "12 /"+transcript), "4"+transcript),

		"rejected the message has 2 requests; send one at a time, such as: 1 + 2": say(&a2a.Task{}, "1 + 2|* 3"),
		"rejected the question must be in one part, such as: 123 + 456":           say(&a2a.Task{}, "15% of|200"),
	} {
		if got := a2atest.Outcome(task); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
