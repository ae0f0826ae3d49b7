package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/mcpserve"
)

// A listModel calls the tools that the question lists, one in each turn, and answers
// with the last result.
type listModel struct{ last host.Request }

func (m *listModel) Next(_ context.Context, request host.Request) (host.Message, error) {
	m.last = request
	said := host.LastQuestion(request.Messages)
	names := strings.Fields(said[0].Text)
	turn := len(said) / 2
	if turn == len(names) {
		return host.Message{Text: said[len(said)-1].Text}, nil
	}
	return host.Message{Calls: []host.Call{{ID: fmt.Sprint(turn), Name: names[turn], Arguments: "{}"}}}, nil
}

func addTextTool(server *mcp.Server, name string, answer func() string) {
	server.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer()}}}, nil
		})
}

// namedServer has tools that say whose they are.
func namedServer(t *testing.T, name, instructions string, tools ...string) *host.Session {
	server := mcp.NewServer(&mcp.Implementation{Name: name}, &mcp.ServerOptions{Instructions: instructions})
	for _, tool := range tools {
		addTextTool(server, tool, func() string { return tool + " of " + name + " " + instructions })
	}
	return connect(t, host.Server{InProcess: server}, nil)
}

func TestClashingToolsAreKeptApart(t *testing.T) {
	model := &listModel{}
	conversation := host.Conversation{Model: model, System: "Be brief.", Toolsets: []host.Toolset{
		namedServer(t, "docs", "first", "search", "web_search"),
		namedServer(t, "web", "second", "search", "fetch"),
		namedServer(t, "web", "third", "search"),
		namedServer(t, "prompts only", ""),
	}}
	for name, want := range map[string]string{
		"docs_search":  "search of docs first",
		"web_search":   "web_search of docs first",
		"web_search_2": "search of web second",
		"web_search_3": "search of web third",
		"fetch":        "fetch of web second",
		"search":       "there is no such tool",
	} {
		if got, err := conversation.Ask(t.Context(), name); got != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	system := model.last.System
	if !strings.HasPrefix(system, "Be brief.") || !strings.Contains(system, "\"web\" says this about its tools:\nsecond") {
		t.Errorf("the system prompt is %q", system)
	}
}

func TestAToolSwitchesOnAnother(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		server := mcp.NewServer(&mcp.Implementation{Name: "switch"}, nil)
		addTextTool(server, "enable", func() string {
			addTextTool(server, "hidden", func() string { return "found" })
			return "enabled"
		})
		server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
				result, err := next(ctx, method, req)
				if page, ok := result.(*mcp.ListToolsResult); ok {
					page.TTLMs = 3_600_000
				}
				return result, err
			}
		})
		site := httptest.NewServer(mcpserve.Handler(server, nil))
		t.Cleanup(site.Close)
		session := connect(t, host.Server{URL: site.URL + "/mcp"}, &host.Options{Revision: revision})
		conversation := host.Conversation{Model: &listModel{}, Toolsets: []host.Toolset{session}}
		if got, err := conversation.Ask(t.Context(), "enable hidden"); got != "found" {
			t.Errorf("%s: got %q, %v", revision, got, err)
		}
	}
}

func TestAStoppedQuestionLeavesAValidConversation(t *testing.T) {
	model := &listModel{}
	conversation := host.Conversation{Model: model, Toolsets: []host.Toolset{namedServer(t, "s", "", "a", "b")}}
	stop := errors.New("stop")
	conversation.Approve = func(_ context.Context, call host.Call, _ *mcp.Tool) error {
		return map[string]error{"a": stop, "b": host.ErrDeclined}[call.Name]
	}
	if _, err := conversation.Ask(t.Context(), "a"); !errors.Is(err, stop) {
		t.Fatal(err)
	}
	if got, err := conversation.Ask(t.Context(), "b"); got != host.ErrDeclined.Error() {
		t.Errorf("got %q, %v", got, err)
	}
	var roles []host.Role
	for _, message := range model.last.Messages {
		roles = append(roles, message.Role)
	}
	if fmt.Sprint(roles) != "[user assistant tool assistant user assistant tool]" {
		t.Errorf("the model got %v", roles)
	}
}

func TestAConversationHasLimits(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "sizes"}, nil)
	addTextTool(server, "small", func() string { return "x" })
	addTextTool(server, "large", func() string { return strings.Repeat("x", host.MaxEarlierBytes) })
	addTextTool(server, "huge", func() string { return strings.Repeat("x", host.MaxQuestionBytes) })
	model := &listModel{}
	conversation := host.Conversation{Model: model, Toolsets: []host.Toolset{connect(t, host.Server{InProcess: server}, nil)}}
	ask := func(question string) string {
		answer, err := conversation.Ask(t.Context(), question)
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}

	for range host.MaxEarlierQuestions + 5 {
		ask("small")
	}
	if got := len(model.last.Messages); got != 4*host.MaxEarlierQuestions+3 {
		t.Errorf("the model got %d messages", got)
	}
	ask("large small")
	ask("small")
	before := model.last.Messages[len(model.last.Messages)-5:]
	if before[0].Text != "large small" || before[1].Text != "x" {
		t.Errorf("of a large question, the model got %.100v", before)
	}
	if got := ask("huge"); !strings.Contains(got, "the tool has run, but its result") {
		t.Errorf("a huge result: %.100s", got)
	}
	if _, err := conversation.Ask(t.Context(), strings.Repeat("x", host.MaxQuestionBytes+1)); !errors.Is(err, limit.ErrExceeded) {
		t.Errorf("a huge question: %v", err)
	}
}
