// Capstone is one agent with all three layers. Callers find it and prove who
// they are with ANP, they give it tasks with A2A, and an MCP tool does the work.
package main

import (
	"cmp"
	"context"
	"fmt"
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

const cardPath = "/.well-known/agent-card.json"

// translate does one task, with the MCP tool translate.
func translate(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewSubmittedTask(req, req.Message))
	result, err := tools.Call(ctx, "translate", map[string]any{"text": kit.Text(req.Message)})

	// >>> solution
	switch {
	case err != nil:
		emit(kit.Status(req, a2a.TaskStateFailed, err.Error()))
	case result.IsError:
		emit(kit.Status(req, a2a.TaskStateFailed, tools.Text(result)))
	default:
		emit(a2a.NewArtifactEvent(req, a2a.NewTextPart(tools.Text(result))))
		emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
	}
	// >>> starter todo_work
	// emit(kit.Status(req, a2a.TaskStateFailed, fmt.Sprint("I do not know what to do with ", result, err)))
	// <<<
}

// newCard returns the card of the agent that runs at origin.
func newCard(origin string) *a2a.AgentCard {
	card := kit.NewCard("translate", origin+"/a2a")

	// >>> solution
	card.SecuritySchemes = a2a.NamedSecuritySchemes{"didwba": a2a.HTTPAuthSecurityScheme{Scheme: "DIDWba"}}
	card.SecurityRequirements = a2a.SecurityRequirementsOptions{{"didwba": {}}}
	// >>> starter todo_card
	// <<<

	return card
}

// owners is an interceptor: the SDK runs its Before method before every A2A call.
type owners struct {
	a2asrv.PassthroughCallInterceptor
}

func (owners) Before(ctx context.Context, call *a2asrv.CallContext, _ *a2asrv.Request) (context.Context, any, error) {
	// >>> solution
	// The SDK shows a task only to the user who started it.
	call.User = a2asrv.NewAuthenticatedUser(auth.Caller(ctx), nil)
	// >>> starter todo_owner
	// <<<

	return ctx, nil, nil
}

// newSite returns everything that the agent with this identity serves.
func newSite(id *did.Identity, options *agent.Options) http.Handler {
	endpoint := kit.NewEndpoint(translate, a2asrv.WithCallInterceptors(owners{}))
	site := http.NewServeMux()
	site.Handle(cardPath, a2asrv.NewStaticAgentCardHandler(newCard(id.Origin())))

	// >>> solution
	link := agent.Interface{Type: "NaturalLanguageInterface", Protocol: "A2A", URL: id.Origin() + cardPath}
	network := agent.New(id, agent.Profile{Name: "Translator", Interfaces: []agent.Interface{link}}, options)
	site.Handle("/", network)
	// >>> starter todo
	// <<<

	// >>> solution
	// Handle verifies the signature and refuses a replay, before endpoint runs.
	network.Handle("/a2a", endpoint)
	// >>> starter todo_verify
	// site.Handle("/a2a", endpoint)
	// <<<

	return site
}

func main() {
	port := cmp.Or(os.Getenv("PORT"), "8080")
	id, err := did.New("localhost:"+port, "translator")
	if err != nil {
		log.Fatal(err)
	}
	// In this exercise, the callers publish their DID documents on localhost.
	callers := &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}
	site := newSite(id, &agent.Options{Auth: callers})
	fmt.Println(id.Origin())
	log.Fatal(http.ListenAndServe("127.0.0.1:"+port, site))
}
