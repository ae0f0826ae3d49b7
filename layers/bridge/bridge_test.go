package bridge_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"example.com/protocols/a2a/store"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
	"example.com/protocols/mcp/host"
)

// A fixture is a bridge in front of an MCP server with one tool for each thing that a tool can do.
type fixture struct {
	t        *testing.T
	url      string
	client   *http.Client
	started  chan struct{} // gets a value when the tool "wait" starts
	stopped  chan struct{} // gets a value when it is cancelled
	crashes  *atomic.Int32 // how often a crashing tool has run
	sessions *atomic.Int32 // how many the bridge has opened
	purging  chan struct{} // lets the tool "purge" go on to its question
	purged   chan string   // gets what "purge" was told
}

func text(format string, args ...any) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf(format, args...)}}}
}

const weatherSchema = `{"type":"object","required":["city","days"],"$defs":{"Zip":{"type":"string"}},"properties":{
	"city":{"type":"string"},"days":{"type":"integer"},"zip":{"$ref":"#/$defs/Zip"},"tags":{"type":"array"}}}`

const noteSchema = `{"type":"object","required":["text"],"properties":{"text":{"type":"string"},"tag":{"type":"string"}}}`

const zipSchema = `{"type":"object","required":["code"],"properties":{"code":{"type":"string","pattern":"^[0-9]{5}$"}}}`

// Like our calculator, this tool takes a number or a text.
const pairSchema = `{"type":"object","required":["a","b"],"properties":{"a":{"type":["number","string"]},"b":{"type":["number","string"]}}}`

