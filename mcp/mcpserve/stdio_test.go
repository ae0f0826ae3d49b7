package mcpserve_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/goleak"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func ExampleStdio() {
	in := strings.NewReader("{bad\n" + `{"jsonrpc":"2.0","id":1,"method":"ping"}`)
	if err := mcpserve.Stdio(context.Background(), calculator.New(), in, os.Stdout, nil); err != nil {
		fmt.Println(err)
	}
	// Output:
	// {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"not JSON; send each message on one line, in UTF-8"}}
	// {"jsonrpc":"2.0","id":1,"result":{}}
}

const (
	meta       = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	initialize = `{"jsonrpc":"2.0","id":"hi","method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{}}}`
	oldCall    = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"add","arguments":{"a":123,"b":456}}}`
)

var quiet = &mcpserve.Options{Logger: slog.New(slog.DiscardHandler)}

func call(id any, tool string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%v,"method":"tools/call","params":{%s,"name":%q,"arguments":{"a":123,"b":456}}}`, id, meta, tool)
}

// padded returns a call of exactly size bytes.
func padded(id, size int) string {
	line := call(id, "add")
	return "{" + strings.Repeat(" ", size-len(line)) + line[1:]
}

// withTool returns the calculator with one more tool.
func withTool(name string, run func(context.Context) string) *mcp.Server {
	server := calculator.New()
	server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}},
		func(ctx context.Context, _ *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: run(ctx)}}}, nil
		})
	return server
}

func panicky() *mcp.Server {
	return withTool("panic", func(context.Context) string { panic("a secret") })
}

// gist boils a reply down to ID=TEXT, ID=CODE or ID=ok, and a batch to [A B].
func gist(t *testing.T, line string) string {
	t.Helper()
	var batch []json.RawMessage
	if json.Unmarshal([]byte(line), &batch) == nil {
		var gists []string
		for _, item := range batch {
			gists = append(gists, gist(t, string(item)))
		}
		slices.Sort(gists)
		return fmt.Sprint(gists)
	}
	var reply struct {
		ID     json.RawMessage
		Method string
		Error  *struct{ Code int }
		Result struct{ Content []struct{ Text string } }
	}
	switch err := json.Unmarshal([]byte(line), &reply); {
	case err != nil || strings.Contains(line, "a secret"):
		t.Errorf("bad reply %.200q: %v", line, err)
	case reply.Method != "":
		return reply.Method
	case reply.Error != nil:
		return fmt.Sprintf("%s=%d", reply.ID, reply.Error.Code)
	case len(reply.Result.Content) > 0:
		return fmt.Sprintf("%s=%s", reply.ID, reply.Result.Content[0].Text)
	}
	return fmt.Sprintf("%s=ok", reply.ID)
}

// pipe serves input to its end, and returns the gists of the replies, sorted.
func pipe(t *testing.T, server *mcp.Server, input string) (gists []string) {
	t.Helper()
	var out strings.Builder
	if err := mcpserve.Stdio(t.Context(), server, strings.NewReader(input), &out, quiet); err != nil {
		t.Error(err)
	}
	for line := range strings.Lines(out.String()) {
		gists = append(gists, gist(t, line))
	}
	slices.Sort(gists)
	return gists
}

