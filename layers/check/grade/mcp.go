package grade

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/mcpserve/revision"
)

// The exercises of 11.1, except for the project.

const (
	mcpSpec        = "MCP " + revision.Stateless + ", "
	toolSpec       = mcpSpec + "server/tools § Tool"
	toolResultSpec = mcpSpec + "server/tools § Tool Result"
	toolErrorSpec  = mcpSpec + "server/tools § Error Handling"
	stdioSpec      = mcpSpec + "basic/transports/stdio"
	httpSpec       = mcpSpec + "basic/transports/streamable-http"
	pagesSpec      = mcpSpec + "server/utilities/pagination"
	responseSpec   = "JSON-RPC 2.0 § 5"

	resultText = "result.content.#.text"
)

// findListed returns the entry of a list, such as "tools", whose field has the
// value. If there is none, the reply's Err says what the list has instead.
func (a *attempt) findListed(ctx context.Context, list, field, value string) probe.Reply {
	r := a.mcp.Call(ctx, list+"/list", nil)
	for _, item := range r.Items("result." + list) {
		if item.Get(field).Str == value {
			return item
		}
	}
	others := r.Get("result." + list + ".#." + field)
	if others.Exists() {
		r.Body = fmt.Sprintf("result.%s[].%s = %s", list, field, others.Raw)
	}
	return probe.Reply{Err: r.Expect(false, fmt.Sprintf("result.%s[].%s = %q", list, field, value))}
}

// callWithWord calls a tool with one argument, and expects a success that repeats its value.
func (a *attempt) callWithWord(ctx context.Context, tool, argument, value string) error {
	return expectSuccessWith(a.mcp.CallTool(ctx, tool, probe.Object{argument: value}), value)
}

func expectSuccessWith(r probe.Reply, word string) error {
	return check.First(expectNoException(r), expectSuccess(r), expectWord(r, resultText, word))
}

func isToolError(r probe.Reply) bool { return r.Get("result.isError").Bool() }

func expectSuccess(r probe.Reply) error {
	return r.Expect(r.Get("result").Exists() && !isToolError(r), "result.isError = false")
}

func expectNoException(r probe.Reply) error {
	// hiddenException is all that the Python SDK says when a tool raises anything but a ToolError.
	hiddenException := regexp.MustCompile(`^Error executing tool \S+$`)
	hidden := isToolError(r) && hiddenException.MatchString(textAt(r, resultText))
	return check.WithCause(Exception, r.Expect(!hidden, ""))
}

// expectNoErrorText expects a success not to say that it is a failure.
func expectNoErrorText(r probe.Reply) error {
	text := textAt(r, resultText)
	saysFailed := rules.LooksLikeError(text) || probe.Reply{Body: text}.Get("success").Raw == "false"
	return check.WithCause(ErrorAsText, r.Expect(!saysFailed, "result.isError = true"))
}

// expectToolError expects a failure that is marked as one, and gives its reason.
func expectToolError(r probe.Reply) error {
	const invalidParams = -32602 // Some SDKs refuse in this way what the schema does not allow.
	if r.Get("error.code").Int() == invalidParams {
		return nil
	}
	// noReason matches an empty text, with or without the words that the Python SDK puts first.
	noReason := regexp.MustCompile(`^(Error executing tool \S+)?\s*$`)
	return check.First(
		r.Equal("result.isError", true),
		expectNoException(r),
		check.WithCause(NoReason, r.Expect(!noReason.MatchString(textAt(r, resultText)), "")),
	)
}

var weatherExercise = Exercise{
	Section: "11.1", ID: "weather", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "weather.listed", spec: toolSpec, run: weatherListed},
		{id: "weather.described", spec: toolSpec, run: weatherDescribed},
		{id: "weather.call", spec: toolResultSpec, run: weatherCall},
		{id: "weather.unknown", spec: toolErrorSpec, run: weatherUnknown},
	},
}

func weatherListed(ctx context.Context, a *attempt) error {
	return a.findListed(ctx, "tools", "name", "get_weather").Err
}

func weatherDescribed(ctx context.Context, a *attempt) error {
	tool := a.findListed(ctx, "tools", "name", "get_weather")
	return check.First(
		expectText(tool, "description"),
		tool.Equal("inputSchema.properties.city.type", "string"),
		tool.Expect(tool.Get(`inputSchema.required.#(=="city")`).Exists(), `inputSchema.required = ["city"]`),
	)
}