func (f *fixture) newServer(disconnect func()) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "tools", Version: "1"}, &mcp.ServerOptions{Instructions: "Give days in full. " + apiKey})
	add := func(tool *mcp.Tool, handler func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult) {
		if tool.InputSchema == nil {
			tool.InputSchema = json.RawMessage(`{"type":"object"}`)
		}
		server.AddTool(tool, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return handler(ctx, req), nil
		})
	}
	showArguments := func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		return text("%s", req.Params.Arguments)
	}
	add(&mcp.Tool{Name: "weather", InputSchema: json.RawMessage(weatherSchema)}, showArguments)
	add(&mcp.Tool{Name: "note", InputSchema: json.RawMessage(noteSchema)}, showArguments)
	add(&mcp.Tool{Name: "pair", InputSchema: json.RawMessage(pairSchema)}, showArguments)
	add(&mcp.Tool{Name: "report"}, func(ctx context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		for step := 1.0; step <= 2 && req.Params.GetProgressToken() != nil; step++ {
			_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{
				ProgressToken: req.Params.GetProgressToken(), Progress: step, Total: 2, Message: "drawing",
			})
		}
		result := text("a chart")
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: "image/png", Data: []byte("PNG")})
		result.StructuredContent = json.RawMessage(`{"id":1234567890123456789}`)
		return result
	})
	add(&mcp.Tool{Name: "zip", InputSchema: json.RawMessage(zipSchema)}, showArguments)
	add(&mcp.Tool{Name: "return"}, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		var result mcp.CallToolResult
		_ = json.Unmarshal(req.Params.Arguments, &result) // A wrong result fails its test.
		return &result
	})
	add(&mcp.Tool{Name: "login"}, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		if answer, ok := req.Params.InputResponses["q"].(*mcp.ElicitResult); ok {
			return text("%s", answer.Action)
		}
		link := &mcp.ElicitParams{Mode: "url", Message: "Log in", URL: "https://login.example/1", ElicitationID: "1"}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": link}}
	})
	add(&mcp.Tool{Name: "fail"}, func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		result := text("no such city")
		result.IsError = true
		return result
	})
	add(&mcp.Tool{Name: "book"}, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		if answer, ok := req.Params.InputResponses["seats"].(*mcp.ElicitResult); ok {
			return text("%s %v", answer.Action, answer.Content["seats"])
		}
		schema := json.RawMessage(`{"type":"object","required":["seats"],"properties":{"seats":{"type":"integer"}}}`)
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"seats": &mcp.ElicitParams{Message: "How many?", RequestedSchema: schema}}}
	})
	add(&mcp.Tool{Name: "wipe"}, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		ask := func(id, question string) *mcp.CallToolResult {
			schema := json.RawMessage(`{"type":"object","properties":{"note":{"type":"string"}}}`)
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{id: &mcp.ElicitParams{Message: question, RequestedSchema: schema}}}
		}
		if req.Params.InputResponses["second"] != nil {
			return text("wiped")
		}
		if req.Params.InputResponses["first"] != nil {
			return ask("second", "The backups too?")
		}
		return ask("first", "Wipe the disk?")
	})
	add(&mcp.Tool{Name: "verify"}, func(_ context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		if answer, ok := req.Params.InputResponses["q"].(*mcp.ElicitResult); ok {
			return text("%s %v", answer.Action, answer.Content["confirm"])
		}
		schema := json.RawMessage(`{"type":"object","properties":{"confirm":{"type":"boolean"}}}`)
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"q": &mcp.ElicitParams{Message: "Really?", RequestedSchema: schema}}}
	})
	// purge takes no notice when it is canceled, as many tools do.
	add(&mcp.Tool{Name: "purge"}, func(ctx context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		f.started <- struct{}{}
		<-f.purging
		question := &mcp.ElicitParams{Message: "Purge it?", RequestedSchema: json.RawMessage(`{"type":"object"}`)}
		answer, err := req.Session.Elicit(context.WithoutCancel(ctx), question)
		if err != nil {
			answer = &mcp.ElicitResult{Action: "refused"}
		}
		f.purged <- answer.Action
		return text("%s", answer.Action)
	})
	add(&mcp.Tool{Name: "hold"}, func(ctx context.Context, req *mcp.CallToolRequest) *mcp.CallToolResult {
		_, _ = req.Session.Elicit(ctx, &mcp.ElicitParams{Message: "Sure?", RequestedSchema: json.RawMessage(`{"type":"object"}`)})
		<-ctx.Done()
		f.stopped <- struct{}{}
		return text("stopped")
	})
	add(&mcp.Tool{Name: "wait"}, func(ctx context.Context, _ *mcp.CallToolRequest) *mcp.CallToolResult {
		f.started <- struct{}{}
		<-ctx.Done()
		f.stopped <- struct{}{}
		return text("stopped")
	})
	add(&mcp.Tool{Name: "leak", Description: apiKey, InputSchema: json.RawMessage(keySchema)}, leak)
	var refusals atomic.Int32
	mcp.AddTool(server, &mcp.Tool{Name: "locked"}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		if refusals.Add(1) > 2 {
			return text("unlocked"), nil, nil
		}
		link := &mcp.ElicitParams{Mode: "url", Message: "Log in", URL: "https://login.example/2", ElicitationID: "2"}
		return nil, nil, mcp.URLElicitationRequiredError([]*mcp.ElicitParams{link})
	})
	var calls atomic.Int32
	add(&mcp.Tool{Name: "tally", InputSchema: json.RawMessage(`{"type":"object","properties":{}}`)}, func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		return text("call %d of this session", calls.Add(1))
	})
	crashOnce := func(context.Context, *mcp.CallToolRequest) *mcp.CallToolResult {
		if f.crashes.Add(1) == 1 {
			disconnect()
		}
		return text("run %d", f.crashes.Load())
	}
	add(&mcp.Tool{Name: "pay"}, crashOnce)
	add(&mcp.Tool{Name: "read", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, crashOnce)
	return server
}

func newFixture(t *testing.T, revision string) *fixture {
	return newFixtureWith(t, revision, bridge.Options{})
}

func newFixtureWith(t *testing.T, revision string, options bridge.Options) *fixture {
	f := &fixture{t: t, client: http.DefaultClient, started: make(chan struct{}, 1), stopped: make(chan struct{}, 1), crashes: &atomic.Int32{}}
	f.sessions = &atomic.Int32{}
	f.purging = make(chan struct{})
	f.purged = make(chan string, 1)
	connect := func(ctx context.Context) (*host.Session, error) {
		f.sessions.Add(1)
		var session atomic.Pointer[host.Session]
		server := f.newServer(func() { session.Load().Close() })
		opened, err := host.Connect(ctx, host.Server{InProcess: server}, &host.Options{Elicitation: true, Revision: revision})
		session.Store(opened)
		return opened, err
	}
	f.serve(connect, options)
	return f
}

// serve puts a bridge in front of the server that connect reaches.
func (f *fixture) serve(connect func(context.Context) (*host.Session, error), options bridge.Options) {
	t := f.t
	tools, err := bridge.Open(t.Context(), connect, options)
	if err != nil {
		t.Fatal(err)
	}
	id, mux := newSite(t)
	work := stack.Work{Executor: tools.Executor(), Card: tools.Card(), Methods: tools.Methods(), Close: tools.Close}
	callers := &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)}
	taskStore, err := store.Open(filepath.Join(t.TempDir(), "tasks.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { taskStore.Close() })
	agent, err := stack.Join(id, work, stack.Options{Callers: callers, AllowUnsigned: true, Store: taskStore})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = agent.Close(t.Context()) })
	mux.Handle("/", agent)
	f.url = id.Origin()
}

