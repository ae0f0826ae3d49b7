package bridge_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/bridge"
	"example.com/protocols/mcp/host"
)

func TestACallToAServerThatIsDownWasNotSent(t *testing.T) {
	f := &fixture{t: t, client: http.DefaultClient}
	server := f.newServer(nil)
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	defer site.Close()
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	f.serve(func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{URL: site.URL}, &host.Options{HTTPClient: client})
	}, bridge.Options{})
	f.talk("fail", "FAILED no such city")
	site.Close()
	f.talk("fail", "FAILED the request was not sent")
}

func TestTheOwnerIsToldOfAFailedTool(t *testing.T) {
	failures := make(chan string, 1)
	f := newFixtureWith(t, "", bridge.Options{OnFailure: func(text string) { failures <- text }})
	f.talk("fail", "FAILED no such city")
	if len(failures) == 0 {
		t.Fatal("OnFailure was not called")
	}
	contains(t, <-failures, "no such city")
}
