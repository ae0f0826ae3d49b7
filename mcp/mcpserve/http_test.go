package mcpserve_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
)

func ExampleHandler() {
	server := mcp.NewServer(&mcp.Implementation{Name: "example"}, nil)
	site := httptest.NewServer(mcpserve.Handler(server, nil))
	defer site.Close()

	ping := `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	resp, err := http.Post(site.URL+"/mcp", "application/json", strings.NewReader(ping))
	if err != nil {
		panic(err)
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(resp.Body)
	fmt.Println(string(reply))
	// Output: {"jsonrpc":"2.0","id":1,"result":{}}
}

func serve(t *testing.T, server *mcp.Server, opts *mcpserve.Options) string {
	site := httptest.NewServer(mcpserve.Handler(server, opts))
	t.Cleanup(site.Close)
	return site.URL
}

// send sends what `curl --json` would, or a GET if there is no body. Of a
// stream it returns the first event.
func send(t *testing.T, url, body string, header ...string) (int, string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	if body == "" {
		req.Method = http.MethodGet
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	for pair := range slices.Chunk(header, 2) {
		req.Header.Set(pair[0], pair[1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	var reply strings.Builder
	for lines := bufio.NewScanner(resp.Body); lines.Scan() && lines.Text() != ""; {
		reply.WriteString(lines.Text())
	}
	return resp.StatusCode, reply.String()
}

func TestHTTPServesEveryRevision(t *testing.T) {
	url := serve(t, newServer(), nil)
	for _, revision := range []string{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"} {
		transports := []mcp.Transport{&mcp.StreamableClientTransport{Endpoint: url + "/mcp"}}
		if revision < "2026" {
			transports = append(transports, &mcp.SSEClientTransport{Endpoint: url + "/sse"})
		}
		for _, transport := range transports {
			client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
			session, err := client.Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
			if err != nil {
				t.Fatalf("%T at %s: %v", transport, revision, err)
			}
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "add", Arguments: map[string]int{"a": 123, "b": 456}})
			got := session.InitializeResult().ProtocolVersion
			if err != nil || got != revision || result.Content[0].(*mcp.TextContent).Text != "579" {
				t.Errorf("%T at %s: revision %s, %+v, %v", transport, revision, got, result, err)
			}
			session.Close()
		}
	}
}

func TestHTTPBodies(t *testing.T) {
	url := serve(t, serverThatPanics(), quiet) + "/mcp"
	pad := func(size int) string { return oldCall + strings.Repeat(" ", size-len(oldCall)) }
	for _, c := range []struct{ body, want string }{
		{`{bad`, "400 null=-32700"},
		{`{}`, "400 null=-32600"},
		{oldCall + "garbage", "400 null=-32700"},
		{pad(mcpserve.MaxMessage + 1), "413 null=-32600"},
		{strings.Replace(oldCall, "add", "panic", 1), "200 1=-32603"},
		{`{"jsonrpc":"2.0","id":1,"method":"no/such"}`, "200 1=-32601"},
		{`{"jsonrpc":"2.0","id":1,"method":"tools/call"}`, "400 1=-32600"},
		{`{"jsonrpc":"2.0","id":9007199254740993,"method":"no/such"}`, "200 9007199254740993=-32601"},
		{`{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}`, "200 9007199254740993=ok"},
		{pingWithDepth(100), "200 1=ok"},
		{pingWithDepth(101), "400 1=-32600"},
		{pad(mcpserve.MaxMessage), "200 1=579"},
		{"\uFEFF" + oldCall, "200 1=579"},
		{"[" + oldCall + "]", "200 [1=579]"},
	} {
		status, reply := send(t, url, c.body)
		if fmt.Sprint(status, " ", summary(t, reply)) != c.want {
			t.Errorf("%.40q got %d %s, want %s", c.body, status, reply, c.want)
		}
	}
	_, reply := send(t, url, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	if !strings.Contains(reply, `"name":"subtract"`) {
		t.Errorf("tools/list got %s", reply)
	}
	status, reply := send(t, url, `{"jsonrpc":"2.0","method":"no/such"}`)
	if status != http.StatusBadRequest {
		t.Errorf("an unknown notification got %d %s", status, reply)
	}
}

func TestHTTPPassesOnNumbersBeyondFloat64(t *testing.T) {
	url := serve(t, newServer(), nil) + "/mcp"
	for _, arguments := range []string{`{"a": 1e400 ,"b":-2e400}`, `{"a":"1e400","b":[1,1e999999]}`} {
		body := strings.Replace(call(1, "echo"), `{"a":123,"b":456}`, arguments, 1)
		_, reply := send(t, url, body, "MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", "echo")
		if summary(t, reply) != "1="+arguments {
			t.Errorf("%s got %s", arguments, reply)
		}
	}
}

// deepArrays is how many arrays allocationsOfADeepCall sends.
const deepArrays = 9000

// allocationsOfADeepCall measures the work of one call, in a way that does not
// depend on how busy the machine is.
func allocationsOfADeepCall(t *testing.T, handler http.Handler) float64 {
	deep := strings.Repeat("[", 90) + strings.Repeat("]", 90)
	arguments := `{"a":` + strings.Repeat(`{"b":`, 3) + strings.Repeat("[", 2) + strings.Repeat(deep+",", deepArrays/90) + `7]]}}},"c":{"d":8}}`
	body := strings.Replace(call(1, "echo"), `{"a":123,"b":456}`, arguments, 1)
	return testing.AllocsPerRun(1, func() {
		reply := post(t.Context(), handler, body, "MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", "echo")
		if summary(t, reply.Body.String()) != "1="+arguments {
			t.Errorf("got %.300s", reply.Body)
		}
	})
}

func TestHTTPPassesOnDeepArgumentsWithoutDecodingThem(t *testing.T) {
	got := allocationsOfADeepCall(t, mcpserve.Handler(newServer(), nil))
	if got > deepArrays/2 {
		t.Errorf("%v allocations for %d arrays", got, deepArrays)
	}
}

func TestArgumentsInASessionArriveUnchanged(t *testing.T) {
	server := newServer()
	defer closeSessions(server)
	handler := mcpserve.Handler(server, nil)
	handshake := strings.Replace(initialize, `"capabilities":{}`, `"capabilities":{"elicitation":{}}`, 1)
	session := post(t.Context(), handler, handshake).Header().Get("Mcp-Session-Id")
	body := strings.NewReplacer("add", "echo", "123", "1e400").Replace(oldCall)
	reply := post(t.Context(), handler, body, "Mcp-Session-Id", session, "Mcp-Name", "echo")
	if session == "" || summary(t, reply.Body.String()) != `1={"a":1e400,"b":456}` {
		t.Errorf("session %q got %s", session, reply.Body)
	}
}

func TestHTTPRefusesDeepJSONOnBothTransports(t *testing.T) {
	url := serve(t, newServer(), nil)
	deep := strings.Repeat("[", 990) + strings.Repeat("]", 990)
	body := strings.Replace(call(1, "echo"), "123", "["+strings.Repeat(deep+",", 499)+deep+"]", 1)
	for _, path := range []string{"/mcp", "/sse?sessionid=1"} {
		status, reply := send(t, url+path, body)
		if status != http.StatusBadRequest || summary(t, reply) != "1=-32600" || !strings.Contains(reply, "100 levels") {
			t.Errorf("%s: %d %.200s", path, status, reply)
		}
	}
	_, reply := send(t, url+"/mcp", oldCall)
	if summary(t, reply) != "1=579" {
		t.Errorf("the next call got %s", reply)
	}
}

func TestSSERepliesComeOnTheStream(t *testing.T) {
	url := serve(t, newServer(), nil)
	stream, err := http.Get(url + "/sse")
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	lines := bufio.NewScanner(stream.Body)
	nextData := func() string {
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				return data
			}
		}
		return ""
	}
	endpoint := url + nextData()
	for method, want := range map[string]string{"ping": "ok", "no/such": "-32601", "tools/call": "-32600"} {
		status, text := send(t, endpoint, `{"jsonrpc":"2.0","id":9007199254740993,"method":"`+method+`"}`)
		if status != http.StatusAccepted {
			t.Fatalf("%s got %d %s", method, status, text)
		}
		reply := nextData()
		if summary(t, reply) != "9007199254740993="+want {
			t.Errorf("%s got %s", method, reply)
		}
	}
}

func TestHTTPRefusesWebPages(t *testing.T) {
	url := serve(t, newServer(), nil)
	for path, body := range map[string]string{"/mcp": oldCall, "/sse": "", "/sse?sessionid=1": oldCall} {
		for _, header := range []string{"Origin", "Host"} {
			value := map[string]string{"Origin": "https://page.example", "Host": "page.example"}[header]
			status, _ := send(t, url+path, body, header, value)
			if status != http.StatusForbidden {
				t.Errorf("%s with a foreign %s: %d", path, header, status)
			}
		}
	}
}

func TestHTTPBehindAProxy(t *testing.T) {
	url := serve(t, withTool("whoami", httpserve.Caller), &mcpserve.Options{
		PublicURL: "https://math.example/tools",
		Tokens:    httpserve.Tokens{"sesame": "alice"},
	})
	whoami := strings.Replace(oldCall, "add", "whoami", 1)
	for path, c := range map[string]struct{ body, want string }{
		"/mcp": {whoami, `"text":"alice"`},
		"/sse": {"", "data: /tools/sse?sessionid="},
	} {
		status, _ := send(t, url+path, c.body, "Host", "math.example")
		if status != http.StatusUnauthorized {
			t.Errorf("%s with no token: %d", path, status)
		}
		_, reply := send(t, url+path, c.body, "Host", "math.example", "Authorization", "Bearer sesame")
		if !strings.Contains(reply, c.want) {
			t.Errorf("%s: got %s, want %s", path, reply, c.want)
		}
	}
}

func TestHTTPKeepsNothingOfAbandonedHandshakes(t *testing.T) {
	server := newServer()
	site := httptest.NewServer(mcpserve.Handler(server, nil))
	for range 500 {
		_, reply := send(t, site.URL+"/mcp", initialize)
		if summary(t, reply) != `"hi"=ok` {
			t.Fatal(reply)
		}
	}
	for range 20 {
		send(t, site.URL+"/sse", "")
	}
	site.Close() // waits for the handlers; TestMain looks for goroutines
	left := slices.Collect(server.Sessions())
	if len(left) > 0 {
		t.Errorf("%d sessions are left", len(left))
	}
}

func TestHTTPCancelsACallWhenItsClientLeaves(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	cancelled := make(chan struct{})
	url := serve(t, withTool("stuck", func(ctx context.Context) string {
		leave()
		<-ctx.Done()
		close(cancelled)
		return ""
	}), nil)
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, url+"/mcp", strings.NewReader(call(1, "stuck")))
	req.Header = modernHeader("stuck")
	resp, err := http.DefaultClient.Do(req)
	if err == nil {
		resp.Body.Close()
		t.Fatalf("the call ended with %s", resp.Status)
	}
	<-cancelled
}

// stalled is a client that has stopped reading: a write to it lasts until
// the deadline, or for ever.
type stalled struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (w *stalled) SetWriteDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

func (w *stalled) Write([]byte) (int, error) {
	if w.deadline.IsZero() {
		select {}
	}
	time.Sleep(time.Until(w.deadline))
	return 0, os.ErrDeadlineExceeded
}

func TestHTTPDropsAStreamThatIsNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		req := httptest.NewRequest(http.MethodGet, "http://localhost/sse", nil)
		mcpserve.Handler(newServer(), nil).ServeHTTP(&stalled{ResponseRecorder: httptest.NewRecorder()}, req)
		took := time.Since(start)
		if took == 0 || took > time.Minute {
			t.Errorf("the stream ended after %v", took)
		}
	})
}

// stallsAfterEndpoint is a client that reads only the first event of its stream.
type stallsAfterEndpoint struct {
	stalled
	endpoint chan string
}

func (w *stallsAfterEndpoint) Write(event []byte) (int, error) {
	if path, ok := strings.CutPrefix(string(event), "event: endpoint\ndata: "); ok {
		w.endpoint <- strings.TrimSpace(path)
		return len(event), nil
	}
	return w.stalled.Write(event)
}

func TestSSETakesNoMoreRequestsFromAClientThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := mcpserve.Handler(newServer(), nil)
		client := &stallsAfterEndpoint{stalled: stalled{ResponseRecorder: httptest.NewRecorder()}, endpoint: make(chan string)}
		go handler.ServeHTTP(client, httptest.NewRequest(http.MethodGet, "http://localhost/sse", nil))
		endpoint := "http://localhost" + <-client.endpoint

		start := time.Now()
		for i, wantWait := range []time.Duration{0, 10 * time.Second} {
			req := httptest.NewRequest(http.MethodPost, endpoint, strings.NewReader(pingWithDepth(3)))
			req.Header.Set("Content-Type", "application/json")
			handler.ServeHTTP(httptest.NewRecorder(), req)
			synctest.Wait()
			if time.Since(start) != wantWait {
				t.Errorf("request %d waited %v, want %v", i+1, time.Since(start), wantWait)
			}
		}
		time.Sleep(time.Minute) // Let the last write time out.
	})
}

func TestHTTPLimitsTheOpenCallsOfEachCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		server := withTool("slow", func(context.Context) string {
			<-release
			return "done"
		})
		handler := mcpserve.Handler(server, &mcpserve.Options{Tokens: httpserve.Tokens{"a": "alice", "b": "bob"}})
		callAs := func(token, body string) string {
			return summary(t, post(t.Context(), handler, body, "Authorization", "Bearer "+token).Body.String())
		}
		large := strings.Replace(oldCall, "456", "456"+strings.Repeat(" ", mcpserve.MaxMessage-len(oldCall)-1), 1)
		for range 32 {
			go callAs("a", strings.Replace(large, "add", "slow", 1))
		}
		synctest.Wait()
		got := callAs("a", large) + " " + callAs("b", large)
		close(release)
		synctest.Wait()
		got += " " + callAs("a", large)
		if got != "1=-32603 1=579 1=579" {
			t.Errorf("alice at her limit, bob, and alice afterwards got %s", got)
		}
	})
}

func modernHeader(tool string) http.Header {
	return http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {"2026-07-28"}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {tool},
	}
}

func BenchmarkHandler(b *testing.B) {
	handler := mcpserve.Handler(newServer(), nil)
	body := call(1, "add")
	header := modernHeader("add")
	b.ReportAllocs()
	for b.Loop() {
		req, _ := http.NewRequest(http.MethodPost, "http://localhost/mcp", strings.NewReader(body))
		req.Header = header
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, req)
		if !strings.Contains(reply.Body.String(), `"579"`) {
			b.Fatal(reply.Body)
		}
	}
}