// weatherCall asks about the cities of the table. The learner may have put the table into Chinese.
func weatherCall(ctx context.Context, a *attempt) error {
	forecasts := []struct{ city, english, chinese string }{
		{city: "Beijing", english: "sunny", chinese: "晴"},
		{city: "London", english: "rainy", chinese: "雨"},
	}
	for _, forecast := range forecasts {
		r := a.mcp.CallTool(ctx, "get_weather", probe.Object{"city": forecast.city})
		if err := expectSuccessWith(r, forecast.city); err != nil {
			return err
		}
		err := expectWord(r, resultText, forecast.english)
		if err != nil && expectWord(r, resultText, forecast.chinese) != nil {
			return err
		}
	}
	return nil
}

// weatherUnknown accepts made-up weather, or a tool error.
func weatherUnknown(ctx context.Context, a *attempt) error {
	for _, city := range []string{"New " + randomWord(), "新" + randomWord()} {
		r := a.mcp.CallTool(ctx, "get_weather", probe.Object{"city": city})
		err := expectToolError(r)
		if expectSuccess(r) == nil {
			hasNone := strings.Contains(textAt(r, resultText), "None")
			err = check.First(expectNoErrorText(r), expectWord(r, resultText, city), check.WithCause(NoneInText, r.Expect(!hasNone, "")))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var divideExercise = Exercise{
	Section: "11.1", ID: "divide", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "divide.quotient", run: divideQuotient},
		{id: "divide.error", spec: toolErrorSpec, run: divideError},
		{id: "divide.reason", spec: toolErrorSpec, run: divideReason},
	},
}

// divideQuotient tries signs, zero and fractions. Every quotient is exact in a float.
func divideQuotient(ctx context.Context, a *attempt) error {
	even := float64(2 * (1 + rand.N(10)))
	whole := float64(100 + rand.N(900))
	divisions := []struct{ divisor, quotient float64 }{
		{divisor: even, quotient: whole + 0.5},
		{divisor: even, quotient: -whole - 0.5},
		{divisor: -even, quotient: -whole},
		{divisor: -even, quotient: whole},
		{divisor: even, quotient: 0},
		{divisor: 0.5, quotient: whole + 0.25},
		{divisor: 8, quotient: 0.125},
		{divisor: 1.0 / (1 << 40), quotient: whole}, // very small, but not zero
	}
	for _, d := range divisions {
		r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": d.divisor * d.quotient, "b": d.divisor})
		if err := expectQuotient(r, d.quotient); err != nil {
			return err
		}
	}
	return nil
}

// expectQuotient accepts any wording around the number, such as "7 / 2 = 3.5".
func expectQuotient(r probe.Reply, quotient float64) error {
	number := regexp.MustCompile(`-?\d+(\.\d+)?([eE][-+]?\d+)?`)
	if err := expectNoException(r); err != nil {
		return err
	}
	wrong := r.Expect(false, fmt.Sprintf(`result.content[].text = "…%v…"`, quotient))
	numbers := number.FindAllString(textAt(r, resultText), -1)
	if expectSuccess(r) != nil || len(numbers) == 0 {
		return check.WithCause(ValidRefused, wrong)
	}
	for _, text := range numbers {
		got, _ := strconv.ParseFloat(text, 64) // The pattern matches only numbers.
		if math.Abs(got-quotient) < 1e-9 {
			return nil
		}
		if got == math.Floor(quotient) || got == math.Trunc(quotient) {
			wrong = check.WithCause(WholeDivision, wrong)
		}
	}
	return wrong
}

func divideError(ctx context.Context, a *attempt) error {
	for _, dividend := range []int{1 + rand.N(9), 0, -1 - rand.N(9)} {
		r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": dividend, "b": 0})
		if err := r.Equal("result.isError", true); err != nil {
			return err
		}
	}
	return nil
}

func divideReason(ctx context.Context, a *attempt) error {
	// mentionsZero matches the word, or the number 0 by itself but not the 0 in "500".
	mentionsZero := regexp.MustCompile(`(?i)zero|零|(^|[^\d.])0(\.0+)?(\.?$|\.?[^\d.])`)
	r := a.mcp.CallTool(ctx, "divide", probe.Object{"a": 1 + rand.N(9), "b": 0})
	return check.First(
		expectNoException(r),
		r.Expect(mentionsZero.MatchString(textAt(r, resultText)), `result.content[].text = "…zero…" | "… 0 …" | "…零…"`),
	)
}

var logsExercise = Exercise{
	Section: "11.1", ID: "logs", Core: true, start: startOnStdio,
	rules: []rule{
		{id: "logs.call", run: logsCall},
		{id: "logs.stdout", spec: stdioSpec, run: logsStdout},
		{id: "logs.stderr", spec: stdioSpec, run: logsStderr},
	},
}

func logsCall(ctx context.Context, a *attempt) error {
	a.secret = randomWord()
	return a.callWithWord(ctx, "greet", "name", a.secret)
}

func logsStdout(ctx context.Context, a *attempt) error {
	_ = a.mcp.Finish(ctx) // This flushes its output. How it exits does not matter here.
	return a.mcp.Noise()
}

func logsStderr(_ context.Context, a *attempt) error {
	// If Python's logging cannot format a message, it prints a report that has the name in it.
	loggingError := regexp.MustCompile(`(?m)^Message: .*\nArguments: `)
	stderr := a.mcp.Stderr()
	return check.First(
		check.WithCause(LoggingError, probe.Reply{}.Expect(!loggingError.MatchString(stderr), "")),
		probe.Reply{}.Expect(strings.Contains(strings.ToLower(stderr), a.secret), `stderr = "…`+a.secret+`…"`),
	)
}

var contextExercise = Exercise{
	Section: "11.1", ID: "context", start: startWithReadme,
	rules: []rule{
		{id: "context.resource", spec: mcpSpec + "server/resources", run: contextResource},
		{id: "context.prompt", spec: mcpSpec + "server/prompts", run: contextPrompt},
	},
}

func startWithReadme(ctx context.Context, a *attempt) error {
	a.secret = randomWord()
	readme, err := a.tempFile("README.md")
	if err != nil {
		return err
	}
	if err := os.WriteFile(readme, []byte("# Project\n\nIts name is "+a.secret+".\n"), 0o600); err != nil {
		return err
	}
	a.setenv("README", readme)
	return startOnStdio(ctx, a)
}

func contextResource(ctx context.Context, a *attempt) error {
	const uri = "file:///README.md"
	if err := a.findListed(ctx, "resources", "uri", uri).Err; err != nil {
		return err
	}
	r := a.mcp.Call(ctx, "resources/read", probe.Object{"uri": uri})
	return expectWord(r, "result.contents.#.text", a.secret)
}

func contextPrompt(ctx context.Context, a *attempt) error {
	prompt := a.findListed(ctx, "prompts", "name", "code_review")
	required := prompt.Get(`arguments.#(name=="code").required`).Bool()
	if err := prompt.Expect(required, `arguments[] = {"name":"code","required":true}`); err != nil {
		return err
	}
	code := "def " + randomWord() + "(n):\n    return {n % 7}"
	r := a.mcp.Call(ctx, "prompts/get", probe.Object{"name": "code_review", "arguments": probe.Object{"code": code}})
	fromUser := textAt(r, `result.messages.#(role=="user")#.content.text`)
	return r.Expect(strings.Contains(fromUser, code), fmt.Sprintf(`result.messages[] = {"role":"user","content":{"text":%q}}`, "…"+code+"…"))
}

var httpExercise = Exercise{
	Section: "11.1", ID: "http", start: startServer,
	rules: []rule{
		{id: "http.call", spec: httpSpec, run: httpCall},
		{id: "http.origin", spec: httpSpec + " § Security & Endpoint", run: httpOrigin},
	},
}

func httpCall(ctx context.Context, a *attempt) error {
	connection, err := a.MCPHTTP(ctx, a.url+"/mcp", revision.Stateless)
	if err != nil {
		return err
	}
	a.mcp = connection
	return a.callWithWord(ctx, "echo", "text", randomWord())
}

// httpOrigin sends the Origin header of other sites, some of which look local.
func httpOrigin(ctx context.Context, a *attempt) error {
	site := randomWord() + ".example"
	origins := []string{
		"https://" + site,
		"https://localhost." + site,
		"http://localhost." + site,
		"http://127.0.0.1." + site,
		"null", // what a browser sends for a sandboxed page
	}
	for _, origin := range origins {
		r := a.mcp.Raw(ctx, a.mcp.Request(randomWord(), "tools/list", nil), map[string]string{"Origin": origin})
		if err := expectStatus(r, http.StatusForbidden); err != nil {
			return err
		}
	}
	return nil
}

var clientExercise = Exercise{
	Section: "11.1", ID: "client",
	rules: []rule{
		{id: "client.first", spec: pagesSpec, run: clientFirst},
		{id: "client.later", spec: pagesSpec, run: clientLater},
	},
}

func clientFirst(ctx context.Context, a *attempt) error {
	return a.askForTool(ctx, a.serveTools()[0])
}

func clientLater(ctx context.Context, a *attempt) error {
	tools := a.serveTools()
	if err := a.askForTool(ctx, tools[len(tools)-1]); err != nil {
		return err
	}
	return a.askForTool(ctx, tools[len(tools)/2])
}

// A servedTool is a tool that the grader offers to the learner's client.
type servedTool struct {
	name, description, answer string
}

// serveTools serves several pages of tools at $MCP_URL, and returns them in the order of the list.
func (a *attempt) serveTools() []servedTool {
	server := mcp.NewServer(&mcp.Implementation{Name: "toolbox", Version: "1"}, &mcp.ServerOptions{PageSize: 3})
	server.AddReceivingMiddleware(addEmptyPage)
	var tools []servedTool
	for range 10 + rand.N(10) {
		tool := servedTool{name: randomWord(), description: "Looks up " + randomWord(), answer: randomWord()}
		tools = append(tools, tool)
		mcp.AddTool(server, &mcp.Tool{Name: tool.name, Description: tool.description},
			func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
				return textResult(tool.answer), nil, nil
			})
	}
	a.setenv("MCP_URL", a.serve(mcpHandler(server))+"/mcp")
	slices.SortFunc(tools, func(x, y servedTool) int { return strings.Compare(x.name, y.name) })
	return tools
}