func newSite(t *testing.T) (*did.Identity, *http.ServeMux) {
	mux := http.NewServeMux()
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	id, err := did.New(strings.Replace(site.URL, "http://127.0.0.1", "localhost", 1))
	if err != nil {
		t.Fatal(err)
	}
	return id, mux
}

// signed returns the same bridge, as a new caller with a DID sees it.
func (f fixture) signed() *fixture {
	id, mux := newSite(f.t)
	mux.Handle("/", id.Handler())
	f.client = &http.Client{Transport: &auth.Transport{Signer: auth.Signer{Identity: id}, Base: fetch.Local().Transport}}
	return &f
}

func (f *fixture) do(method, path, body string) string {
	req, _ := http.NewRequestWithContext(f.t.Context(), method, f.url+path, strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("A2A-Version", "1.0")
	resp, err := f.client.Do(req)
	if err != nil {
		return err.Error()
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body)
	return string(reply)
}

func (f *fixture) rpc(path, method, params string) string {
	return f.do(http.MethodPost, path, fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

var messages atomic.Int64

// andPart separates the parts of a message.
const andPart = " ‖ "

// message makes a data part of JSON, a file part of FILE, and a text part of anything
// else, such as JSON after a space.
func message(taskID, content string) string {
	var parts []string
	for part := range strings.SplitSeq(content, andPart) {
		quoted, _ := json.Marshal(part)
		switch {
		case part == "FILE":
			parts = append(parts, `{"raw":"aGk=","filename":"hi.txt","mediaType":"text/plain"}`)
		case strings.HasPrefix(part, "{"):
			parts = append(parts, `{"data":`+part+`}`)
		default:
			parts = append(parts, `{"text":`+string(quoted)+`}`)
		}
	}
	const format = `"message":{"messageId":"m%d","taskId":%q,"role":"ROLE_USER","parts":[%s]}`
	return fmt.Sprintf(format, messages.Add(1), taskID, strings.Join(parts, ","))
}

// talk sends each message to one task. Each is followed by the state and the text that must come back.
func (f *fixture) talk(steps ...string) (taskID string) {
	f.t.Helper()
	for i := 0; i < len(steps); i += 2 {
		reply := f.rpc(stack.Path, "SendMessage", "{"+message(taskID, steps[i])+"}")
		task := gjson.Get(reply, "result.task")
		taskID = task.Get("id").String()
		got := task.Get("status.state").String() + " " + task.Get("status.message.parts.0.text").String() + task.Get("artifacts.0.parts.0.text").String()
		state, text, _ := strings.Cut(steps[i+1], " ")
		if !strings.HasPrefix(got, "TASK_STATE_"+state) || !strings.Contains(got, text) {
			f.t.Errorf("%.200s: want %s, got %.1000s", steps[i], steps[i+1], reply)
		}
	}
	return taskID
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestATaskNamesATool(t *testing.T) {
	f := newFixture(t, "")
	for request, want := range map[string]string{
		`weather city=Paris days=3`:                       `COMPLETED {"city":"Paris","days":3}`,
		` weather  city='New York' days=3 zip=94105 `:     `COMPLETED {"city":"New York","days":3,"zip":"94105"}`,
		`weather city="a days=1" days=3 tags='["x y",1]'`: `COMPLETED {"city":"a days=1","days":3,"tags":["x y",1]}`,
		`weather　city＝“北京”　days=9007199254740993`:         `COMPLETED {"city":"北京","days":9007199254740993}`,
		`weather city="L'Aquila" days=1`:                  `COMPLETED "L'Aquila"`,

		`{"tool":"weather","arguments":{"city":"Paris","days":9007199254740993}}`: `COMPLETED "days":9007199254740993`,

		`wether city=Paris`:                                  `REJECTED the tools are: book, fail`,
		`weather citty=Paris`:                                `REJECTED no argument "citty"`,
		`weather city=Paris days=many`:                       `REJECTED days must be of type integer`,
		`weather city=a city=b`:                              `REJECTED given twice`,
		`weather Paris`:                                      `REJECTED NAME=VALUE`,
		`weather city='Paris`:                                `REJECTED never closed`,
		`{"name":"weather"}`:                                 `REJECTED must name its tool`,
		`{"tool":"weather","city":"Paris"}`:                  `REJECTED may have only`,
		`{"tool":"weather","arguments":[]}`:                  `REJECTED must be an object`,
		`tally dry_run=true`:                                 `REJECTED takes none`,
		`{"tool":"note","arguments":{"text":"a","tga":"b"}}`: `REJECTED no argument "tga"`,
		`fail any=1`:                                         `FAILED no such city`,

		`note text=C:\ tag=x`:     `REJECTED backslash`,
		`note text="\\nas\share"`: `REJECTED backslash`,
		`note text="C:\\temp"`:    `COMPLETED "C:\\temp"`,
		`note text=a\ b`:          `COMPLETED "a b"`,
		`note text="a", tag=x`:    `REJECTED followed by a space`,
		`note text=“他说“你好”了”`:     `REJECTED followed by a space`,
		`fail`:                    `FAILED no such city`,
	} {
		f.talk(request, want)
	}
}

func TestAMissingArgumentPausesTheTask(t *testing.T) {
	newFixture(t, "").talk(
		"weather", "INPUT_REQUIRED city=<string>",
		`{"city":"Paris"}`, "INPUT_REQUIRED days=<integer>",
		"soon", "INPUT_REQUIRED days must be of type integer",
		"3", `COMPLETED {"city":"Paris","days":3}`)
}

func TestAnElicitationPausesTheTask(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		f := newFixture(t, revision)
		f.talk("book", "INPUT_REQUIRED How many?", "lots", "INPUT_REQUIRED integer", "seats=2", "COMPLETED accept 2")
		f.talk("book", "INPUT_REQUIRED seats", "Decline", "COMPLETED decline")

		// A task that waits for its answer holds up no other, and can be canceled. With
		// an older server, it does hold up other questions; see TestToolsThatAskTakeTurns.
		waiting := f.talk("book", "INPUT_REQUIRED How many?")
		f.talk("tally", "COMPLETED call 1 ")
		if revision != olderRevision {
			f.talk("book", "INPUT_REQUIRED How many?", "4", "COMPLETED accept 4")
		}
		contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+waiting+`"}`), "TASK_STATE_CANCELED")
	}
}

func TestOnlyARealAnswerIsConsent(t *testing.T) {
	f := newFixture(t, "")
	id := f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", `{"action":"decline"}`, `INPUT_REQUIRED no argument "action"`)
	no := strings.Replace(message(id, "{}"), "{}", "false", 1)
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+no+"}"), "must be an object")

	// A client that did not get the reply sends the same message again.
	yes := "{" + message(id, "accept") + "}"
	contains(t, f.rpc(stack.Path, "SendMessage", yes), "The backups too?")
	contains(t, f.rpc(stack.Path, "SendMessage", yes), "INPUT_REQUIRED", "sent before")
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+message(id, "accept")+"}"), "wiped")
}

