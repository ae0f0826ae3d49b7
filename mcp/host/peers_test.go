package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

const (
	modern = "2026-07-28"
	legacy = "2025-11-25"
)

func TestAnEmptyCursor(t *testing.T) {
	for revision, want := range map[string]string{modern: "first, after .", legacy: "first"} {
		onEveryTransport(t, "empty cursor", revision, func(t *testing.T, _ string, session *host.Session) {
			for range 2 { // The second time, the SDK has the first page in its cache.
				tools, err := host.All(t.Context(), session.Tools)
				var names []string
				for _, tool := range tools {
					names = append(names, tool.Name)
				}
				if strings.Join(names, ", ") != want {
					t.Errorf("got %q, %v", names, err)
				}
			}
		})
	}
}

func TestPagesThatNeverEnd(t *testing.T) {
	onEveryTransport(t, "same cursor", modern, func(t *testing.T, _ string, session *host.Session) {
		_, err := host.All(t.Context(), session.Tools)
		wantIn(t, err, "the same cursor twice")
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
	})
	for pages, want := range map[string]string{"endless": "limit of 10000 pages", "endless and large": "limit of 32 MiB"} {
		session := connect(t, quirky("raw", "PAGES="+pages), &host.Options{Revision: modern})
		var last error
		for _, err := range session.Tools(t.Context(), nil) { // All would add a time limit, which a busy machine could reach first.
			last = err
		}
		wantIn(t, last, want)
	}
}

func TestSchemasKeepEveryDigit(t *testing.T) {
	onEveryTransport(t, "", modern, func(t *testing.T, _ string, session *host.Session) {
		tools, err := host.All(t.Context(), session.Tools)
		if err != nil {
			t.Fatal(err)
		}
		exported, _ := model.Export(model.Gemini, tools)
		for _, value := range []any{tools, exported} {
			text, _ := json.Marshal(value)
			wantIn(t, string(text), "1234567890123456789")
		}
	})
}

func TestRepliesOverALimit(t *testing.T) {
	onEveryTransport(t, "", legacy, func(t *testing.T, transport string, session *host.Session) {
		wantIn(t, callTool(t.Context(), session, "deep", nil), "limit of 100 levels")
		if transport == "sse" {
			return // Its one stream is broken now.
		}
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
		wantIn(t, callTool(t.Context(), session, "huge", nil), "limit of 16 MiB")
		if transport != "stdio" {
			wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
		}
	})
	session := connect(t, host.Server{URL: serveRawHTTP(t, "", "") + "/sse"}, nil)
	wantIn(t, callTool(t.Context(), session, "huge", nil), "limit of 16 MiB")
}

func TestAnEndlessReply(t *testing.T) {
	for _, mediaType := range []string{"application/json", "text/event-stream"} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			for r.Context().Err() == nil {
				fmt.Fprint(w, strings.Repeat("a", 1<<16))
			}
		}))
		_, err := host.Connect(t.Context(), host.Server{URL: site.URL}, &host.Options{Revision: legacy})
		wantIn(t, err, "limit of 16 MiB")
		site.Close()
	}
}

func TestASilentURL(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer site.Close()
	for _, path := range []string{"/mcp", "/sse"} {
		_, err := host.Connect(t.Context(), host.Server{URL: site.URL + path}, &host.Options{Timeout: 50 * time.Millisecond})
		wantIn(t, err, "no reply within 50ms")
	}
}

func TestAnAbandonedCallLeavesTheSessionUsable(t *testing.T) {
	onEveryTransport(t, "", legacy, func(t *testing.T, _ string, session *host.Session) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		wantIn(t, callTool(ctx, session, "silent", nil), "did not answer tools/call in time")
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")

		ended := make(chan string)
		go func() { ended <- callTool(t.Context(), session, "silent", nil) }()
		callTool(t.Context(), session, "ok", nil)
		session.Close()
		wantIn(t, <-ended, "error: ")
	})
}

func TestAServerThatHasStoppedReading(t *testing.T) {
	t.Parallel()
	session := connect(t, quirky("raw", "DEAF=1"), &host.Options{Revision: modern})
	large := map[string]string{"text": strings.Repeat("a", 1<<20)} // more than a pipe holds

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	wantIn(t, callTool(ctx, session, "ok", large), "in time")

	ctx, interrupt := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, interrupt)
	wantIn(t, callTool(ctx, session, "ok", large), "canceled")

	session.Close()
	wantIn(t, callTool(t.Context(), session, "ok", nil), "stopped (") // with the status that its process ended in
}

