package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
)

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

// A job says what the tool "work" does, in this order.
type job struct {
	Name    string        `json:"name,omitempty"`
	Reports int           `json:"reports,omitempty"`
	Pause   time.Duration `json:"pause,omitempty"` // before each report, and once more after them
	Ask     bool          `json:"ask,omitempty"`

	Stubborn bool `json:"stubborn,omitempty"` // it goes on when it is canceled
}

func workServer() *mcp.Server {
	work := func(ctx context.Context, req *mcp.CallToolRequest, in job) (*mcp.CallToolResult, any, error) {
		if answer, ok := req.Params.InputResponses["q"].(*mcp.ElicitResult); ok {
			return textResult(fmt.Sprint(answer.Action, " ", answer.Content["reply"])), nil, nil
		}
		if in.Stubborn {
			ctx = context.WithoutCancel(ctx)
		}
		for i := 0; ; i++ {
			select {
			case <-time.After(in.Pause):
			case <-ctx.Done():
				return nil, nil, &jsonrpc.Error{Message: "Request cancelled"} // as the Python SDK says
			}
			if i == in.Reports {
				break
			}
			_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: req.Params.GetProgressToken(), Progress: float64(i + 1), Message: in.Name,
			})
		}
		if !in.Ask {
			return textResult("done"), nil, nil
		}
		schema := json.RawMessage(`{"type":"object","properties":{"reply":{"type":"string"}}}`)
		question := &mcp.ElicitParams{Message: in.Name, RequestedSchema: schema}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": question}}, nil, nil
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "worker"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "work"}, work)
	return server
}

// answerAs replies to each question with the caller's name and the question.
func answerAs(ctx context.Context, caller string, delay time.Duration) context.Context {
	return host.WithCallbacks(ctx, host.Callbacks{
		Elicit: func(_ context.Context, question *mcp.ElicitParams) (*mcp.ElicitResult, error) {
			time.Sleep(delay) // Only tests on a fake clock have a delay.
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"reply": caller + " got " + question.Message}}, nil
		},
	})
}

func TestProgressAndQuestionsInEveryRevision(t *testing.T) {
	site := httptest.NewServer(mcpserve.Handler(workServer(), nil))
	t.Cleanup(site.Close)
	servers := []host.Server{{InProcess: workServer()}, {URL: site.URL + "/mcp"}, {URL: site.URL + "/sse"}}
	for _, server := range servers {
		for _, revision := range mcp.SupportedProtocolVersions() {
			session := connect(t, server, &host.Options{Revision: revision, Elicitation: true})
			var calls sync.WaitGroup
			for _, name := range []string{"a", "b", "c"} {
				calls.Go(func() {
					var reports string
					ctx := host.WithCallbacks(t.Context(), host.Callbacks{
						Progress: func(report *mcp.ProgressNotificationParams) { reports += fmt.Sprint(report.Message, report.Progress) },
					})
					got := callTool(ctx, session, "work", job{Name: name, Reports: 3})
					if got != "done" || reports != strings.ReplaceAll("x1x2x3", "x", name) {
						t.Errorf("%s %s: %s after %q", server.URL, revision, got, reports)
					}
				})
			}
			calls.Wait()
			if revision >= "2025-06-18" { // Elicitation came with this one.
				wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "work", job{Name: "q", Ask: true}), "accept me got q")
				wantIn(t, callTool(t.Context(), session, "work", job{Ask: true}), "cancel")
			}
		}
	}
}

// withFakeClock runs test with a session whose timeout is a minute of a fake clock.
func withFakeClock(t *testing.T, revision string, test func(*testing.T, *host.Session)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, connect(t, host.Server{InProcess: workServer()}, &host.Options{Revision: revision, Elicitation: true}))
		time.Sleep(24 * time.Hour) // Let the server's tools end.
	})
}

func TestWhatTheTimeoutCounts(t *testing.T) {
	for _, revision := range []string{modern, legacy} {
		withFakeClock(t, revision, func(t *testing.T, session *host.Session) {
			ctx := host.WithCallbacks(t.Context(), host.Callbacks{Progress: func(*mcp.ProgressNotificationParams) {}})
			wantIn(t, callTool(answerAs(t.Context(), "me", time.Hour), session, "work", job{Ask: true}), "accept")
			wantIn(t, callTool(ctx, session, "work", job{Pause: 61 * time.Second}), "no reply within 1m0s")
			wantIn(t, callTool(ctx, session, "work", job{Pause: 50 * time.Second, Reports: 5}), "done")
			wantIn(t, callTool(ctx, session, "work", job{Pause: 50 * time.Second, Reports: 100}), "no reply within 10m0s")
		})
	}
}

func TestAnErrorFromElicitEndsTheCall(t *testing.T) {
	for _, revision := range []string{modern, legacy} {
		withFakeClock(t, revision, func(t *testing.T, session *host.Session) {
			gone := errors.New("the user has gone")
			ctx := host.WithCallbacks(t.Context(), host.Callbacks{
				Elicit: func(context.Context, *mcp.ElicitParams) (*mcp.ElicitResult, error) { return nil, gone },
			})
			if _, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "work", Arguments: job{Ask: true}}); !errors.Is(err, gone) {
				t.Errorf("%s: got %v", revision, err)
			}
		})
	}
}