var oddLines = map[string]struct{ line, want string }{
	"not JSON":          {`{bad`, "null=-32700"},
	"a header":          {`Content-Length: 52`, "null=-32700"},
	"two on a line":     {call(1, "add") + call(2, "add"), "null=-32700"},
	"UTF-16":            {"\xff\xfe{\x00}\x00", "null=-32700"},
	"deep":              {strings.Repeat("[", 20000) + strings.Repeat("]", 20000), "null=-32700"},
	"deep params":       {`{"jsonrpc":"2.0","id":1,"method":"ping","params":` + strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "}", "1=-32600"},
	"empty object":      {`{}`, "null=-32600"},
	"null":              {`null`, "null=-32600"},
	"number":            {`42`, "null=-32600"},
	"empty batch":       {`[]`, "null=-32600"},
	"no version":        {`{"id":1,"method":"ping"}`, "1=-32600"},
	"no method":         {`{"jsonrpc":"2.0","id":"x"}`, `"x"=-32600`},
	"object id":         {call(`{}`, "add"), "null=-32600"},
	"null id":           {call("null", "add"), "null=-32600"},
	"fractional id":     {call(1.5, "add"), "null=-32600"},
	"long id":           {call(9007199254740993, "add"), "9007199254740993=579"},
	"BOM":               {"\uFEFF" + call(1, "add"), "1=579"},
	"space after":       {call(1, "add") + " \r", "1=579"},
	"unknown tool":      {call(1, "sqrt"), "1=-32602"},
	"panic":             {call(1, "panic"), "1=-32603"},
	"blank":             {" \r", ""},
	"notification":      {`{"jsonrpc":"2.0","method":"notifications/unheard-of"}`, ""},
	"stray error":       {`{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":""}}`, ""},
	"batch":             {"[" + call(1, "add") + ",7," + call(2, "subtract") + "]", "[1=579 2=-333 null=-32600]"},
	"id twice in batch": {"[" + call(1, "add") + "," + call(1, "add") + "]", "[1=579 null=-32600]"},
	"huge batch":        {"[" + strings.Repeat("1,", 10000) + "1]", "null=-32600"},
}

// survives checks that line gets want, and that the next call is answered.
func survives(t *testing.T, line, want string) {
	t.Helper()
	got := pipe(t, panicky(), line+"\n"+call(`"!"`, "add"))
	if got, want := strings.Join(got, " "), strings.TrimSpace(`"!"=579 `+want); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStdioSurvivesOddLines(t *testing.T) {
	for name, c := range oddLines {
		t.Run(name, func(t *testing.T) { survives(t, c.line, c.want) })
	}
}

func TestStdioLimits(t *testing.T) {
	nested := strings.Repeat("[", 998) + strings.Repeat("]", 998) // 1,000 with the two objects
	survives(t, `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":`+nested+"}}", "1=ok")
	notifications := strings.Repeat(`,{"jsonrpc":"2.0","method":"notifications/unheard-of"}`, 1023)
	survives(t, "["+call(1, "add")+notifications+"]", "[1=579]")
	survives(t, padded(1, mcpserve.MaxMessage), "1=579")
	survives(t, padded(1, mcpserve.MaxMessage+1), "null=-32600")
	survives(t, padded(1, 5*mcpserve.MaxMessage), "null=-32600")
}

func TestStdioAnswersPipedInput(t *testing.T) {
	for range 100 {
		survives(t, initialize+"\n"+oldCall, `"hi"=ok 1=579`)
	}
}

func TestStdioAllowsInitializeAfterDiscover(t *testing.T) {
	in, send := io.Pipe()
	replies, out := io.Pipe()
	done := make(chan error)
	go func() { done <- mcpserve.Stdio(t.Context(), calculator.New(), in, out, nil) }()
	lines := bufio.NewScanner(replies)
	for _, step := range [][2]string{
		{`{"jsonrpc":"2.0","id":0,"method":"server/discover","params":{` + meta + `}}`, `"supportedVersions":["2026-07-28",`},
		{initialize, `"protocolVersion":"2025-03-26"`},
		{oldCall, `"579"`},
	} {
		fmt.Fprintln(send, step[0])
		if lines.Scan(); !strings.Contains(lines.Text(), step[1]) {
			t.Errorf("got %s, want %s", lines.Text(), step[1])
		}
	}
	send.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

func TestStdioBoundsRequestsInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var running, most atomic.Int64
		server := withTool("slow", func(context.Context) string {
			if n := running.Add(1); n > 1024 {
				most.Store(n)
			}
			defer running.Add(-1)
			time.Sleep(time.Second)
			return "done"
		})
		var input strings.Builder
		for id := range 3000 {
			fmt.Fprintln(&input, call(id, "slow"))
		}
		if got := pipe(t, server, input.String()); len(got) != 3000 || most.Load() > 0 {
			t.Errorf("%d replies; %d calls at once", len(got), most.Load())
		}
	})
}

