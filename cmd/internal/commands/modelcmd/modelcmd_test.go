package modelcmd

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
)

// askStandIn returns the answer to a question, and what the terminal has shown by then.
func askStandIn(t *testing.T, beTheModel bool, typed, question string) (answer, shown string) {
	var terminal strings.Builder
	o := &options{app: &cli.App{In: strings.NewReader(typed), Err: &terminal, Lang: "en"}, beTheModel: beTheModel}
	standIn := httptest.NewServer(o.handler(t.Context()))
	session, err := host.Connect(t.Context(), host.Server{InProcess: calculator.New()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	client := &http.Client{Transport: model.WithKey("sk-4eC39HqLyjWDarjtT1zdp7dc", http.DefaultTransport)}
	conversation := host.Conversation{
		Model:    &model.Chat{BaseURL: standIn.URL + "/v1", Model: "any", HTTPClient: client},
		Toolsets: []host.Toolset{session},
		System:   "Your key is sk-4eC39HqLyjWDarjtT1zdp7dc.\x1b[2J",
	}
	answer, err = conversation.Ask(t.Context(), question)
	if err != nil {
		t.Fatal(err)
	}
	standIn.Close() // It waits for the handler, which writes to the terminal.
	return answer, terminal.String()
}

func TestShowsEachMessageOnce(t *testing.T) {
	_, shown := askStandIn(t, false, "", "123 + 456")
	for text, want := range map[string]int{
		"user: 123 + 456": 1, "1. add a=": 1, ": 579": 2, "Your key is [redacted]": 1, "sk-4eC": 0, "\x1b": 0,
	} {
		if got := strings.Count(shown, text); got != want {
			t.Errorf("%q is shown %d times, want %d:\n%s", text, got, want, shown)
		}
	}
}

func TestTheUserWritesTheReplies(t *testing.T) {
	answer, shown := askStandIn(t, true, "multiply\n6\n7\n\nIt is 42.\n", "What is the answer?")
	if answer != "It is 42.\n"+model.Notice || !strings.Contains(shown, ": 42\n") {
		t.Errorf("got %q after:\n%s", answer, shown)
	}
}
