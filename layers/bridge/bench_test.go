package bridge_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/layers/bridge"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/secret"
)

// A load is the size of one round: each caller asks one question.
type load struct {
	tools, turns, callers int
	toolsChange           bool // so they are listed before each turn
	remembers             bool // each caller keeps one context, in a file
}

// BenchmarkWithAModel shows how the cost grows at ten times the usual size. Chat Completions
// sends the whole conversation at each turn, so compare the time with the bytes sent too.
func BenchmarkWithAModel(b *testing.B) {
	for _, size := range []struct {
		name string
		load
	}{
		{"usual", load{tools: 20, turns: 3, callers: 16}},
		{"200 tools", load{tools: 200, turns: 3, callers: 16}},
		{"30 turns", load{tools: 20, turns: 30, callers: 16}},
		{"160 callers", load{tools: 20, turns: 3, callers: 160}},
		{"20 tools that change", load{tools: 20, turns: 3, callers: 16, toolsChange: true}},
		{"200 tools that change", load{tools: 200, turns: 3, callers: 16, toolsChange: true}},
		{"long conversations", load{tools: 20, turns: 3, callers: 16, remembers: true}},
	} {
		b.Run(size.name, size.run)
	}
}

func (l load) run(b *testing.B) {
	var sent atomic.Int64
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * l.callers}}
	agent, err := remote.Find(b.Context(), client, l.serve(b, client, &sent))
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		var callers sync.WaitGroup
		for caller := range l.callers {
			callers.Go(func() {
				message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("go"))
				if l.remembers {
					message.ContextID = fmt.Sprint(caller)
				}
				result, err := agent.SendMessage(b.Context(), &a2a.SendMessageRequest{Message: message})
				if err != nil || tasks.Text(result) != "done" {
					b.Errorf("got %v, %v", result, err)
				}
			})
		}
		callers.Wait()
	}
	b.ReportMetric(float64(sent.Load())/float64(b.N), "sent-B/op")
}

func (l load) serve(b *testing.B, client *http.Client, sent *atomic.Int64) (url string) {
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		sent.Add(int64(len(body)))
		question := body[bytes.LastIndex(body, []byte(`"role":"user"`)):]
		message := `{"tool_calls":[{"function":{"name":"tool0","arguments":"{\"city\":\"Paris\",\"days\":3}"}}]}`
		if bytes.Count(question, []byte(`"tool_call_id"`)) == l.turns-1 {
			message = `{"content":"done"}`
		}
		fmt.Fprintf(w, `{"choices":[{"message":%s}]}`, message)
	}))
	b.Cleanup(endpoint.Close)

	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: l.toolsChange}}
	server := mcp.NewServer(&mcp.Implementation{Name: "many"}, &mcp.ServerOptions{Capabilities: capabilities})
	for i := range l.tools {
		tool := &mcp.Tool{Name: fmt.Sprint("tool", i), Description: "Gives the weather in a city.", InputSchema: json.RawMessage(weatherSchema)}
		server.AddTool(tool, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return text("sunny"), nil })
	}
	secrets := &secret.Set{}
	secrets.Add(apiKey)
	tools, err := bridge.Open(b.Context(), func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{InProcess: server}, nil)
	}, bridge.Options{Secrets: secrets})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { tools.Close() })

	file := ":memory:"
	if l.remembers {
		file = filepath.Join(b.TempDir(), "tasks.db")
	}
	stored, err := store.Open(file)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { stored.Close() })
	chat := &model.Chat{BaseURL: endpoint.URL, HTTPClient: client}
	executor := tools.Assistant(assistant.Options{Model: chat, Tasks: stored, MaxTurns: l.turns, ApproveAll: true})
	agent, err := a2aserve.New(executor, tools.AssistantCard(), &a2aserve.Options{Store: stored})
	if err != nil {
		b.Fatal(err)
	}
	site := httptest.NewServer(agent)
	b.Cleanup(site.Close)
	return site.URL
}
