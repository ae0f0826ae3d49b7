package rules_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/process"
)

// TestMain lets the test binary play each program under test.
func TestMain(m *testing.M) {
	role := os.Getenv("ROLE")
	if role != "" {
		play(role)
		return
	}
	m.Run()
}

func program(role string, env ...string) probe.Program {
	self, _ := os.Executable()
	return probe.Program{Command: []string{self}, Env: append(env, "ROLE="+role, "GORACE=atexit_sleep_ms=0")}
}

func play(role string) {
	switch role {
	case "calculator":
		_ = mcpserve.Stdio(context.Background(), calculator.New(), os.Stdin, os.Stdout, nil)
	case "crash":
		fmt.Fprint(os.Stderr, strings.Repeat("chatter\n", 1e5), "no module named mcp")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "flood":
		for block := []byte(strings.Repeat("y\n", 1<<15)); ; {
			os.Stdout.Write(block)
		}
	case "child": // holds a connection to the test for as long as it lives
		conn, _ := net.Dial("tcp", os.Getenv("WATCH"))
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, conn)
	case "parent", "detaching-parent":
		child := exec.Command(os.Args[0])
		child.Env, child.Stderr = append(os.Environ(), "ROLE=child"), os.Stderr
		ready, _ := child.StdoutPipe()
		if role == "parent" {
			_ = child.Start()
		} else {
			_, _ = process.Start(child) // in a group of its own
		}
		_, _ = ready.Read(make([]byte, 1))
		play(os.Getenv("THEN"))
	default:
		handWritten(role)
	}
}

// handWritten is a first MCP server as people write it, with one mistake.
func handWritten(mistake string) {
	if mistake == "banner" {
		fmt.Println("Server started")
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		request := probe.Reply{Body: lines.Text()}
		id, method := request.Get("id").Raw, request.Get("method").Str
		outcome, known := map[string]string{
			"initialize": `"result":{"protocolVersion":"2025-06-18","capabilities":{},"serverInfo":{"name":"a","version":"1"}}`,
			"ping":       `"result":{}`,
		}[method]
		isUnknownRequest := !known && id != "" && method != "tools/list"
		if mistake == "crashes-on-list" {
			outcome = strings.Replace(outcome, `"capabilities":{}`, `"capabilities":{"tools":{}}`, 1)
		}
		switch {
		case method == "tools/list" && mistake == "crashes-on-list":
			panic("KeyError: 'tools'")
		case method == "ping" && mistake == "pings-first":
			fmt.Println(`{"jsonrpc":"2.0","id":"s1","method":"ping"}`)
			if !lines.Scan() || lines.Text() != `{"id":"s1","jsonrpc":"2.0","result":{}}` {
				panic("no answer to my ping")
			}
		case method == "ping" && mistake == "nests":
			outcome = `"result":{"a":` + strings.Repeat("[", 1000) + strings.Repeat("]", 1000) + "}"
		case method == "" && mistake == "brittle", isUnknownRequest && mistake == "exits-on-discover":
			panic("cannot handle " + lines.Text())
		case id == "" && mistake == "needs-ids":
			panic("KeyError: 'id'")
		case method == "server/discover" && mistake == "wants-initialize-first":
			panic("expected initialize")
		case method == "initialize" && mistake == "gbk":
			outcome = strings.Replace(outcome, `"a"`, "\"\xcc\xec\xc6\xf8\"", 1)
		case method == "initialize" && mistake == "gbk-backslash": // The second byte of this character is a backslash.
			outcome = strings.Replace(outcome, `"a"`, "\"\xd5\x5c\"", 1)
		case method == "initialize" && mistake == "is-down":
			outcome = `"error":{"code":-32603,"message":"no database"}`
		case mistake == "prints-dicts":
			fmt.Printf("{'jsonrpc': '2.0', 'id': %s, 'result': {}}\n", id)
			continue
		case mistake == "bad-discover":
			outcome, known = `"result":{"supported_versions":["2026-07-28"]}`, method == "server/discover"
		case id == "" && method != "" && mistake == "answers-notifications":
			id = "0"
		case id == "", method == "server/discover" && mistake == "ignores-discover":
			continue
		case mistake == "quotes-ids":
			id = fmt.Sprintf("%q", request.Get("id").String())
		}
		if mistake == "wordy" {
			outcome += `,"_":"` + strings.Repeat("x", probe.MaxOutput/6) + `"`
		}
		if !known || mistake == "refuses" {
			outcome = `"error":{"code":-32601,"message":"no"}`
		}
		fmt.Printf("{%s\"jsonrpc\":\"2.0\",\"id\":%s,%s}\n", map[string]string{"indents": "\n"}[mistake], id, outcome)
	}
	switch mistake {
	case "buffered-log":
		fmt.Print("bye")
	case "lingers":
		play("hang")
	}
}

