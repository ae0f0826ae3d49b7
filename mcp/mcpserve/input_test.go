package mcpserve_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
)

var revisions = []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

// serverThatAsks has a tool, greet, that asks for a name, reports progress, and
// answers once the client has seen that progress.
func serverThatAsks(progressSeen <-chan struct{}) *mcp.Server {
	server := newServer()
	addTool(server, "greet", func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		answer, answered := req.Params.InputResponses["name"].(*mcp.ElicitResult)
		if !answered {
			schema := map[string]any{"type": "object", "properties": map[string]any{"name": map[string]any{"type": "string"}}}
			question := &mcp.ElicitParams{Message: "Your name?", RequestedSchema: schema}
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"name": question}}, nil
		}
		progress := &mcp.ProgressNotificationParams{ProgressToken: req.Params.GetProgressToken(), Progress: 1}
		if err := req.Session.NotifyProgress(ctx, progress); err != nil {
			return nil, err
		}
		<-progressSeen
		return textResult(fmt.Sprint("Hello, ", answer.Content["name"])), nil
	})
	return server
}

// stdioTransport serves server on pipes, and returns the client's end.
func stdioTransport(t *testing.T, server *mcp.Server) mcp.Transport {
	serverEnd, clientEnd := net.Pipe()
	done := make(chan error)
	go func() { done <- mcpserve.Stdio(t.Context(), server, serverEnd, serverEnd, nil) }()
	t.Cleanup(func() { <-done })
	return &mcp.IOTransport{Reader: clientEnd, Writer: clientEnd}
}

func TestProgressAndQuestionsOnEveryTransport(t *testing.T) {
	transports := map[string]func(*testing.T, *mcp.Server) mcp.Transport{
		"stdio": stdioTransport,
		"http": func(t *testing.T, server *mcp.Server) mcp.Transport {
			return &mcp.StreamableClientTransport{Endpoint: serve(t, server, nil) + "/mcp", DisableStandaloneSSE: true}
		},
		"sse": func(t *testing.T, server *mcp.Server) mcp.Transport {
			return &mcp.SSEClientTransport{Endpoint: serve(t, server, nil) + "/sse"}
		},
	}
	for name, newTransport := range transports {
		for _, revision := range revisions {
			t.Run(name+" "+revision, func(t *testing.T) {
				progressSeen := make(chan struct{})
				client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
					ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
						return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"name": "Ada"}}, nil
					},
					ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) {
						close(progressSeen)
					},
				})
				transport := newTransport(t, serverThatAsks(progressSeen))
				session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
				if err != nil {
					t.Fatal(err)
				}
				defer session.Close()

				params := &mcp.CallToolParams{Name: "greet"}
				params.SetProgressToken("p")
				result, err := session.CallTool(t.Context(), params)
				if err != nil || result.Content[0].(*mcp.TextContent).Text != "Hello, Ada" {
					t.Errorf("got %+v, %v", result, err)
				}
			})
		}
	}
}

const initializeWithElicitation = `{"jsonrpc":"2.0","id":0,"method":"initialize",` +
	`"params":{"protocolVersion":"2025-11-25","capabilities":{"elicitation":{}}}}`

// post sends a request as a full client does: it accepts JSON and streams.
func post(ctx context.Context, handler http.Handler, body string, header ...string) *httptest.ResponseRecorder {
	req := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/mcp", strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json, text/event-stream")
	for pair := range slices.Chunk(header, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, req)
	return reply
}

func closeSessions(server *mcp.Server) {
	for session := range server.Sessions() {
		session.Close()
	}
}

func TestOnlyACallThatNeedsAStreamGetsOne(t *testing.T) {
	server := newServer()
	defer closeSessions(server)
	addTool(server, "slow", func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		progress := &mcp.ProgressNotificationParams{ProgressToken: "p", Progress: 1}
		return textResult("done"), req.Session.NotifyProgress(ctx, progress)
	})
	handler := mcpserve.Handler(server, nil)
	session := post(t.Context(), handler, initializeWithElicitation).Header().Get("Mcp-Session-Id")
	if session == "" {
		t.Fatal("a client that can answer questions got no session")
	}

	add := strings.Replace(oldCall, `"name"`, `"_meta":{"progressToken":"p"},"name"`, 1)
	for _, id := range []string{"", session} {
		reply := post(t.Context(), handler, add, "Mcp-Session-Id", id)
		if reply.Header().Get("Content-Type") != "application/json" || summary(t, reply.Body.String()) != "1=579" {
			t.Errorf("add in session %q: %v %s", id, reply.Header(), reply.Body)
		}
		reply = post(t.Context(), handler, strings.Replace(add, "add", "slow", 1), "Mcp-Session-Id", id)
		if reply.Header().Get("Content-Type") != "text/event-stream" || strings.Count(reply.Body.String(), "data: ") != 2 {
			t.Errorf("slow in session %q: %v %s", id, reply.Header(), reply.Body)
		}
	}
}

func TestSessionsAreLimitedAndBelongToTheirCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newServer()
		defer closeSessions(server)
		handler := mcpserve.Handler(server, &mcpserve.Options{Tokens: httpserve.Tokens{"a": "alice", "b": "bob"}})
		start := func(token string) string {
			return post(t.Context(), handler, initializeWithElicitation, "Authorization", "Bearer "+token).Header().Get("Mcp-Session-Id")
		}
		expect := func(what string, want int, token, session string) {
			t.Helper()
			reply := post(t.Context(), handler, oldCall, "Authorization", "Bearer "+token, "Mcp-Session-Id", session)
			if reply.Code != want {
				t.Errorf("%s: got %d %s, want %d", what, reply.Code, reply.Body, want)
			}
		}

		bobs := start("b")
		active := start("a")
		abandoned := start("a")
		expect("alice in bob's session", http.StatusNotFound, "a", bobs)
		expect("alice in her own", http.StatusOK, "a", active)
		for range 999 {
			start("a")
		}
		synctest.Wait()
		expect("the session unused for the longest", http.StatusNotFound, "a", abandoned)
		expect("a session used since", http.StatusOK, "a", active)
		expect("another caller's session", http.StatusOK, "b", bobs)
		count := len(slices.Collect(server.Sessions()))
		if count != 1001 {
			t.Errorf("%d sessions, want 1,000 of alice and one of bob", count)
		}
	})
}

func TestAQuestionThatIsNeverAnsweredEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := serverThatAsks(nil)
		defer closeSessions(server)
		handler := mcpserve.Handler(server, nil)
		session := post(t.Context(), handler, initializeWithElicitation).Header().Get("Mcp-Session-Id")
		post(t.Context(), handler, `{"jsonrpc":"2.0","method":"notifications/initialized"}`, "Mcp-Session-Id", session)

		start := time.Now()
		reply := post(t.Context(), handler, strings.Replace(oldCall, "add", "greet", 1), "Mcp-Session-Id", session)
		events, _ := io.ReadAll(reply.Body)
		if time.Since(start) != 10*time.Minute || !strings.Contains(string(events), `"error"`) {
			t.Errorf("after %v: %s", time.Since(start), events)
		}
	})
}
