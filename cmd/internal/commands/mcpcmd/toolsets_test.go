package mcpcmd

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func TestAServerThatGoesDownLeavesTheOthers(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	healthy := httptest.NewServer(mcpserve.Handler(calculator.New(), nil))
	defer healthy.Close()

	// This one says that its tools can change, so it is asked for them at each turn.
	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: true}}
	handler := mcpserve.Handler(mcp.NewServer(&mcp.Implementation{Name: "flaky"}, &mcp.ServerOptions{Capabilities: capabilities}), nil)
	var lists atomic.Int32
	flaky := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Method") == "tools/list" && lists.Add(1) > 1 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	defer flaky.Close()

	var out, notes strings.Builder
	app := &cli.App{In: strings.NewReader("1 + 2\n3 * 4\n"), Out: &out, Err: &notes}
	cmd := New(app)
	cmd.SetArgs([]string{"ask", "--yes", flaky.URL + "/mcp", healthy.URL + "/mcp"})
	if code := app.Run(t.Context(), cmd); code != 0 || out.String() != "3\n12\n" || lists.Load() < 2 {
		t.Errorf("got %q, exit code %d and %d lists:\n%s", out.String(), code, lists.Load(), &notes)
	}
}
