package a2acmd

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/calculator"
)

func TestAnAnswerThatWasLostCanBeTypedAgain(t *testing.T) {
	math := mathagent.New(mathagent.InProcess(calculator.New()))
	defer math.Close()
	agent, err := a2aserve.New(math, mathagent.Card(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var messages atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && messages.Add(1) == 2 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		agent.ServeHTTP(w, r)
	}))
	defer site.Close()

	var out strings.Builder
	app := &cli.App{In: strings.NewReader("12 /\n4\n4\n"), Out: &out, Err: io.Discard}
	cmd := New(app)
	cmd.SetArgs([]string{"send", site.URL})
	if code := app.Run(t.Context(), cmd); code != 1 || out.String() != "3\n" {
		t.Errorf("got %q and exit code %d", out.String(), code)
	}
}