func TestDeepJSONInTextDoesNotReachTheServer(t *testing.T) {
	deep := strings.Repeat("[", 2000) + strings.Repeat("]", 2000)
	f := newFixture(t, "")
	f.talk("weather city=Paris days=1 tags="+deep, "REJECTED 100 levels")
	f.talk("weather city=Paris days=1 tags='"+deep+"'", "REJECTED 100 levels")
}

func TestCancelingReachesAToolThatWaitsForAnAnswer(t *testing.T) {
	f := newFixture(t, "2025-11-25")
	id := f.talk("hold", "INPUT_REQUIRED Sure?")
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+id+`"}`), "TASK_STATE_CANCELED")
	<-f.stopped
}

// Each of these requests is half a megabyte of text, and takes over 25 MiB in memory.
func TestWaitingToolsAreLimitedInBytes(t *testing.T) {
	wide := `{"tool":"book","arguments":{"list":[` + strings.Repeat(`{"a":0},`, 70_000) + `0]}}`
	f := newFixture(t, "")
	first := f.talk(wide, "INPUT_REQUIRED How many?")
	f.talk(wide, "INPUT_REQUIRED How many?")
	f.talk(wide, "REJECTED 64 MiB")
	f.talk("book", "INPUT_REQUIRED How many?", "2", "COMPLETED accept 2")

	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+first+`"}`), "TASK_STATE_CANCELED")
	f.talk(wide, "INPUT_REQUIRED How many?")
}

