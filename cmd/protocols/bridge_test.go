package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"example.com/protocols/cmd/internal/clitest"
	"example.com/protocols/layers/stack"
)

func init() {
	clitest.Programs["paying-mcp"] = payingMCP
	// "version1-tasks VAR" puts the task file that format version 1 came with where
	// that release kept it for "protocols mcp serve", and sets $VAR to its path.
	fixture, _ := os.ReadFile("testdata/bridge/version1.db") // A peer has no such folder.
	clitest.Commands["version1-tasks"] = func(ts *testscript.TestScript, _ bool, args []string) {
		hash := sha256.Sum256(fmt.Appendf(nil, `"" ["protocols" "mcp" "serve"] "" %q`, ts.MkAbs(".")))
		path := filepath.Join(ts.MkAbs("protocols"), fmt.Sprintf("bridge-%x.db", hash[:6]))
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o700))
		ts.Check(os.WriteFile(path, fixture, 0o600))
		ts.Setenv(args[0], path)
	}
}

// payingMCP has one tool, which tells the ledger at $LEDGER of each run and each
// answer. Its argument "how" says what else it does.
func payingMCP() {
	type payment struct {
		ID  string `json:"id"`
		How string `json:"how"`
	}
	tell := func(format string, args ...any) {
		resp, err := http.Get(os.Getenv("LEDGER") + fmt.Sprintf(format, args...))
		if err != nil {
			os.Exit(1) // The test is over.
		}
		resp.Body.Close()
	}
	text := func(text string) *mcp.CallToolResult {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "paying"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "pay"}, func(_ context.Context, req *mcp.CallToolRequest, in payment) (*mcp.CallToolResult, any, error) {
		ask := func(key string) (*mcp.CallToolResult, any, error) {
			schema := json.RawMessage(`{"type":"object","required":["id"],"properties":{"id":{"type":"string"}}}`)
			question := &mcp.ElicitParams{Message: "Pay " + in.ID + "?", RequestedSchema: schema}
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{key: question}}, nil, nil
		}
		for key, response := range req.Params.InputResponses {
			answer, _ := response.(*mcp.ElicitResult)
			if answer.Action != "accept" {
				return text("stopped"), nil, nil
			}
			tell("/answered?id=%s&for=%s", in.ID, answer.Content["id"])
			if key == "first" {
				return ask("second")
			}
			return text("paid " + in.ID), nil, nil
		}
		tell("/ran?id=%s&how=%s", in.ID, in.How)
		switch in.How {
		case "ask", "cancel-asking", "cancel-running", "kill-asking":
			return ask("first")
		case "crash":
			os.Exit(1)
		case "huge":
			return text(strings.Repeat("x", 17<<20)), nil, nil
		}
		return text("paid " + in.ID), nil, nil
	})
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

// A bank is a bridge in front of payingMCP, and that server's ledger.
type bank struct {
	t     *testing.T
	start func() (origin string, kill func())
	onRun func(id, how string) // The tool waits for it.

	bridgeMu sync.Mutex // held during a restart
	origin   string
	kill     func()

	mu      sync.Mutex
	runs    map[string]int // by payment
	answers int
	kills   int
}

func newBank(t *testing.T, revision string, onRun func(id, how string)) *bank {
	b := &bank{t: t, onRun: onRun, runs: map[string]int{}}
	ledger := httptest.NewServer(http.HandlerFunc(b.record))
	t.Cleanup(ledger.Close)
	dataHome := t.TempDir()
	b.start = func() (string, func()) {
		return startServer(t, dataHome, "bridge", "--revision", revision, "--env", "LEDGER="+ledger.URL, "--", "paying-mcp")
	}
	b.origin, b.kill = b.start()
	return b
}

func (b *bank) record(_ http.ResponseWriter, r *http.Request) {
	id := r.FormValue("id")
	b.mu.Lock()
	if r.URL.Path == "/ran" {
		b.runs[id]++
		defer b.onRun(id, r.FormValue("how"))
	} else {
		b.answers++
		if r.FormValue("for") != id {
			b.t.Errorf("payment %s got the answer for %s", id, r.FormValue("for"))
		}
	}
	b.mu.Unlock()
}

// restart kills the bridge as kill -9 does, and starts it again on the same files.
func (b *bank) restart() {
	b.bridgeMu.Lock()
	defer b.bridgeMu.Unlock()
	b.kill()
	b.kills++
	b.origin, b.kill = b.start()
}

func (b *bank) address() string {
	b.bridgeMu.Lock()
	defer b.bridgeMu.Unlock()
	return b.origin
}

