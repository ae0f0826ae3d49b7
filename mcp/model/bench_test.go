package model_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/model"
	"example.com/protocols/mcp/planner"
)

// BenchmarkQuestion has the loop, the stand-in and the calculator in one profile.
func BenchmarkQuestion(b *testing.B) {
	standIn := httptest.NewServer(&model.Server{Model: planner.StandIn{}})
	defer standIn.Close()
	session, err := host.Connect(b.Context(), host.Server{InProcess: calculator.New()}, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer session.Close()
	chat := &model.Chat{BaseURL: standIn.URL + "/v1", Model: model.StandInName}
	b.ReportAllocs()
	for b.Loop() {
		conversation := host.Conversation{Model: chat, Toolsets: []host.Toolset{session}}
		answer, err := conversation.Ask(b.Context(), "(123 + 456) * 2")
		if !strings.HasPrefix(answer, "1158\n") {
			b.Fatalf("got %q, %v", answer, err)
		}
	}
}
