package host_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// A forgetfulServer offers the tool "work" over HTTP, and can forget its sessions.
type forgetfulServer struct {
	url        string
	sessions   sync.Map // the ids that it knows
	handshakes atomic.Int32
	answers    atomic.Int32 // to its own requests, in sessions that it knows
	refuseNext atomic.Bool  // with 400
}

// serveForgetfully starts one that answers an unknown session with this status.
func serveForgetfully(t *testing.T, status int) *forgetfulServer {
	s := &forgetfulServer{}
	server := workServer()
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "initialize" {
				s.sessions.Store(req.GetSession().ID(), true)
			}
			if method == "notifications/initialized" { // the last step of a handshake
				s.handshakes.Add(1)
			}
			return next(ctx, method, req)
		}
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get("Mcp-Session-Id")
		_, isKnown := s.sessions.Load(id)
		switch {
		case id != "" && r.Header.Get("Mcp-Protocol-Version") != legacy:
			t.Errorf("a request has the headers %v", r.Header)
		case id != "" && !isKnown:
			w.WriteHeader(status)
		case s.refuseNext.Swap(false):
			w.WriteHeader(http.StatusBadRequest)
		default:
			body, _ := io.ReadAll(r.Body)
			if len(body) > 0 && !bytes.Contains(body, []byte(`"method"`)) {
				s.answers.Add(1)
			}
			r.Body = io.NopCloser(bytes.NewReader(body))
			handler.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(site.Close)
	s.url = site.URL
	return s
}

func TestAnExpiredSessionIsReplaced(t *testing.T) {
	for _, status := range []int{http.StatusNotFound, http.StatusBadRequest} {
		server := serveForgetfully(t, status)
		session := connect(t, host.Server{URL: server.url}, &host.Options{Revision: legacy})
		for range 2 {
			server.sessions.Clear()
			var calls sync.WaitGroup
			for range 5 {
				calls.Go(func() { wantIn(t, callTool(t.Context(), session, "work", job{}), "done") })
			}
			calls.Wait()
		}
		if server.handshakes.Load() != 3 {
			t.Errorf("status %d: %d handshakes", status, server.handshakes.Load())
		}
	}
}

func TestOneBadRequestLeavesTheSession(t *testing.T) {
	server := serveForgetfully(t, http.StatusBadRequest)
	session := connect(t, host.Server{URL: server.url}, &host.Options{Revision: legacy})
	server.refuseNext.Store(true)
	wantIn(t, callTool(t.Context(), session, "work", job{}), "400")
	wantIn(t, callTool(t.Context(), session, "work", job{}), "done")
	if server.handshakes.Load() != 1 {
		t.Errorf("%d handshakes", server.handshakes.Load())
	}
}

func TestACallAndItsQuestionEndWithTheirSession(t *testing.T) {
	server := serveForgetfully(t, http.StatusNotFound)
	session := connect(t, host.Server{URL: server.url}, &host.Options{Revision: legacy, Elicitation: true})
	asked, isReplaced := make(chan struct{}), make(chan struct{})
	ctx := host.WithCallbacks(t.Context(), host.Callbacks{
		Elicit: func(ctx context.Context, _ *mcp.ElicitParams) (*mcp.ElicitResult, error) {
			close(asked)
			<-ctx.Done()
			<-isReplaced
			return &mcp.ElicitResult{Action: "accept"}, nil
		},
	})
	ended := make(chan string)
	go func() { ended <- callTool(ctx, session, "work", job{Ask: true}) }()
	<-asked
	server.sessions.Clear()
	wantIn(t, callTool(t.Context(), session, "work", job{}), "done")
	close(isReplaced)
	wantIn(t, <-ended, "ended the session")
	wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "work", job{Name: "q", Ask: true}), "accept me got q")
	if server.answers.Load() != 1 {
		t.Errorf("the new session got %d answers to its one question", server.answers.Load())
	}
}

func TestAnAbandonedCallEndsWithItsSession(t *testing.T) {
	server := serveForgetfully(t, http.StatusNotFound)
	shared := host.NewReconnecting(func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{URL: server.url}, &host.Options{Revision: legacy, Elicitation: true})
	})
	t.Cleanup(func() { shared.Close() })
	if _, err := shared.Session(t.Context()); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = host.WithCallbacks(ctx, host.Callbacks{Progress: func(*mcp.ProgressNotificationParams) { cancel() }})
	_, err := shared.CallTool(ctx, &mcp.CallToolParams{Name: "work", Arguments: job{Reports: 2000, Pause: time.Millisecond}})
	wantIn(t, err, "canceled")

	server.sessions.Clear()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	if !shared.WaitForAbandonedCalls(ctx) || server.handshakes.Load() != 2 {
		t.Errorf("the session was not replaced: %d handshakes", server.handshakes.Load())
	}
}
