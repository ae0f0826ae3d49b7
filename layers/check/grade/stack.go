package grade

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/choose"
)

// The exercises of 11.4.

var chooseExercise = Exercise{
	Section: "11.4", ID: "choose", Core: true,
	rules: []rule{
		{id: "choose.tools", run: expectLayers("orders", "search")},
		{id: "choose.agents", run: expectLayers("editor", "legal")},
		{id: "choose.strangers", run: expectLayers("carrier", "suppliers")},
		{id: "choose.projects", run: chooseProjects},
	},
}

// needs describes each need of the task by its answers to the questions of
// "protocols choose". So the exercise and that command cannot disagree.
var needs = map[string]choose.Answers{
	"orders":    {choose.Tools: true},
	"search":    {choose.Tools: true, choose.Shared: true},
	"editor":    {},
	"legal":     {choose.Agents: true},
	"carrier":   {choose.Agents: true},
	"suppliers": {choose.Strangers: true},
}

// expectLayers asks about projects, each a list of needs. The evidence does not
// say what was wanted, because that would give the answer away.
func expectLayers(projects ...string) step {
	return func(ctx context.Context, a *attempt) error {
		replies, err := a.runLines(ctx, projects)
		if err != nil {
			return err
		}
		for i, r := range replies {
			answers := choose.Answers{}
			for need := range strings.FieldsSeq(projects[i]) {
				maps.Copy(answers, needs[need])
			}
			want := answers.Layers()
			if len(want) == 0 {
				want = []string{"none"}
			}
			got := strings.Fields(strings.ToLower(r.Body))
			if err := r.Expect(sameElements(got, want), ""); err != nil {
				return err
			}
		}
		return nil
	}
}

func chooseProjects(ctx context.Context, a *attempt) error {
	all := slices.Collect(maps.Keys(needs))
	rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	projects := []string{"search suppliers", "orders legal", "legal orders search carrier", "orders editor", strings.Join(all[:4], " ")}
	return expectLayers(projects...)(ctx, a)
}

// A translator is the MCP server that the agents of 11.4 are given.
type translator struct {
	secret  string        // in every answer, which proves that the answer came from here
	down    atomic.Bool   // while set, every request gets 503
	release chan struct{} // closed to let the calls for slowText finish
}

// Texts that the translator treats specially.
const (
	unknownText = "???" // gets a tool error
	slowText    = "..." // gets no answer until release is closed
)

