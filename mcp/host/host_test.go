package host_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/planner"
)

// TestMain lets the test binary play a server with the quirk named in $QUIRK.
func TestMain(m *testing.M) {
	quirk := os.Getenv("QUIRK")
	if quirk == "" {
		m.Run()
		return
	}
	switch quirk {
	case "raw":
		serveRawStdio()
		return
	case "banner":
		fmt.Print("Server ready!\n{\"level\":\"info\"}\n\ufeff")
	case "dies":
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 10_000), "no module named mcp\n")
		os.Exit(3)
	case "long line":
		size, _ := strconv.Atoi(os.Getenv("MIB"))
		fmt.Println(strings.Repeat(" ", size<<20))
	case "mute":
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	case "grandchild": // holds a connection for as long as it lives
		signal.Ignore(syscall.SIGTERM)
		if conn, err := net.Dial("tcp", os.Getenv("WATCHER")); err == nil {
			_, _ = conn.Read(make([]byte, 1))
		}
		return
	case "stubborn":
		signal.Ignore(syscall.SIGTERM)
		grandchild := exec.Command(os.Args[0])
		grandchild.Env = append(os.Environ(), "QUIRK=grandchild")
		if grandchild.Start() == nil {
			defer grandchild.Wait() //nolint:errcheck // It is here to block.
		}
	}
	server := calculator.New()
	mcp.AddTool(server, &mcp.Tool{Name: "env"}, func(context.Context, *mcp.CallToolRequest, any) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.Join(os.Environ(), "\n")}}}, nil, nil
	})
	_ = server.Run(context.Background(), &mcp.IOTransport{Reader: quirkyStdin(quirk), Writer: os.Stdout})
}

func quirkyStdin(quirk string) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		defer w.Close()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			probe := strings.Contains(lines.Text(), "server/discover")
			switch {
			case probe && quirk == "ignores probe":
				continue
			case probe && quirk == "exits on probe", quirk == "crashes" && strings.Contains(lines.Text(), "tools/call"):
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(1)
			case quirk == "slow, then modern only" && probe:
				if _, err := os.Stat(os.Getenv("STARTED")); err != nil {
					continue
				}
			case quirk == "slow, then modern only" && strings.Contains(lines.Text(), `"initialize"`):
				_ = os.WriteFile(os.Getenv("STARTED"), nil, 0o600)
				fmt.Println(`{"jsonrpc":"2.0","id":2,"error":{"code":-32603,"message":"duplicate initialize"}}`)
				continue
			}
			fmt.Fprintln(w, lines.Text())
		}
	}()
	return r
}

func quirky(quirk string, env ...string) host.Server {
	return host.Server{Command: []string{os.Args[0]}, Env: append(env, "QUIRK="+quirk, "GORACE=atexit_sleep_ms=0")}
}

func connect(t *testing.T, server host.Server, opts *host.Options) *host.Session {
	t.Helper()
	session, err := host.Connect(t.Context(), server, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// works checks that the session computes, and speaks the given revision.
func works(t *testing.T, session *host.Session, revision string) {
	t.Helper()
	if got, err := withPlanner(session).Ask(t.Context(), "123 + 456"); got != "579" {
		t.Errorf("got %q, %v", got, err)
	}
	got := session.InitializeResult().ProtocolVersion
	if got != revision {
		t.Errorf("revision %s, want %s", got, revision)
	}
}

func TestRevisionsAndTransports(t *testing.T) {
	site := httptest.NewTLSServer(mcpserve.Handler(calculator.New(), nil))
	t.Cleanup(site.Close)
	for _, revision := range mcp.SupportedProtocolVersions() {
		opts := &host.Options{Revision: revision, HTTPClient: site.Client()}
		works(t, connect(t, quirky("none"), opts), revision)
		works(t, connect(t, host.Server{URL: site.URL + "/mcp"}, opts), revision)
	}
	opts := &host.Options{Revision: "2024-11-05", HTTPClient: site.Client()}
	works(t, connect(t, host.Server{URL: site.URL + "/sse"}, opts), "2024-11-05")
}

func TestFallsBackToSSE(t *testing.T) {
	site := httptest.NewServer(mcp.NewSSEHandler(func(*http.Request) *mcp.Server { return calculator.New() }, nil))
	t.Cleanup(site.Close)
	works(t, connect(t, host.Server{URL: site.URL + "/events"}, nil), "2025-11-25")
}

func TestCredentialsInAURLStayOutOfErrors(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer site.Close()
	for _, path := range []string{"/mcp", "/sse"} {
		_, err := host.Connect(t.Context(), host.Server{URL: strings.Replace(site.URL, "//", "//s3cret@", 1) + path + "?key=s3cret"}, nil)
		if err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("got %v", err)
		}
	}
}

func TestBannerIsReportedAndTapped(t *testing.T) {
	var strays []string
	var tap tapped
	session := connect(t, quirky("banner"), &host.Options{
		ProbeTimeout: time.Minute,
		Stray:        func(line string) { strays = append(strays, line) },
		Tap:          func(pipes io.ReadWriteCloser) io.ReadWriteCloser { tap.ReadWriteCloser = pipes; return &tap },
	})
	works(t, session, "2026-07-28")
	got := strings.Join(strays, "|")
	if got != `Server ready!|{"level":"info"}` {
		t.Errorf("stray lines: %s", got)
	}
	got = tap.seen()
	if !strings.Contains(got, "Server ready!") || !strings.Contains(got, `{"a":123,"b":456}`) {
		t.Errorf("the tap saw %s", got)
	}
}

type tapped struct {
	io.ReadWriteCloser
	mu    sync.Mutex
	bytes []byte
}

func (t *tapped) seen(more ...byte) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes = append(t.bytes, more...)
	return string(t.bytes)
}

