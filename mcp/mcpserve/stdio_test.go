package mcpserve_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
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

	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/mcpserve"
)

func ExampleStdio() {
	server := mcp.NewServer(&mcp.Implementation{Name: "example"}, nil)
	in := strings.NewReader("{bad\n" + `{"jsonrpc":"2.0","id":1,"method":"ping"}`)
	if err := mcpserve.Stdio(context.Background(), server, in, os.Stdout, nil); err != nil {
		fmt.Println(err)
	}
	// Output:
	// {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"not JSON; send each message on one line, in UTF-8"}}
	// {"jsonrpc":"2.0","id":1,"result":{}}
}

// padded returns a call of exactly size bytes.
func padded(id, size int, tool string) string {
	line := call(id, tool)
	return "{" + strings.Repeat(" ", size-len(line)) + line[1:]
}

// pipe serves input to its end, and returns the summaries of the replies, sorted.
func pipe(t *testing.T, server *mcp.Server, input string) (summaries []string) {
	t.Helper()
	var out strings.Builder
	if err := mcpserve.Stdio(t.Context(), server, strings.NewReader(input), &out, quiet); err != nil {
		t.Error(err)
	}
	for line := range strings.Lines(out.String()) {
		summaries = append(summaries, summary(t, line))
	}
	slices.Sort(summaries)
	return summaries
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
	"id over 64 bits":   {call("9223372036854775808", "add"), "null=-32600"},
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
	got := pipe(t, serverThatPanics(), line+"\n"+call(`"!"`, "add"))
	want = strings.TrimSpace(`"!"=579 ` + want)
	if strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStdioSurvivesOddLines(t *testing.T) {
	for name, c := range oddLines {
		t.Run(name, func(t *testing.T) { survives(t, c.line, c.want) })
	}
}

func TestStdioLimits(t *testing.T) {
	survives(t, pingWithDepth(limit.MaxDepth), "1=ok")
	survives(t, pingWithDepth(limit.MaxDepth+1), "1=-32600")
	notifications := strings.Repeat(`,{"jsonrpc":"2.0","method":"notifications/unheard-of"}`, 1023)
	survives(t, "["+call(1, "add")+notifications+"]", "[1=579]")
	survives(t, padded(1, mcpserve.MaxMessage, "add"), "1=579")
	survives(t, padded(1, mcpserve.MaxMessage+1, "add"), "null=-32600")
	survives(t, padded(1, 5*mcpserve.MaxMessage, "add"), "null=-32600")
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
	go func() { done <- mcpserve.Stdio(t.Context(), newServer(), in, out, nil) }()
	lines := bufio.NewScanner(replies)
	for _, step := range [][2]string{
		{`{"jsonrpc":"2.0","id":0,"method":"server/discover","params":{` + meta + `}}`, `"supportedVersions":["2026-07-28",`},
		{initialize, `"protocolVersion":"2025-03-26"`},
		{oldCall, `"579"`},
	} {
		fmt.Fprintln(send, step[0])
		lines.Scan()
		if !strings.Contains(lines.Text(), step[1]) {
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
			n := running.Add(1)
			if n > 1024 {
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
		got := pipe(t, server, input.String())
		if len(got) != 3000 || most.Load() > 0 {
			t.Errorf("%d replies; %d calls at once", len(got), most.Load())
		}
	})
}

func TestStdioBoundsBytesInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := withTool("slow", func(context.Context) string {
			time.Sleep(time.Second)
			return "done"
		})
		var input strings.Builder
		for id := range 9 { // Eight fill the limit, so the ninth has to wait.
			fmt.Fprintln(&input, padded(id, mcpserve.MaxMessage, "slow"))
		}
		start := time.Now()
		got := pipe(t, server, input.String())
		if len(got) != 9 || time.Since(start) != 2*time.Second {
			t.Errorf("%d replies after %v", len(got), time.Since(start))
		}
	})
}

// On one thread, a long pipe of quick calls must not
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
				isWanted := c.want == "*" || got == c.want
				if !isWanted || time.Since(start) != c.took {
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
		if err := mcpserve.Stdio(ctx, server, in, &out, nil); err != nil || summary(t, out.String()) != "1=<nil>" {
			t.Errorf("got %s, %v", &out, err)
		}
	})
}

func TestStdioReportsBrokenPipes(t *testing.T) {
	broken := errors.New("broken")
	if err := mcpserve.Stdio(t.Context(), newServer(), iotest.ErrReader(broken), io.Discard, nil); !errors.Is(err, broken) {
		t.Errorf("input: %v", err)
	}
	replies, out := io.Pipe()
	replies.CloseWithError(broken)
	if err := mcpserve.Stdio(t.Context(), newServer(), strings.NewReader(call(1, "add")), out, nil); !errors.Is(err, broken) {
		t.Errorf("output: %v", err)
	}
}

// checkStillServes checks that after any input, all output is JSON and a call is answered.
func checkStillServes(t *testing.T, input string) {
	t.Helper()
	got := pipe(t, newServer(), input+"\n"+call(`"the last call"`, "add"))
	if !slices.Contains(got, `"the last call"=579`) {
		t.Errorf("after %q: %s", input, got)
	}
}

func TestStdioSurvivesDamagedCalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		line := []byte(call(1, "add"))
		line[random.IntN(len(line))] = "{}[]\",:0 \n\\\x00"[random.IntN(12)]
		checkStillServes(t, string(line))
	}
}

func FuzzStdio(f *testing.F) {
	f.Add(initialize + "\n" + oldCall)
	for _, c := range oddLines {
		if len(c.line) < 1000 {
			f.Add(c.line)
		}
	}
	f.Fuzz(checkStillServes)
}

func BenchmarkStdio(b *testing.B) {
	var input strings.Builder
	for id := range b.N {
		fmt.Fprintln(&input, call(id, "add"))
	}
	b.ReportAllocs()
	b.ResetTimer()
	if err := mcpserve.Stdio(b.Context(), newServer(), strings.NewReader(input.String()), io.Discard, nil); err != nil {
		b.Fatal(err)
	}
}