// runTogether runs each job as a caller of its own, who takes an hour to answer.
// The callers start one second apart.
func runTogether(t *testing.T, session *host.Session, jobs ...job) string {
	results := make([]string, len(jobs))
	var calls sync.WaitGroup
	for i, job := range jobs {
		calls.Go(func() { results[i] = callTool(answerAs(t.Context(), job.Name, time.Hour), session, "work", job) })
		time.Sleep(time.Second)
	}
	calls.Wait()
	return strings.Join(results, "; ")
}

func TestEachQuestionReachesItsOwnCaller(t *testing.T) {
	asksLate := job{Name: "a", Ask: true, Pause: 10 * time.Second}
	works := job{Name: "b", Pause: 30 * time.Second}
	asksAtOnce := job{Name: "b", Ask: true}
	alsoAsksLate := job{Name: "b", Ask: true, Pause: 20 * time.Second}
	withFakeClock(t, modern, func(t *testing.T, session *host.Session) {
		wantIn(t, runTogether(t, session, works, asksLate), "done; accept a got a")
		wantIn(t, runTogether(t, session, asksAtOnce, asksLate), "accept b got b; accept a got a")
		wantIn(t, runTogether(t, session, asksLate, alsoAsksLate), "accept a got a; accept b got b")
	})

	// Before 2026-07-28 a question is refused unless only one call can have asked it.
	const refused = `error: calling "tools/call": multi-round-trip: fulfilling input request "q": calling "elicitation/create": the client cannot tell which call`
	withFakeClock(t, legacy, func(t *testing.T, session *host.Session) {
		wantIn(t, runTogether(t, session, works, asksLate), "done; "+refused)
		wantIn(t, runTogether(t, session, asksAtOnce, asksLate), "accept b got b; "+refused)
		wantIn(t, runTogether(t, session, asksLate), "accept a got a")

		// The tool of a call that has timed out may still be running, and ask.
		wantIn(t, runTogether(t, session, job{Pause: 2 * time.Minute, Stubborn: true}), "no reply within 1m0s")
		wantIn(t, runTogether(t, session, asksLate), refused)
		time.Sleep(time.Minute) // Its result shows that it has ended.
		wantIn(t, runTogether(t, session, asksLate), "accept a got a")

		// Without a result, it counts as running for ten minutes. An error is not enough.
		wantIn(t, runTogether(t, session, job{Pause: time.Hour}), "no reply within 1m0s")
		time.Sleep(9 * time.Minute)
		wantIn(t, runTogether(t, session, asksLate), refused)
		time.Sleep(time.Minute)
		wantIn(t, runTogether(t, session, asksLate), "accept a got a")
	})
}

// Over HTTP, canceling a call closes its stream, so its response can never arrive.
func TestACallThatIsCanceledOverHTTPMayStillAsk(t *testing.T) {
	server := workServer()
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(site.Close)
	session := connect(t, host.Server{URL: site.URL}, &host.Options{Revision: legacy, Elicitation: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = host.WithCallbacks(ctx, host.Callbacks{Progress: func(*mcp.ProgressNotificationParams) { cancel() }})
	// The job must end by itself, since the session may close before the cancel has been sent.
	wantIn(t, callTool(ctx, session, "work", job{Reports: 2000, Pause: time.Millisecond}), "canceled")
	wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "work", job{Ask: true}), "cannot tell which call")
}

func TestAStreamThatEndsEarlyIsALostConnection(t *testing.T) {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return workServer() }, nil)
	var isDying atomic.Bool
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isDying.Load() && r.Method == http.MethodPost {
			w.Header().Set("Content-Type", "text/event-stream")
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	session := connect(t, host.Server{URL: site.URL}, &host.Options{Revision: legacy})
	isDying.Store(true)
	_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "work", Arguments: job{}})
	if !host.IsConnectionLost(err) {
		t.Errorf("got %v", err)
	}
}

func TestACallThatIsOverHoldsUpNoQuestion(t *testing.T) {
	var handler atomic.Pointer[mcp.StreamableHTTPHandler]
	restart := func() {
		handler.Store(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return workServer() }, nil))
	}
	restart()
	var nextStatus atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && nextStatus.Load() != 0 {
			w.WriteHeader(int(nextStatus.Swap(0)))
			return
		}
		handler.Load().ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	session := connect(t, host.Server{URL: site.URL}, &host.Options{Revision: legacy, Elicitation: true})
	ask := func() string {
		return callTool(answerAs(t.Context(), "me", 0), session, "work", job{Name: "q", Ask: true})
	}

	nextStatus.Store(http.StatusTooManyRequests)
	wantIn(t, ask(), "429")
	wantIn(t, ask(), "accept me got q")

	nextStatus.Store(http.StatusGatewayTimeout) // The tool may be running, until the server restarts.
	wantIn(t, ask(), "504")
	wantIn(t, ask(), "cannot tell which call")
	restart()
	wantIn(t, ask(), "accept me got q")
}

func TestProgressText(t *testing.T) {
	wantIn(t, host.ProgressText(&mcp.ProgressNotificationParams{Progress: 0.5, Total: 1e21}), "0.5/1000000000000000000000")
}