func TestOddReplies(t *testing.T) {
	replies := map[string]string{
		`{"jsonrpc":"2.0","id":"ID","result":{"content":[{"type":"text","text":"id as text"}]}}`:                   "id as text",
		`{"jsonrpc":"2.0","id":ID,"result":{"isError":"false","content":[{"type":"text","text":"quoted"}]}}`:       "quoted",
		`{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"image","mimeType":"image/png","data":"aGk_Pw"}]}}`: "[image/png, 4 bytes]",
		`{"jsonrpc":"2.0","id":ID,"result":{"isError":null,"structuredContent":{"size":1.5}}}`:                     `{"size":1.5}`,
		`{"jsonrpc":"2.0","id":ID,"result":{"isError":0,"structuredContent":{"size":1.5}}}`:                        `{"size":1.5}`,
		`{"jsonrpc":"2.0","id":ID,"result":null}`:                                                                  "not an answer to tools/call",
		`{"jsonrpc":"2.0","id":ID,"result":{"resultType":"task","taskId":"1"}}`:                                    "not an answer to tools/call",
		`{"jsonrpc":"2.0","id":ID,"result":{"content":[],"isError":[]}}`:                                           "isError",
		`{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"text","text":7}]}}`:                                "text",
		`{"jsonrpc":"2.0","id":ID,"result":{"content":[{"type":"video"}]}}`:                                        `content type "video"`,
	}
	onEveryTransport(t, "", legacy, func(t *testing.T, transport string, session *host.Session) {
		for reply, want := range replies {
			wantIn(t, callTool(t.Context(), session, "echo", map[string]string{"reply": reply}), want)
		}
		empty := callTool(t.Context(), session, "echo", map[string]string{"reply": `{"jsonrpc":"2.0","id":ID,"result":{"content":[]}}`})
		if empty != "" {
			t.Errorf("a result with no content: %s", empty)
		}
		resources, err := host.All(t.Context(), session.Resources)
		if err != nil || resources[0].Size != 12 {
			t.Errorf("a size of 12.0: %v", err)
		}
		if transport == "json" || transport == "stream" { // Only there is it clear which request is meant.
			for _, reply := range []string{
				`{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"it arrived"}}`,
				`{"jsonrpc":"2.0","id":999,"result":{"content":[{"type":"text","text":"it arrived"}]}}`,
			} {
				wantIn(t, callTool(t.Context(), session, "echo", map[string]string{"reply": reply}), "it arrived")
			}
		}
	})
}

func TestAServerOfTheFirstRevision(t *testing.T) {
	onEveryTransport(t, "first revision", legacy, func(t *testing.T, _ string, session *host.Session) {
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
		wantIn(t, session.InitializeResult().ProtocolVersion, "2024-10-07")
	})
}

func TestEventsBeforeTheEndpoint(t *testing.T) {
	for _, preamble := range []string{"retry: 3000\n\n", "event: ping\r\ndata: {}\r\n\r\n", ": hello\n\ndata:\n\n"} {
		session := connect(t, host.Server{URL: serveRawHTTP(t, "", preamble) + "/sse"}, nil)
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
	}
}

func TestTheEndpointMustBeTheServersOwn(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it was called") }))
	defer other.Close()
	url := serveRawHTTP(t, "", "event: endpoint\ndata: "+other.URL+"\n\n")
	_, err := host.Connect(t.Context(), host.Server{URL: url + "/sse"}, nil)
	wantIn(t, err, "not its own")
}

func TestRefusalsGiveTheirReason(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{status: 500, body: "the database\nis down", want: "HTTP 500 Internal Server Error: the database is down"},
		{status: 400, body: `{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"no tenant"}}`, want: "Bad Request: no tenant"},
		{status: 403, body: `{"detail":"not on the list"}`, want: "Forbidden: not on the list"},
		{status: 401, body: `{"error":"x","error_description":"s3cret-key is wrong"}`, want: "[redacted] is wrong"},
	} {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, c.body, c.status) }))
		for _, path := range []string{"/mcp", "/sse"} {
			_, err := host.Connect(t.Context(), host.Server{URL: site.URL + path + "?key=s3cret-key"}, nil)
			wantIn(t, err, c.want)
		}
		site.Close()
	}
}

func TestA401ToTheProbeIsNotHidden(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") == modern {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			w.WriteHeader(http.StatusBadRequest)
		}
	}))
	defer site.Close()
	_, err := host.Connect(t.Context(), host.Server{URL: site.URL}, &host.Options{Revision: modern})
	refusal, ok := errors.AsType[*decode.HTTPError](err)
	if !ok || refusal.StatusCode != http.StatusUnauthorized {
		t.Errorf("got %v", err)
	}
}

func TestInProcess(t *testing.T) {
	for _, revision := range []string{modern, legacy} {
		works(t, connect(t, host.Server{InProcess: calculator.New()}, &host.Options{Revision: revision}), revision)
	}
}

// serveFirstRevision serves a server that answers each notification with a body that
// never ends, and each call with a stream that cannot be resumed.
func serveFirstRevision(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var req rawRequest
		_ = json.NewDecoder(r.Body).Decode(&req)
		switch {
		case req.Method == "initialize":
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, rawReply("first revision", req))
		case r.Header.Get("Mcp-Protocol-Version") != "2024-10-07":
			t.Errorf("a request has the headers %v", r.Header)
		case r.Method == http.MethodGet:
			w.WriteHeader(http.StatusNotFound)
		case req.ID == nil:
			w.WriteHeader(http.StatusAccepted)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		default:
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "id: 1\nretry: 1\ndata:\n\n")
		}
	}))
	t.Cleanup(site.Close)
	return site.URL
}

func TestAStreamThatCannotBeResumedEndsItsCall(t *testing.T) {
	session := connect(t, host.Server{URL: serveFirstRevision(t)}, &host.Options{Revision: legacy})
	wantIn(t, callTool(t.Context(), session, "ok", nil), "the server stopped before it had answered")
}
