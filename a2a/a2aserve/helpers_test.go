package a2aserve_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"go.uber.org/goleak"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/calculator"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*persistConn).readLoop"), goleak.IgnoreAnyFunction("net/http.(*persistConn).writeLoop"))
}

func serveMath(t *testing.T, opts *a2aserve.Options) *a2atest.Site {
	agent := mathagent.New(mathagent.InProcess(calculator.New()))
	t.Cleanup(func() { agent.Close() })
	return a2atest.Serve(t, agent, mathagent.Card(), opts)
}

var echo = a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewArtifactEvent(req, req.Message.Parts...))
	emit(tasks.Status(req, a2a.TaskStateCompleted, ""))
})

// serveChunkAgent serves an agent that adds each text sent on the channel to an
// artifact, and completes when the channel is closed. It completes "ping" at once.
func serveChunkAgent(t *testing.T, opts *a2aserve.Options) (*a2atest.Site, chan<- string) {
	chunks := make(chan string)
	return a2atest.Serve(t, a2atest.Script(func(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		emit(tasks.Status(req, a2a.TaskStateWorking, ""))
		for first := true; tasks.Text(req.Message) != "ping"; first = false {
			select {
			case <-ctx.Done():
				return
			case text, more := <-chunks:
				if !more {
					emit(tasks.Status(req, a2a.TaskStateCompleted, ""))
					return
				}
				chunk := a2a.NewArtifactUpdateEvent(req, "text", a2a.NewTextPart(text))
				chunk.Append = !first
				emit(chunk)
			}
		}
		emit(tasks.Status(req, a2a.TaskStateCompleted, "pong"))
	}), mathagent.Card(), opts), chunks
}

// httpCall sends JSON as A2A 1.0, unless the headers say otherwise, and returns
// the status and the body as one text. With no body it is a GET.
func httpCall(url, body string, headers ...string) string {
	req := a2atest.Must(http.NewRequest(http.MethodPost, url, strings.NewReader(body)))
	if body == "" {
		req.Method = http.MethodGet
	}
	for _, header := range append([]string{"Content-Type: application/json", "A2A-Version: 1.0"}, headers...) {
		name, value, _ := strings.Cut(header, ": ")
		req.Header.Set(name, value)
		if name == "Host" {
			req.Host = value
		}
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	return resp.Status + " " + string(a2atest.Must(io.ReadAll(resp.Body)))
}

func rpc(method, params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + `}`
}

func message(text string) string {
	return `{"message":{"messageId":"m","role":"ROLE_USER","parts":[{"text":"` + text + `"}]}}`
}

func legacyMessage(text string) string {
	return `{"message":{"kind":"message","messageId":"m","role":"user","parts":[{"kind":"text","text":"` + text + `"}]}}`
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %.600s", want, got)
		}
	}
}

// fails is used as fails(t, want)(call()).
func fails(t *testing.T, want error) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("got error %v, want %v", err, want)
		}
	}
}
