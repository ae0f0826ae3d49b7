package host_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

func TestAQuestionOnTheGETStream(t *testing.T) {
	server := workServer()
	mcp.AddTool(server, &mcp.Tool{Name: "ask"}, func(_ context.Context, req *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, any, error) {
		// Without the call's context, the SDK sends this on the GET stream.
		answer, err := req.Session.Elicit(t.Context(), &mcp.ElicitParams{Message: "q"})
		if err != nil {
			return nil, nil, err
		}
		return textResult(fmt.Sprint(answer.Content["reply"])), nil, nil
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	streams := make(chan context.CancelFunc, 2) // each closes one GET stream
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		if r.Method == http.MethodGet {
			streams <- cancel
		}
		handler.ServeHTTP(w, r.WithContext(ctx))
	}))
	t.Cleanup(site.Close)
	session := connect(t, host.Server{URL: site.URL}, &host.Options{Revision: legacy, Elicitation: true})
	wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "ask", nil), "me got q")

	closeStream := <-streams
	closeStream()
	for calls := 0; len(streams) == 0; calls++ { // The client needs a moment to see that it is closed.
		if calls == 5000 {
			t.Fatal("the stream was not opened again")
		}
		wantIn(t, callTool(t.Context(), session, "work", job{}), "done")
	}
	wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "ask", nil), "me got q")
}

// serveWithGET serves server over Streamable HTTP, and leaves each GET to onGET.
func serveWithGET(t *testing.T, server *mcp.Server, onGET http.HandlerFunc) string {
	mux := http.NewServeMux()
	mux.Handle("/", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	mux.Handle("GET /", onGET)
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site.URL
}

func closeAtOnce(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "retry: 1\n\n")
}

func TestTheSessionOutlivesAnOddGETStream(t *testing.T) {
	t.Parallel()
	for name, onGET := range map[string]http.HandlerFunc{
		"closed at once": closeAtOnce,
		"no headers":     func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"refused":        func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"not JSON-RPC": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: hello\n\ndata: {\"cut")
		},
	} {
		t.Run(name, func(t *testing.T) {
			url := serveWithGET(t, workServer(), onGET)
			session := connect(t, host.Server{URL: url}, &host.Options{Revision: legacy, Elicitation: true})
			for range 20 {
				wantIn(t, callTool(answerAs(t.Context(), "me", 0), session, "work", job{Name: "q", Ask: true}), "accept me got q")
			}
		})
	}
}

func TestAGETStreamThatClosesDuringACallIsOpenedAgain(t *testing.T) {
	t.Parallel()
	streams := make(chan context.CancelFunc, 2) // each closes one GET stream
	server := workServer()
	mcp.AddTool(server, &mcp.Tool{Name: "outlast"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, any, error) {
		closeStream := <-streams
		closeStream()
		select {
		case <-streams:
			return textResult("open again"), nil, nil
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	})
	url := serveWithGET(t, server, func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		streams <- cancel
		<-ctx.Done()
	})
	session := connect(t, host.Server{URL: url}, &host.Options{Revision: legacy, Elicitation: true})
	wantIn(t, callTool(t.Context(), session, "outlast", nil), "open again")
}