// serveTranslator starts a translator, and gives the program its address as $MCP_URL.
func (a *attempt) serveTranslator() {
	t := &translator{secret: randomWord(), release: make(chan struct{})}
	server := mcp.NewServer(&mcp.Implementation{Name: "translator", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "translate", Description: "Translates a text"}, t.translate)
	handler := mcpHandler(server)
	origin := a.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if t.down.Load() {
			http.Error(w, "the translator is down", http.StatusServiceUnavailable)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	a.onClose(func() { close(t.release) })
	a.setenv("MCP_URL", origin+"/mcp")
	a.translator = t
}

type translateInput struct {
	Text string `json:"text"`
}

func (t *translator) translate(_ context.Context, _ *mcp.CallToolRequest, in translateInput) (*mcp.CallToolResult, any, error) {
	switch in.Text {
	case unknownText:
		return nil, nil, fmt.Errorf("that is not in the dictionary %s", t.secret)
	case slowText:
		<-t.release
	}
	return textResult(in.Text + "-" + t.secret), nil, nil
}

var wrapExercise = Exercise{
	Section: "11.4", ID: "wrap", start: startWrap,
	rules: []rule{
		{id: "wrap.answer", run: expectTranslation},
		{id: "wrap.failure", spec: toolErrorSpec, run: expectToolFailure},
		{id: "wrap.down", run: expectFailureWhileDown},
	},
}

func startWrap(ctx context.Context, a *attempt) error {
	a.serveTranslator()
	return startAgent(ctx, a)
}

// expectTranslation sends a text that starts with "Error". It is still a good result.
func expectTranslation(ctx context.Context, a *attempt) error {
	for _, text := range []string{randomWord(), "Error " + randomWord()} {
		if err := expectArtifact(send(ctx, a.a2a, text), text+"-"+a.translator.secret); err != nil {
			return err
		}
	}
	return nil
}

const (
	failed     = "TASK_STATE_FAILED"
	statusText = "result.task.status.message.parts.#.text"
)

func expectToolFailure(ctx context.Context, a *attempt) error {
	r := send(ctx, a.a2a, unknownText)
	return check.First(r.Equal(taskState, failed), expectWord(r, statusText, a.translator.secret))
}

// expectFailureWhileDown takes the MCP server away for one task, and then brings it back.
func expectFailureWhileDown(ctx context.Context, a *attempt) error {
	a.translator.down.Store(true)
	r := send(ctx, a.a2a, randomWord())
	a.translator.down.Store(false)
	err := check.First(
		r.Equal(taskState, failed),
		expectText(r, statusText),
	)
	if err != nil {
		return err
	}
	return expectTranslation(ctx, a)
}

const refusalSpec = "ANP-02 § 3.2.4.1"

var capstoneExercise = Exercise{
	Section: "11.4", ID: "capstone", start: startCapstone,
	rules: []rule{
		{id: "capstone.found", spec: "ANP-07, ANP-08", run: capstoneFound},
		{id: "capstone.security", spec: a2aSpec + "7.3", run: capstoneSecurity},
		{id: "capstone.unsigned", spec: refusalSpec, run: capstoneUnsigned},
		{id: "capstone.forged", spec: refusalSpec, run: capstoneForged},
		{id: "capstone.signed", run: capstoneSigned},
		{id: "capstone.replay", spec: nonceSpec, run: capstoneReplay},
		{id: "capstone.private", run: capstonePrivate},
		{id: "capstone.failure", spec: toolErrorSpec, run: expectToolFailure},
		{id: "capstone.down", run: expectFailureWhileDown},
	},
}

func startCapstone(ctx context.Context, a *attempt) error {
	a.serveTranslator()
	return startServer(ctx, a)
}

// capstoneFound follows the links as a stranger would: discovery page, description, card.
func capstoneFound(ctx context.Context, a *attempt) error {
	address, err := url.Parse(a.url + agent.DiscoveryPath)
	if err != nil {
		return err
	}
	links := []struct{ path, want string }{
		{path: `items.0.\@id`, want: `items[].@id = "http://…"`},
		{path: `interfaces.#(protocol=="A2A").url`, want: `interfaces[] = {"protocol":"A2A","url":"http://…"}`},
	}
	r := a.Get(ctx, address.String())
	for _, link := range links {
		next := r.Get(link.path).Str
		address, err = address.Parse(next) // A link may be relative.
		if err != nil || next == "" {
			return r.Expect(false, link.want)
		}
		r = a.Get(ctx, address.String())
	}
	if r.Status == 0 { // There was no response at all.
		return r.Err
	}
	a.a2a = a.A2A(r)
	r.Err = nil
	return check.WithCause(NoCard, r.Expect(r.Get("supportedInterfaces.0.url").Exists(), `supportedInterfaces[].url = "http://…"`))
}

// capstoneSecurity expects the card to define the scheme DIDWba, under any name, and to require it.
func capstoneSecurity(_ context.Context, a *attempt) error {
	card := a.a2a.Card
	for name, definition := range card.Get("securitySchemes").Map() {
		if !strings.EqualFold(definition.Get("httpAuthSecurityScheme.scheme").Str, "DIDWba") {
			continue
		}
		required := false
		for _, requirement := range card.Get("securityRequirements").Array() {
			required = required || requirement.Get("schemes").Map()[name].Exists()
		}
		return card.Expect(required, `securityRequirements = [{"schemes":{"`+name+`":{}}}]`)
	}
	return card.Expect(false, `securitySchemes = {"didwba":{"httpAuthSecurityScheme":{"scheme":"DIDWba"}}}`)
}

func capstoneUnsigned(ctx context.Context, a *attempt) error {
	if err := expectStatus(send(ctx, a.a2a, randomWord()), http.StatusUnauthorized); err != nil {
		return err
	}
	return expectStatus(a.a2a.Call(ctx, "ListTasks", probe.Object{}), http.StatusUnauthorized)
}

// capstoneForged signs with Mallory's key, in Alice's name.
func capstoneForged(ctx context.Context, a *attempt) error {
	impostor := *a.newIdentity("mallory")
	impostor.DID = a.newIdentity("alice").DID
	return expectStatus(send(ctx, a.clientOf(&impostor), randomWord()), http.StatusUnauthorized)
}

// clientOf returns an A2A client whose requests are signed by id.
func (a *attempt) clientOf(id *did.Identity) *probe.A2A {
	signing := a.Probe
	signing.Client = auth.NewClient(id, a.Client)
	return signing.A2A(a.a2a.Card)
}

// capstoneSigned makes Alice the caller, in this check and in those that follow.
func capstoneSigned(ctx context.Context, a *attempt) error {
	a.a2a = a.clientOf(a.newIdentity("alice"))
	return expectTranslation(ctx, a)
}

// capstoneReplay sends a signed request, then another one, and then the first again.
func capstoneReplay(ctx context.Context, a *attempt) error {
	bob := a.newIdentity("bob")
	body := probe.JSONRPCRequest(1, "SendMessage", a.a2a.Message(randomWord(), ""))
	request := signedPost(auth.Signer{Identity: bob}, a.a2a.URL, body)
	request.Header["A2A-Version"] = "1.0"

	if err := a.Do(ctx, request).Equal(taskState, completed); err != nil {
		return err
	}
	if err := send(ctx, a.clientOf(bob), randomWord()).Equal(taskState, completed); err != nil {
		return err
	}
	return expectStatus(a.Do(ctx, request), http.StatusUnauthorized)
}

// capstonePrivate starts a task that keeps running. Another DID then tries each
// method that could show or cancel it.
func capstonePrivate(ctx context.Context, a *attempt) error {
	// Only the whole DID tells callers apart, so this one has the same host and name.
	stranger := a.clientOf(a.newIdentity("alice"))
	started := sendWithoutWaiting(ctx, a.a2a, slowText)
	if err := started.Has(taskID + ": string"); err != nil {
		return err
	}
	id := started.Get(taskID).Str

	for _, method := range []string{"GetTask", "SubscribeToTask", "CancelTask"} {
		if err := a.expectRefusal(ctx, stranger, method, id); err != nil {
			return err
		}
	}
	list := stranger.Call(ctx, "ListTasks", probe.Object{})
	if strings.Contains(list.Body, id) {
		return list.Expect(false, "result.tasks = []")
	}

	own := a.a2a.Call(ctx, "GetTask", probe.Object{"id": id})
	return check.WithCause(OwnerRefused, own.Equal("result.id", id))
}

// expectRefusal calls a method on a task, and expects an error. A stream that
// stays open and silent is no refusal, because it would carry the task's next event.
func (a *attempt) expectRefusal(ctx context.Context, caller *probe.A2A, method, task string) error {
	soon, cancel := context.WithTimeout(ctx, a.shortTimeout())
	defer cancel()
	stopAtFirstEvent := func(probe.Reply) bool { return false }
	r := caller.Stream(soon, method, probe.Object{"id": task}, stopAtFirstEvent)
	if r.Status == http.StatusForbidden {
		return nil
	}
	if soon.Err() != nil && ctx.Err() == nil {
		r.Err = nil
	}
	return r.Expect(r.Get("error").Exists(), "error.code = -32001")
}