// addEmptyPage puts a page with no tools after the first page of the list.
func addEmptyPage(next mcp.MethodHandler) mcp.MethodHandler {
	const mark = "empty:" // in front of the cursor that leads to the empty page
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		list, ok := req.(*mcp.ListToolsRequest)
		if !ok {
			return next(ctx, method, req)
		}
		if list.Params == nil {
			list.Params = &mcp.ListToolsParams{}
		}
		cursor, isEmptyPage := strings.CutPrefix(list.Params.Cursor, mark)
		list.Params.Cursor = cursor
		result, err := next(ctx, method, list)
		if err != nil {
			return nil, err
		}
		page := result.(*mcp.ListToolsResult)
		if isEmptyPage {
			page.Tools = []*mcp.Tool{}
			page.NextCursor = cursor
		} else if cursor == "" {
			page.NextCursor = mark + page.NextCursor
		}
		return page, nil
	}
}

func (a *attempt) askForTool(ctx context.Context, tool servedTool) error {
	return expectLines(a.run(ctx, tool.description), tool.answer)
}

func mcpHandler(server *mcp.Server) http.Handler {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true})
}

func textResult(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

var replyExercise = Exercise{
	Section: "11.1", ID: "reply",
	rules: []rule{
		{id: "reply.number", spec: responseSpec, run: replyNumber},
		{id: "reply.string", spec: responseSpec, run: replyString},
		{id: "reply.big", spec: responseSpec, run: replyBig},
	},
}

func replyNumber(ctx context.Context, a *attempt) error {
	return a.expectSameIDs(ctx, strconv.Itoa(2+rand.N(1000)), "0", strconv.Itoa(-1-rand.N(1000)))
}

func replyString(ctx context.Context, a *attempt) error {
	return a.expectSameIDs(ctx, strconv.Quote(randomWord()), `"7"`, `""`)
}

// replyBig sends an odd number above 2^53, which a float64 cannot hold.
func replyBig(ctx context.Context, a *attempt) error {
	id := strconv.FormatInt(1<<53+2*rand.Int64N(1000)+1, 10)
	return a.expectSameIDs(ctx, id, "-"+id)
}

// expectSameIDs sends a request with each id, given as JSON, and expects the same bytes back.
func (a *attempt) expectSameIDs(ctx context.Context, ids ...string) error {
	var requests, texts []string
	for _, id := range ids {
		text := randomWord()
		texts = append(texts, text)
		requests = append(requests, fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"method":"echo","params":{"text":%q}}`, id, text))
	}
	replies, err := a.runLines(ctx, requests)
	if err != nil {
		return err
	}
	for i, r := range replies {
		idErr := r.Expect(r.Get("id").Raw == ids[i], "id = "+ids[i])
		asFloat, _ := strconv.ParseFloat(ids[i], 64) // It is 0 for a string.
		if asFloat > 1<<52 && r.Get("id").Num == asFloat {
			idErr = check.WithCause(Rounded, idErr)
		}
		if err := check.First(idErr, r.Equal("jsonrpc", "2.0"), r.Equal("result", texts[i])); err != nil {
			return err
		}
	}
	return nil
}