func (t *tapped) Write(p []byte) (int, error) {
	t.seen(p...)
	return t.ReadWriteCloser.Write(p)
}

func (t *tapped) Read(p []byte) (int, error) {
	n, err := t.ReadWriteCloser.Read(p)
	t.seen(p[:n]...)
	return n, err
}

func TestServersThatMishandleTheProbe(t *testing.T) {
	hasty := &host.Options{ProbeTimeout: 10 * time.Millisecond}
	works(t, connect(t, quirky("ignores probe"), hasty), "2025-11-25")
	works(t, connect(t, quirky("exits on probe"), nil), "2025-11-25")
	works(t, connect(t, quirky("exits on probe"), &host.Options{ProbeTimeout: time.Nanosecond}), "2025-11-25")
	works(t, connect(t, quirky("slow, then modern only", "STARTED="+t.TempDir()+"/started"), hasty), "2026-07-28")
}

func TestServerThatDies(t *testing.T) {
	_, err := host.Connect(t.Context(), quirky("dies"), nil)
	exit, ok := errors.AsType[*host.ExitError](err)
	if !ok {
		t.Fatalf("at start: %v", err)
	}
	if exit.Status != "exit status 3" || !strings.HasSuffix(exit.Stderr, "no module named mcp") || len(exit.Stderr) > 4096 {
		t.Errorf("at start: %v", err)
	}
	_, err = withPlanner(connect(t, quirky("crashes"), nil)).Ask(t.Context(), "1 + 1")
	if exit, ok := errors.AsType[*host.ExitError](err); !ok || exit.Stderr != "out of memory" {
		t.Errorf("in a call: %v", err)
	}
}

func TestServerThatNeverAnswers(t *testing.T) {
	_, err := host.Connect(t.Context(), quirky("mute"), &host.Options{Timeout: 50 * time.Millisecond})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestKeysAreNotInherited(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "ours")
	result, err := connect(t, quirky("none", "WEATHER_KEY=theirs"), nil).CallTool(t.Context(), &mcp.CallToolParams{Name: "env"})
	if err != nil {
		t.Fatal(err)
	}
	env := host.ResultText(result)
	if strings.Contains(env, "OPENAI") || !strings.Contains(env, "WEATHER_KEY=theirs") || !strings.Contains(env, "PATH=") {
		t.Errorf("the server's environment:\n%s", env)
	}
}

func TestCloseLeavesNoProcess(t *testing.T) {
	t.Parallel()
	watcher, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	session := connect(t, quirky("stubborn", "WATCHER="+watcher.Addr().String()), nil)
	grandchild, err := watcher.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer grandchild.Close()
	session.Close()
	_ = grandchild.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := grandchild.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the server's own child is still running")
	}
}

func TestLongLines(t *testing.T) {
	works(t, connect(t, quirky("long line", "MIB=15"), &host.Options{Revision: "2025-11-25"}), "2025-11-25")
	if _, err := host.Connect(t.Context(), quirky("long line", "MIB=17"), nil); err == nil || !strings.Contains(err.Error(), "limit of 16 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestListingsAreBounded(t *testing.T) {
	list := func(count int, item *mcp.Tool) error {
		_, err := host.All(t.Context(), func(context.Context, *mcp.ListToolsParams) iter.Seq2[*mcp.Tool, error] {
			return func(yield func(*mcp.Tool, error) bool) {
				for i := 0; i < count && yield(item, nil); {
					i++
				}
			}
		})
		return err
	}
	if err := list(host.MaxItems, &mcp.Tool{}); err != nil {
		t.Error(err)
	}
	if list(1<<30, &mcp.Tool{}) == nil || list(1, nil) == nil {
		t.Error("an endless list or a null item was accepted")
	}
}

func TestEmptyPagesMustEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // a fake clock
		pages := 0
		server := calculator.New()
		server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
				if method != "tools/list" {
					return next(ctx, method, req)
				}
				time.Sleep(7 * time.Second)
				page := &mcp.ListToolsResult{Tools: []*mcp.Tool{}}
				pages--
				if pages > 0 {
					page.NextCursor = strconv.Itoa(pages)
				}
				return page, nil
			}
		})
		for count, want := range map[int]string{8: "<nil>", 1000: "the server's list did not end within 1m0s"} {
			pages = count
			near, far := mcp.NewInMemoryTransports()
			served, _ := server.Connect(t.Context(), far, nil)
			session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := host.All(t.Context(), session.Tools); fmt.Sprint(err) != want {
				t.Errorf("%d pages: got %v", count, err)
			}
			session.Close()
			_ = served.Wait()
		}
	})
}

func TestRefusedCallIsNotMade(t *testing.T) {
	no := errors.New("no")
	conversation := withPlanner(connect(t, quirky("crashes"), nil))
	conversation.Approve = func(context.Context, host.Call, *mcp.Tool) error { return no }
	_, err := conversation.Ask(t.Context(), "1 + 1")
	if !errors.Is(err, no) {
		t.Errorf("got %v", err)
	}
}

func withPlanner(session *host.Session) *host.Conversation {
	return &host.Conversation{Model: &planner.Model{}, Toolsets: []host.Toolset{session}}
}
