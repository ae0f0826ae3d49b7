package mcpserve_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
)

func connectOldClient(t *testing.T, url string, client *http.Client) *mcp.ClientSession {
	transport := &mcp.StreamableClientTransport{Endpoint: url + "/mcp", HTTPClient: client}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "old"}, nil).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// Both clients give their call the same id.
func TestAnOlderClientCancelsItsOwnCallOnly(t *testing.T) {
	started := make(chan context.Context)
	site := httptest.NewServer(mcpserve.Handler(withTool("wait", func(ctx context.Context) string {
		started <- ctx
		<-ctx.Done()
		return "canceled"
	}), quiet))
	t.Cleanup(site.Close)
	start := func() (tool context.Context, cancel func()) {
		ctx, cancel := context.WithCancel(t.Context())
		session := connectOldClient(t, site.URL, site.Client())
		go func() { _, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "wait"}) }()
		return <-started, cancel
	}
	first, cancelFirst := start()
	second, cancelSecond := start()
	cancelFirst()
	<-first.Done()
	if second.Err() != nil {
		t.Error("the other client's call was canceled too")
	}
	cancelSecond()
	<-second.Done()
}

func TestTokensMayBeRequiredInFrontOfTheHandler(t *testing.T) {
	tokens := httpserve.Tokens{"0123456789abcdef": "alice"}
	handler := tokens.Require(mcpserve.Handler(withTool("who", httpserve.Caller), nil))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer 0123456789abcdef")
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(site.Close)
	result, err := connectOldClient(t, site.URL, site.Client()).CallTool(t.Context(), &mcp.CallToolParams{Name: "who"})
	if err != nil || result.Content[0].(*mcp.TextContent).Text != "alice" {
		t.Errorf("got %v, %v", result, err)
	}
}