var stdioFaults = []fault{
	{on: "banner", check: "mcp.stdout", verdict: fail, cause: check.Noise},
	{on: "buffered-log", check: "mcp.stdout", verdict: fail, cause: check.Noise},
	{on: "indents", check: "mcp.stdout", verdict: fail, cause: check.Indented},
	{on: "prints-dicts", check: "mcp.stdout", verdict: fail, cause: check.NotJSON},
	{on: "refuses", check: "mcp.opening", verdict: fail},
	{on: "answers-notifications", check: "mcp.notification", verdict: fail},
	{on: "quotes-ids", check: "rpc.id", verdict: fail},
	{on: "exits-on-discover", check: "rpc.unknown-method", verdict: fail, cause: check.Exited},
	{on: "wants-initialize-first", check: "mcp.opening", verdict: warn, cause: rules.DiesOnDiscover},
	{on: "gbk", check: "rpc.encoding", verdict: fail, cause: diagnose.NotUTF8},
	{on: "gbk-backslash", check: "rpc.encoding", verdict: fail, cause: diagnose.NotUTF8},
	{on: "is-down", check: "connect", verdict: skip, cause: rules.OwnError},
	{on: "ignores-discover", check: "mcp.opening", verdict: check.Pass},
	{on: "crashes-on-list", check: "mcp.lists", verdict: fail, cause: check.Exited},
	{on: "needs-ids", check: "mcp.ping", verdict: fail, cause: check.Exited},
	{on: "pings-first", check: "mcp.ping", verdict: check.Pass},
	{on: "nests", check: "mcp.ping", verdict: skip, cause: check.TooDeep},
	{on: "brittle", check: "rpc.bad-json", verdict: warn, cause: check.Exited},
	{on: "lingers", check: "mcp.exit", verdict: warn, cause: check.Endless},
	{on: "crash", check: "connect", verdict: skip, cause: check.Exited},
	{on: "hang", check: "connect", verdict: skip, cause: check.Silent},
	{on: "flood", check: "connect", verdict: skip, cause: check.Flood},
}

func TestFaultsOnStdio(t *testing.T) {
	// Only the programs that make the checker wait get a short timeout.
	timeouts := map[string]time.Duration{"hang": 100 * time.Millisecond, "ignores-discover": 3 * time.Second, "lingers": 3 * time.Second, "gbk-backslash": 3 * time.Second}
	for _, f := range stdioFaults {
		t.Run(f.on, func(t *testing.T) {
			t.Parallel()
			report := rules.InspectProgram(t.Context(), program(f.on), &rules.Options{Probe: probe.Probe{Timeout: timeouts[f.on]}})
			r := expect(t, report, f.check, f.verdict, f.cause)
			failures := check.Count(report.Results, fail)
			if failures > 1 || failures == 1 && f.verdict != fail {
				t.Errorf("the one mistake failed other checks: %s", findings(report))
			}
			if f.on == "crash" && (r.Got != "exit status 3" || !strings.HasSuffix(r.Stderr, "no module named mcp")) {
				t.Errorf("want the status and the end of stderr, got %+v", r)
			}
		})
	}
}

func TestEvidenceShowsTheMessageAtFault(t *testing.T) {
	for role, sent := range map[string]string{"needs-ids": "notifications/initialized", "bad-discover": "server/discover"} {
		report := rules.InspectProgram(t.Context(), program(role), nil)
		i := slices.IndexFunc(report.Results, func(r check.Result) bool { return r.Verdict != check.Pass })
		if i < 0 || !strings.Contains(report.Results[i].Sent, sent) {
			t.Errorf("%s: want %s to be shown, in %+v", role, sent, report)
		}
	}
}

func TestARevisionMayBeTurnedDown(t *testing.T) {
	report := rules.InspectProgram(t.Context(), program("sound"), &rules.Options{Revision: revision.Stateless})
	expect(t, report, "connect", skip, check.OtherRevision)
}

func TestSoundProgramsPass(t *testing.T) {
	for role, revision := range map[string]string{"calculator": revision.Stateless, "sound": "2025-06-18"} {
		report := rules.InspectProgram(t.Context(), program(role), nil)
		if report.Revision != revision || check.Count(report.Results, check.Pass) != len(report.Results) {
			t.Errorf("%s: %+v", role, report)
		}
	}
}

func TestTheOutputLimitIsForEachAnswer(t *testing.T) {
	m, err := probe.Probe{Timeout: time.Minute}.MCPStdio(t.Context(), program("wordy"), revision.Handshake)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for range 6 {
		r := m.Call(t.Context(), "ping", nil)
		if r.Err != nil {
			t.Fatal(r.Err)
		}
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	for _, c := range [][2]string{{"parent", "sound"}, {"parent", "crash"}, {"parent", "hang"}, {"detaching-parent", "sound"}, {"detaching-parent", "hang"}} {
		t.Run(c[0]+"/"+c[1], func(t *testing.T) {
			t.Parallel()
			if c[0] != "parent" && runtime.GOOS == "darwin" {
				t.Skip("macOS does not list a process's children")
			}
			watch, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer watch.Close()
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			done := make(chan struct{})
			go func() {
				defer close(done)
				rules.InspectProgram(ctx, program(c[0], "THEN="+c[1], "WATCH="+watch.Addr().String()), &rules.Options{Revision: revision.Handshake})
			}()
			child, err := watch.Accept()
			if err != nil {
				t.Fatal(err)
			}
			defer child.Close()
			if c[1] == "hang" {
				interrupt() // Ctrl-C
			}
			<-done
			_ = child.SetReadDeadline(time.Now().Add(30 * time.Second))
			if _, err := child.Read(make([]byte, 1)); os.IsTimeout(err) {
				t.Error("the child is still running")
			}
		})
	}
}
