// Capstone is one agent with all three layers: found and authenticated by ANP,
// asked by A2A, and answered by an MCP tool.
package main

import (
	"cmp"
	"context"
	"log"
	"net/http"
	"os"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/docs/exercises/kit"
	"example.com/protocols/docs/exercises/kit/tools"
)

// stack returns the whole site of the agent id.
func stack(id *did.Identity, options *agent.Options) http.Handler {
	const cardPath = "/.well-known/agent-card.json"
	site := http.NewServeMux()
	site.Handle(cardPath, kit.Card("translate", id.Origin()+"/a2a"))

	// >>> solution
	network := agent.New(id, agent.Profile{Name: "Translator", Interfaces: []agent.Interface{
		{Type: "StructuredInterface", Protocol: "A2A", URL: id.Origin() + cardPath},
	}}, options)
	network.Handle("/a2a", kit.Endpoint(translate)) // Only verified callers get this far.
	site.Handle("/", network)
	// >>> starter
	// site.Handle("/a2a", kit.Endpoint(translate))
	// >>> wrong
	// site.Handle("/a2a", kit.Endpoint(translate))
	// site.Handle("/", agent.New(id, agent.Profile{Name: "Translator", Interfaces: []agent.Interface{
	// 	{Type: "StructuredInterface", Protocol: "A2A", URL: id.Origin() + cardPath},
	// }}, options))
	// <<<

	return site
}

// translate is the agent layer, on top of the tool layer.
func translate(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewSubmittedTask(req, req.Message))
	result, err := tools.Call(ctx, "translate", map[string]any{"text": kit.Text(req.Message)})
	if err != nil || result.IsError {
		emit(kit.Status(req, a2a.TaskStateFailed, "That could not be translated."))
		return
	}
	emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(tools.Text(result))))
	emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
}

func main() {
	id, err := did.New("localhost:"+cmp.Or(os.Getenv("PORT"), "8080"), "translator")
	if err != nil {
		log.Fatal(err)
	}
	local := &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)} // Callers' documents are on localhost.
	log.Fatal(http.ListenAndServe(kit.Addr(), stack(id, &agent.Options{Auth: local})))
}
