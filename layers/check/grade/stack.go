package grade

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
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
		for _, project := range projects {
			answers := choose.Answers{}
			for need := range strings.FieldsSeq(project) {
				maps.Copy(answers, needs[need])
			}
			want := answers.Layers()
			if len(want) == 0 {
				want = []string{"none"}
			}
			r := t.run(ctx, project)
			r.Body = strings.ToLower(r.Body)
			if err := r.Expect(prints(r, want...) == nil, ""); err != nil {
				return err
			}
		}
		return nil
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
	r := t.Get(ctx, t.url+agent.DiscoveryPath)
	for _, link := range [][2]string{
		{`items.0.\@id`, `items[].@id = "http://…"`},
		{`interfaces.#(protocol=="A2A").url`, `interfaces[] = {"protocol":"A2A","url":"http://…"}`},
	} {
		url := r.Get(link[0]).Str
		if err := r.Expect(strings.HasPrefix(url, "http"), link[1]); err != nil {
			return err
		}
		r = t.Get(ctx, url)
	}
	t.a2a = t.A2A(r)
	return r.Has("supportedInterfaces.0.url: string")
}

func capstoneSigned(ctx context.Context, t *trial) error {
	alice, err := t.identity("alice")
	if err != nil {
		return err
	}
	t.Client = auth.NewClient(alice, t.Client)
	t.a2a = t.A2A(t.a2a.Card)
	return translates(ctx, t)
}