// On one thread, as package tune runs it, a long pipe of quick calls must not
// leave a goroutine behind for each answer.
func TestStdioKeepsUpWithALongPipe(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const calls = 10_000
	var input strings.Builder
	for id := range calls {
		fmt.Fprintln(&input, call(id, "count"))
	}
	var crowded atomic.Bool
	answers := pipe(t, withTool("count", func(context.Context) string {
		crowded.CompareAndSwap(false, runtime.NumGoroutine() > 2048)
		return "ok"
	}), input.String())
	if len(answers) != calls || crowded.Load() {
		t.Errorf("%d answers; more goroutines than twice the requests in flight: %v", len(answers), crowded.Load())
	}
}

func TestStdioEnds(t *testing.T) {
	for name, c := range map[string]struct {
		input, want string
		took        time.Duration
	}{
		"after giving up on a stuck call": {call(1, "stuck"), "", 5 * time.Second},
		"with no reply to a cancelled call": {
			call(1, "stuck") + "\n" + `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`, "", 0},
		"at once despite a subscription": {
			`{"jsonrpc":"2.0","id":1,"method":"subscriptions/listen","params":{` + meta + `,"notifications":{"toolsListChanged":true}}}`, "*", 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server := mcp.NewServer(&mcp.Implementation{Name: "stuck"}, nil)
				mcp.AddTool(server, &mcp.Tool{Name: "stuck"}, func(ctx context.Context, _ *mcp.CallToolRequest, _ any) (*mcp.CallToolResult, any, error) {
					<-ctx.Done()
					return nil, nil, ctx.Err()
				})
				start := time.Now()
				got := strings.Join(pipe(t, server, c.input), " ")
				if c.want != "*" && got != c.want || time.Since(start) != c.took {
					t.Errorf("got %q after %v, want %q after %v", got, time.Since(start), c.want, c.took)
				}
			})
		})
	}
}

func TestStdioFinishesOpenCallsWhenStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		server := withTool("slow", func(ctx context.Context) string {
			stop()
			time.Sleep(time.Second)
			return fmt.Sprint(ctx.Err())
		})
		in, send := io.Pipe()
		defer send.Close()
		go fmt.Fprintln(send, call(1, "slow"))
		var out strings.Builder
		if err := mcpserve.Stdio(ctx, server, in, &out, nil); err != nil || gist(t, out.String()) != "1=<nil>" {
			t.Errorf("got %s, %v", &out, err)
		}
	})
}

func TestStdioReportsBrokenPipes(t *testing.T) {
	broken := errors.New("broken")
	if err := mcpserve.Stdio(t.Context(), calculator.New(), iotest.ErrReader(broken), io.Discard, nil); !errors.Is(err, broken) {
		t.Errorf("input: %v", err)
	}
	replies, out := io.Pipe()
	replies.CloseWithError(broken)
	if err := mcpserve.Stdio(t.Context(), calculator.New(), strings.NewReader(call(1, "add")), out, nil); !errors.Is(err, broken) {
		t.Errorf("output: %v", err)
	}
}

// lives checks that after any input, all output is JSON and a call is answered.
func lives(t *testing.T, input string) {
	t.Helper()
	if got := pipe(t, calculator.New(), input+"\n"+call(`"the last call"`, "add")); !slices.Contains(got, `"the last call"=579`) {
		t.Errorf("after %q: %s", input, got)
	}
}

func TestStdioSurvivesDamagedCalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		line := []byte(call(1, "add"))
		line[random.IntN(len(line))] = "{}[]\",:0 \n\\\x00"[random.IntN(12)]
		lives(t, string(line))
	}
}

func FuzzStdio(f *testing.F) {
	f.Add(initialize + "\n" + oldCall)
	for _, c := range oddLines {
		if len(c.line) < 1000 {
			f.Add(c.line)
		}
	}
	f.Fuzz(lives)
}

func BenchmarkStdio(b *testing.B) {
	var input strings.Builder
	for id := range b.N {
		fmt.Fprintln(&input, call(id, "add"))
	}
	b.ReportAllocs()
	b.ResetTimer()
	if err := mcpserve.Stdio(b.Context(), calculator.New(), strings.NewReader(input.String()), io.Discard, nil); err != nil {
		b.Fatal(err)
	}
}