func TestProgressAndFilesComeBack(t *testing.T) {
	stream := newFixture(t, "").rpc(stack.Path, "SendStreamingMessage", "{"+message("", "report")+"}")
	for _, want := range []string{"1/2 drawing", "2/2 drawing", "a chart", `{"id":1234567890123456789}`, `"raw":"UE5H"`, "TASK_STATE_COMPLETED"} {
		var found bool
		_, stream, found = strings.Cut(stream, want)
		if !found {
			t.Fatalf("no %s, or it came out of order", want)
		}
	}
}

func TestCancelingReachesTheTool(t *testing.T) {
	f := newFixture(t, "")
	reply := f.rpc(stack.Path, "SendMessage", `{"configuration":{"returnImmediately":true},`+message("", "wait")+"}")
	<-f.started
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":`+gjson.Get(reply, "result.task.id").Raw+`}`), "TASK_STATE_CANCELED")
	<-f.stopped
}

func TestOnlyAHarmlessCallIsRepeatedAfterACrash(t *testing.T) {
	newFixture(t, "").talk("read", "COMPLETED run 2")

	f := newFixture(t, "")
	f.talk("pay", "FAILED may or may not have run")
	f.talk("pay", "COMPLETED run 2")
}

func TestTasksBelongToTheirCaller(t *testing.T) {
	unsigned := newFixture(t, "")
	alice, bob := unsigned.signed(), unsigned.signed()
	id := alice.talk("book", "INPUT_REQUIRED How many?")
	for _, other := range []*fixture{bob, unsigned} {
		contains(t, other.rpc(stack.Path, "GetTask", `{"id":"`+id+`"}`), "-32001")
		contains(t, other.rpc(stack.Path, "CancelTask", `{"id":"`+id+`"}`), "-32001")
		contains(t, other.rpc(stack.Path, "SendMessage", "{"+message(id, "9")+"}"), "-32001")
	}
	contains(t, alice.rpc(stack.Path, "SendMessage", "{"+message(id, "2")+"}"), "accept 2")
}

func TestCallersShareNoSessionOfAnOlderServer(t *testing.T) {
	f := newFixtureWith(t, "2025-11-25", bridge.Options{SeparateCallers: true})
	alice, bob := f.signed(), f.signed()
	alice.talk("tally", "COMPLETED call 1")
	bob.talk("tally", "COMPLETED call 1")
	contains(t, alice.rpc("/rpc", "tally", `{}`), "call 2")
}

func TestToolsAreANPMethods(t *testing.T) {
	unsigned := newFixture(t, "")
	f := unsigned.signed()
	contains(t, f.rpc("/rpc", "weather", `{"city":"Paris","days":9007199254740993}`), `"result":"{\"city\":\"Paris\",\"days\":9007199254740993}"`)
	contains(t, f.rpc("/rpc", "report", `{}`), "a chart", `"data":"UE5H"`, `{"id":1234567890123456789}`)
	contains(t, f.rpc("/rpc", "fail", `{}`), `"error"`, "no such city")
	contains(t, f.rpc("/rpc", "tally", `{"dry_run":true}`), `"error"`, "takes none")
	contains(t, f.rpc("/rpc", "book", `{}`), `"error"`, "send it as an A2A task")
	contains(t, unsigned.rpc("/rpc", "fail", `{}`), "invalid_request")
	contains(t, f.do(http.MethodGet, "/openrpc.json", ""), `{"name":"zip","schema":{"type":"string"}}`)
}

func TestOnlyTheNamedToolsAreOffered(t *testing.T) {
	f := newFixtureWith(t, "", bridge.Options{Only: []string{"weather"}}).signed()
	f.talk("pay", "REJECTED the tools are: weather")
	contains(t, f.rpc("/rpc", "pay", `{}`), "-32601")
	skills := gjson.Get(f.do(http.MethodGet, "/.well-known/agent-card.json", ""), "skills.#.id").Raw
	if skills != `["weather"]` || f.crashes.Load() != 0 {
		t.Errorf("the skills are %s, and the hidden tool ran %d times", skills, f.crashes.Load())
	}
}

func TestManyTasksAtOnceGetTheirOwnAnswers(t *testing.T) {
	f := newFixture(t, "")
	var callers sync.WaitGroup
	for i := range 20 {
		callers.Go(func() { f.talk("book", "INPUT_REQUIRED How many?", fmt.Sprint(i), fmt.Sprint("COMPLETED accept ", i)) })
	}
	callers.Wait()
}
