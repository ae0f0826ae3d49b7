package grade

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/choose"
)

func stackExercises() []Exercise {
	return []Exercise{
		{"11.4", "choose", true, nil, []rule{
			{"choose.tools", "", chooses("orders", "search")},
			{"choose.agents", "", chooses("editor", "legal")},
			{"choose.strangers", "", chooses("carrier", "suppliers")},
			{"choose.projects", "", choosesForProjects},
		}},
		{"11.4", "wrap", false, withTranslator(asAgent), []rule{
			{"wrap.answer", "", translates},
			{"wrap.failure", mcpSpec + "server/tools § Error Handling", func(ctx context.Context, t *trial) error {
				r := t.send(ctx, untranslatable, "")
				return cmp.Or(r.Equal(taskState, "TASK_STATE_FAILED"), contains(r, "result.task.status.message.parts", t.secret))
			}},
		}},
		{"11.4", "capstone", false, withTranslator(asServer), []rule{
			{"capstone.found", "ANP-07, ANP-08", capstoneFound},
			{"capstone.unsigned", "ANP-02 § 3.2.4.1", func(ctx context.Context, t *trial) error {
				return hasStatus(t.send(ctx, word(), ""), http.StatusUnauthorized)
			}},
			{"capstone.forged", "ANP-02 § 3.2.4.1", capstoneForged},
			{"capstone.signed", "", capstoneSigned},
		}},
	}
}

// needs gives, for each case of the task, the questions of the selection guide
// to which it says yes. So the exercise and "protocols choose" cannot disagree.
var needs = map[string]choose.Answers{
	"orders":    {choose.Tools: true},
	"search":    {choose.Tools: true, choose.Shared: true},
	"editor":    {},
	"legal":     {choose.Agents: true},
	"carrier":   {choose.Agents: true},
	"suppliers": {choose.Strangers: true},
}

// chooses asks about projects, each a list of needs. The evidence has no want:
// that would be the answer.
func chooses(projects ...string) step {
	return func(ctx context.Context, t *trial) error {
		return t.answersEach(ctx, projects, func(i int, r probe.Reply) error {
			answers := choose.Answers{}
			for need := range strings.FieldsSeq(projects[i]) {
				maps.Copy(answers, needs[need])
			}
			want := cmp.Or(strings.Join(answers.Layers(), " "), "none")
			return r.Expect(sameSet(strings.Fields(strings.ToLower(r.Body)), strings.Fields(want)), "")
		})
	}
}

func choosesForProjects(ctx context.Context, t *trial) error {
	all := slices.Collect(maps.Keys(needs))
	rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return chooses(strings.Join(all[:2], " "), strings.Join(all[2:], " "))(ctx, t)
}

const untranslatable = "???"

// withTranslator gives the program an MCP server before it starts. Only that
// server knows the secret, so an answer that has it came from there.
func withTranslator(start step) step {
	return func(ctx context.Context, t *trial) error {
		t.secret = word()
		type input struct {
			Text string `json:"text"`
		}
		server := mcp.NewServer(&mcp.Implementation{Name: "translator", Version: "1"}, nil)
		mcp.AddTool(server, &mcp.Tool{Name: "translate", Description: "Translates a text"},
			func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
				if in.Text == untranslatable {
					return nil, nil, errors.New("that is not in the dictionary " + t.secret)
				}
				return textResult(in.Text + "-" + t.secret), nil, nil
			})
		t.serveMCP(server)
		return start(ctx, t)
	}
}

func translates(ctx context.Context, t *trial) error {
	text := word()
	return delivers(t.send(ctx, text, ""), text+"-"+t.secret)
}

// capstoneFound follows the links, as a stranger would: discovery page, description, card.
func capstoneFound(ctx context.Context, t *trial) error {
	at, err := url.Parse(t.url + agent.DiscoveryPath)
	if err != nil {
		return err
	}
	r := t.Get(ctx, at.String())
	for _, link := range []struct{ path, want string }{
		{`items.0.\@id`, `items[].@id = "http://…"`},
		{`interfaces.#(protocol=="A2A").url`, `interfaces[] = {"protocol":"A2A","url":"http://…"}`},
	} {
		next := r.Get(link.path).Str
		if at, err = at.Parse(next); err != nil || next == "" { // A link may be relative.
			return r.Expect(false, link.want)
		}
		r = t.Get(ctx, at.String())
	}
	t.a2a = t.A2A(r)
	if r.Status == 0 { // No response at all.
		return r.Err
	}
	r.Err = nil
	return check.WithCause(NoCard, r.Expect(r.Get("supportedInterfaces.0.url").Exists(), `supportedInterfaces[].url = "http://…"`))
}

// capstoneForged signs in Alice's name with another key.
func capstoneForged(ctx context.Context, t *trial) error {
	alice, err1 := t.identity("alice")
	mallory, err2 := t.identity("mallory")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	impostor := *mallory
	impostor.DID = alice.DID
	return hasStatus(t.signedBy(&impostor).send(ctx, word(), ""), http.StatusUnauthorized)
}

func capstoneSigned(ctx context.Context, t *trial) error {
	alice, err := t.identity("alice")
	if err != nil {
		return err
	}
	return translates(ctx, t.signedBy(alice))
}

// signedBy returns a copy of the trial whose A2A calls are signed by id.
func (t *trial) signedBy(id *did.Identity) *trial {
	signed := *t
	signed.Client = auth.NewClient(id, t.Client)
	signed.a2a = signed.A2A(t.a2a.Card)
	return &signed
}
