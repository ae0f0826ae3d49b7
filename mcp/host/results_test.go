package host_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"example.com/protocols/mcp/host"
)

func TestAListThatIsNotAnAnswerIsNotEmpty(t *testing.T) {
	for _, pages := range []string{"input", "task", "old task", "null"} {
		for _, revision := range []string{modern, legacy} {
			session := connect(t, host.Server{URL: serveRawHTTP(t, pages, "") + "/json"}, &host.Options{Revision: revision})
			_, err := host.All(t.Context(), session.Tools)
			wantIn(t, err, "not an answer to tools/list")
		}
	}
}

func TestGBKFailsOnlyItsOwnCall(t *testing.T) {
	onEveryTransport(t, "GBK", legacy, func(t *testing.T, transport string, session *host.Session) {
		if _, err := host.All(t.Context(), session.Tools); !errors.Is(err, host.ErrNotUTF8) {
			t.Errorf("got %v", err)
		}
		if transport == "sse" { // All its replies share one stream, which has now ended.
			return
		}
		wantIn(t, callTool(t.Context(), session, "GBK", nil), "not UTF-8")
		wantIn(t, callTool(t.Context(), session, "GBK that breaks the JSON", nil), "not UTF-8")
		wantIn(t, callTool(t.Context(), session, "ok", nil), "fine")
	})
}

func TestADeadEndpointIsNamed(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "event: endpoint\ndata: /messages?id=7\n\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	defer site.Close()
	for _, path := range []string{"/sse", "/events"} {
		_, err := host.Connect(t.Context(), host.Server{URL: site.URL + path}, nil)
		wantIn(t, err, "the endpoint "+site.URL+"/messages, which answers HTTP 404")
	}
}
