package grade

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

const (
	mcpSpec   = "MCP " + probe.Modern + ", "
	readmeURI = "file:///README.md"
)

func mcpExercises() []Exercise {
	const tool, failing, stdio = mcpSpec + "server/tools § Tool", mcpSpec + "server/tools § Error Handling", mcpSpec + "basic/transports/stdio"
	const streamable, paging = mcpSpec + "basic/transports/streamable-http", mcpSpec + "server/utilities/pagination"
	return []Exercise{
		{"11.1", "weather", true, onStdio, []rule{
			{"weather.listed", tool, weatherListed},
			{"weather.described", tool, weatherDescribed},
			{"weather.call", mcpSpec + "server/tools § Tool Result", func(ctx context.Context, t *trial) error {
				return t.repeats(ctx, "get_weather", "city", word())
			}},
		}},
		{"11.1", "divide", true, onStdio, []rule{
			{"divide.quotient", "", divideQuotient},
			{"divide.error", failing, func(ctx context.Context, t *trial) error {
				return divideByZero(ctx, t).Equal("result.isError", true)
			}},
			{"divide.reason", failing, divideReason},
		}},
		{"11.1", "logs", true, onStdio, []rule{
			{"logs.call", "", func(ctx context.Context, t *trial) error {
				t.secret = word()
				return t.repeats(ctx, "greet", "name", t.secret)
			}},
			{"logs.stdout", stdio, func(ctx context.Context, t *trial) error {
				_ = t.mcp.Finish(ctx) // This flushes its output. How it exits is not the point here.
				return t.mcp.Noise()
			}},
			{"logs.stderr", stdio, func(_ context.Context, t *trial) error {
				return probe.Reply{}.Expect(strings.Contains(strings.ToLower(t.mcp.Stderr()), t.secret), `stderr = "…`+t.secret+`…"`)
			}},
		}},
		{"11.1", "context", false, startWithReadme, []rule{
			{"context.resource", mcpSpec + "server/resources", contextResource},
			{"context.prompt", mcpSpec + "server/prompts", contextPrompt},
		}},
		{"11.1", "http", false, asServer, []rule{
			{"http.call", streamable, httpCall},
			{"http.origin", streamable + " § Security & Endpoint", httpOrigin},
		}},
		{"11.1", "client", false, nil, []rule{
			{"client.first", paging, findsTool(func(int) int { return 0 })},
			{"client.later", paging, findsTool(func(tools int) int { return tools - 1 }, func(tools int) int { return tools / 2 })},
		}},
		{"11.1", "reply", false, nil, []rule{
			{"reply.number", "JSON-RPC 2.0 § 5", keepsID(func() string { return strconv.Itoa(rand.N(1000)) })},
			{"reply.string", "JSON-RPC 2.0 § 5", keepsID(func() string { return strconv.Quote(word()) })},
			{"reply.big", "JSON-RPC 2.0 § 5", keepsID(func() string { return fmt.Sprint(1<<53 + 2*rand.Int64N(1000) + 1) })},
		}},
	}
}

// repeats calls a tool with one argument, and expects a success that has its value in it.
func (t *trial) repeats(ctx context.Context, tool, argument, value string) error {
	return succeeds(t.mcp.CallTool(ctx, tool, probe.Object{argument: value}), value)
}

// succeeds expects a tool's result that is no error, and has the word in it.
func succeeds(r probe.Reply, word string) error {
	return cmp.Or(r.Expect(!r.Get("result.isError").Bool(), "result.isError = false"), contains(r, "result.content", word))
}

// listed narrows a list to the entry whose field has the value, or else reports that there is none.
func (t *trial) listed(ctx context.Context, list, field, value string) probe.Reply {
	r := t.mcp.Call(ctx, list+"/list", nil)
	for _, item := range r.Items("result." + list) {
		if item.Get(field).Str == value {
			return item
		}
	}
	if entries := r.Get("result." + list + ".#." + field); entries.Exists() {
		r.Body = fmt.Sprintf("result.%s[].%s = %s", list, field, entries.Raw)
	}
	return probe.Reply{Err: r.Expect(false, fmt.Sprintf("result.%s[].%s = %q", list, field, value))}
}

func weatherListed(ctx context.Context, t *trial) error {
	return t.listed(ctx, "tools", "name", "get_weather").Err
}

func weatherDescribed(ctx context.Context, t *trial) error {
	tool := t.listed(ctx, "tools", "name", "get_weather")
	return cmp.Or(
		tool.Expect(tool.Get("description").Str != "", `description = "…"`),
		tool.Equal("inputSchema.properties.city.type", "string"),
		contains(tool, "inputSchema.required", "city"))
}

func divideQuotient(ctx context.Context, t *trial) error {
	b, quotient := 2*(1+rand.N(10)), float64(100+rand.N(900))+0.5 // The half shows up a division of integers.
	r := t.mcp.CallTool(ctx, "divide", probe.Object{"a": float64(b) * quotient, "b": b})
	return succeeds(r, fmt.Sprint(quotient))
}