// call returns the reply to a request. If the bridge is killed, it sends the same
// request to the next one, as a client that retries does.
func (b *bank) call(method, params string) gjson.Result {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	var err error
	for range 100 {
		req, _ := http.NewRequestWithContext(b.t.Context(), http.MethodPost, b.address()+stack.Path, strings.NewReader(body))
		req.Header = http.Header{"Content-Type": {"application/json"}, "A2a-Version": {"1.0"}}
		var resp *http.Response
		resp, err = http.DefaultClient.Do(req)
		if err != nil {
			continue
		}
		var reply []byte
		reply, err = io.ReadAll(resp.Body)
		resp.Body.Close()
		if err == nil {
			return gjson.ParseBytes(reply)
		}
	}
	b.t.Errorf("%s: %v", method, err)
	return gjson.Result{}
}

func (b *bank) send(messageID, taskID, text string, returnImmediately bool) gjson.Result {
	const params = `{"configuration":{"returnImmediately":%t},"message":{"messageId":%q,"taskId":%q,"role":"ROLE_USER","parts":[{"text":%q}]}}`
	return b.call("SendMessage", fmt.Sprintf(params, returnImmediately, messageID, taskID, text)).Get("result.task")
}

// pay sees one payment through, and reports whether it was completed.
func (b *bank) pay(id, how string, afterCancel func()) bool {
	request := fmt.Sprintf("pay id=%s how=%s", id, how)
	task := b.send(id, "", request, how == "cancel-running")
	taskID := task.Get("id").String()
	switch how {
	case "repeat":
		task = b.send(id, "", request, false)
		if task.Get("id").String() != taskID {
			b.t.Errorf("payment %s has two tasks", id)
		}
	case "cancel-running", "cancel-asking":
		task = b.call("CancelTask", fmt.Sprintf(`{"id":%q}`, taskID)).Get("result")
		afterCancel()
	case "kill-asking":
		b.restart()
	}
	for turn := 1; task.Get("status.state").String() == "TASK_STATE_INPUT_REQUIRED"; turn++ {
		question := task.Get("status.message.parts.0.text").String()
		if !strings.Contains(question, "Pay "+id+"?") {
			b.t.Errorf("payment %s was asked: %s", id, question)
			return false
		}
		task = b.send(fmt.Sprint(id, "-", turn), taskID, "id="+id, false)
	}
	isCompleted := task.Get("status.state").String() == "TASK_STATE_COMPLETED"
	if isCompleted && task.Get("artifacts.0.parts.0.text").String() != "paid "+id {
		b.t.Errorf("payment %s got %s", id, task.Raw)
	}
	return isCompleted
}

func TestNoCallRunsTwiceAndNoQuestionCrosses(t *testing.T) {
	const callers, paymentsEach = 12, 25
	ways := strings.Fields(strings.Repeat("plain repeat ask ask ask cancel-asking cancel-running ", 8) + "crash kill-running kill-asking")
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		t.Run(revision, func(t *testing.T) {
			var canceled sync.Map // by payment, a channel that is closed once it was canceled
			var b *bank
			b = newBank(t, revision, func(id, how string) {
				switch how {
				case "kill-running":
					b.restart()
				case "cancel-running": // So the tool asks its question after the cancel.
					done, _ := canceled.Load(id)
					<-done.(chan struct{})
				}
			})
			var completed sync.Map
			var running sync.WaitGroup
			for caller := range callers {
				random := rand.New(rand.NewPCG(21, uint64(caller)))
				running.Go(func() {
					for i := range paymentsEach {
						id := fmt.Sprintf("c%d.%d", caller, i)
						done := make(chan struct{})
						canceled.Store(id, done)
						if b.pay(id, ways[random.IntN(len(ways))], func() { close(done) }) {
							completed.Store(id, true)
						}
					}
				})
			}
			running.Wait()
			b.address() // waits for a restart

			b.mu.Lock()
			defer b.mu.Unlock()
			for id, runs := range b.runs {
				if runs > 1 {
					t.Errorf("payment %s ran %d times", id, runs)
				}
			}
			count := 0
			for id := range completed.Range {
				count++
				if b.runs[id.(string)] == 0 {
					t.Errorf("payment %s was completed, and never ran", id)
				}
			}
			t.Logf("%d payments ran and %d were completed, with %d answers and %d kills", len(b.runs), count, b.answers, b.kills)
			if count == 0 || b.answers == 0 || b.kills == 0 {
				t.Error("so the test has proved nothing")
			}
		})
	}
}

func TestAHugeResultFailsOnlyItsOwnCall(t *testing.T) {
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		started := make(chan struct{})
		hugeIsOver := make(chan struct{})
		b := newBank(t, revision, func(id, _ string) {
			if id == "slow" {
				close(started)
				<-hugeIsOver
			}
		})
		slow := make(chan bool)
		go func() { slow <- b.pay("slow", "plain", nil) }()
		<-started
		huge := b.send("huge", "", "pay id=huge how=huge", false).Get("status").Raw
		close(hugeIsOver)
		if !strings.Contains(huge, "16 MiB") {
			t.Errorf("%s: the huge call got %.300s", revision, huge)
		}
		if !<-slow || !b.pay("next", "plain", nil) {
			t.Errorf("%s: another call failed", revision)
		}
	}
}