func divideByZero(ctx context.Context, t *trial) probe.Reply {
	return t.mcp.CallTool(ctx, "divide", probe.Object{"a": 1 + rand.N(9), "b": 0})
}

func divideReason(ctx context.Context, t *trial) error {
	r := divideByZero(ctx, t)
	text := strings.ToLower(r.Get("result.content.0.text").Str)
	return r.Expect(strings.Contains(text, "zero") || strings.ContainsAny(text, "0零"), `result.content.0.text = "…zero…" | "…0…" | "…零…"`)
}

// tempFile returns the path for a file that lasts as long as the trial.
func (t *trial) tempFile(name string) (string, error) {
	dir, err := os.MkdirTemp("", "protocols-grade")
	t.atEnd(func() { os.RemoveAll(dir) })
	return filepath.Join(dir, name), err
}

func startWithReadme(ctx context.Context, t *trial) error {
	t.secret = word()
	readme, err := t.tempFile("README.md")
	if err == nil {
		err = os.WriteFile(readme, []byte("# Project "+t.secret+"\n"), 0o600)
	}
	if err != nil {
		return err
	}
	t.setenv("README", readme)
	return onStdio(ctx, t)
}

func contextResource(ctx context.Context, t *trial) error {
	if err := t.listed(ctx, "resources", "uri", readmeURI).Err; err != nil {
		return err
	}
	return contains(t.mcp.Call(ctx, "resources/read", probe.Object{"uri": readmeURI}), "result.contents.0.text", t.secret)
}

func contextPrompt(ctx context.Context, t *trial) error {
	prompt := t.listed(ctx, "prompts", "name", "code_review")
	if err := cmp.Or(prompt.Equal("arguments.0.name", "code"), prompt.Equal("arguments.0.required", true)); err != nil {
		return err
	}
	code := word() + "()"
	r := t.mcp.Call(ctx, "prompts/get", probe.Object{"name": "code_review", "arguments": probe.Object{"code": code}})
	return cmp.Or(r.Equal("result.messages.0.role", "user"), contains(r, "result.messages", code))
}

func httpCall(ctx context.Context, t *trial) (err error) {
	if t.mcp, err = t.MCPHTTP(ctx, t.url+"/mcp", probe.Modern); err != nil {
		return err
	}
	return t.repeats(ctx, "echo", "text", word())
}

func httpOrigin(ctx context.Context, t *trial) error {
	r := t.mcp.Raw(ctx, t.mcp.Request(word(), "tools/list", nil), map[string]string{"Origin": "https://" + word() + ".example"})
	return hasStatus(r, http.StatusForbidden)
}

// hasStatus expects an HTTP status, even one that a probe takes for no answer.
func hasStatus(r probe.Reply, status int) error {
	if r.Status != 0 {
		r.Err = nil
	}
	return r.HasStatus(status)
}

// serveMCP gives the program an MCP server to call.
func (t *trial) serveMCP(server *mcp.Server) {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
	t.setenv("MCP_URL", t.serve(handler)+"/mcp")
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

// findsTool serves several pages of tools, and asks for each that is picked by its place in the list.
func findsTool(picks ...func(tools int) int) step {
	return func(ctx context.Context, t *trial) error {
		server := mcp.NewServer(&mcp.Implementation{Name: "toolbox", Version: "1"}, &mcp.ServerOptions{PageSize: 3})
		var names []string
		descriptions, answers := map[string]string{}, map[string]string{}
		for range 10 + rand.N(10) {
			name, answer := word(), word()
			names, descriptions[name], answers[name] = append(names, name), "Looks up "+word(), answer
			mcp.AddTool(server, &mcp.Tool{Name: name, Description: descriptions[name]},
				func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
					return textResult(answer), nil, nil
				})
		}
		slices.Sort(names) // as the SDK lists them
		t.serveMCP(server)
		for _, pick := range picks {
			name := names[pick(len(names))]
			if err := prints(t.run(ctx, descriptions[name]), answers[name]); err != nil {
				return err
			}
		}
		return nil
	}
}

// keepsID sends requests whose ids are written by newID, and compares the very bytes.
func keepsID(newID func() string) step {
	return func(ctx context.Context, t *trial) error {
		ids, texts := []string{newID(), newID()}, []string{word(), word()}
		var requests []string
		for i, id := range ids {
			requests = append(requests, fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"method":"echo","params":{"text":%q}}`, id, texts[i]))
		}
		return t.answersEach(ctx, requests, func(i int, r probe.Reply) error {
			err := r.Expect(r.Get("id").Raw == ids[i], "id = "+ids[i])
			if sent, _ := strconv.ParseFloat(ids[i], 64); sent > 1<<52 && r.Get("id").Num == sent {
				err = check.WithCause(Rounded, err)
			}
			return cmp.Or(err, r.Equal("jsonrpc", "2.0"), r.Equal("result", texts[i]))
		})
	}
}
