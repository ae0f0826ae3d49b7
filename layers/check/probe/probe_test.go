package probe_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/limit"
)

// TestMain lets the test binary act as each program under test.
func TestMain(m *testing.M) {
	crash := func() {
		fmt.Fprint(os.Stderr, "no module named mcp")
		os.Exit(3)
	}
	switch os.Getenv("ROLE") {
	case "":
		m.Run()
	case "crash":
		crash()
	case "hang":
		time.Sleep(time.Hour)
	case "flood":
		for {
			fmt.Print(strings.Repeat("y\n", 1<<15))
		}
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "listen":
		_ = http.ListenAndServe(os.Getenv("ADDR"), http.HandlerFunc(func(http.ResponseWriter, *http.Request) { crash() }))
	}
}

func program(role string) probe.Program {
	self, _ := os.Executable()
	return probe.Program{Command: []string{self}, Env: []string{"ROLE=" + role, "GORACE=atexit_sleep_ms=0"}}
}

func site(t *testing.T, h http.HandlerFunc) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestOutput(t *testing.T) {
	p := probe.Probe{Timeout: time.Minute}
	input := strings.Repeat("x", probe.MaxOutput)
	r := p.Output(t.Context(), program("echo"), input)
	if r.Err != nil || r.Body != input {
		t.Errorf("output at the limit: %d bytes, %v", len(r.Body), check.CauseOf(r.Err))
	}
	for role, want := range map[string]check.Cause{"crash": check.Crashed, "flood": check.Flood} {
		got := check.CauseOf(p.Output(t.Context(), program(role), "").Err)
		if got != want {
			t.Errorf("%s: got %q, want %q", role, got, want)
		}
	}
	got := check.CauseOf((probe.Probe{Timeout: time.Millisecond}).Output(t.Context(), program("hang"), input).Err)
	if got != check.Endless {
		t.Errorf("hang: got %q", got)
	}
	got = check.CauseOf(p.Output(t.Context(), probe.Program{Command: []string{"./no-such-program"}}, "").Err)
	if got != check.NotStarted {
		t.Errorf("missing: got %q", got)
	}
}

func TestListen(t *testing.T) {
	var p probe.Probe
	server, url, err := p.Listen(t.Context(), program("listen"))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	r := check.Judge("", "", server.Explain(p.Get(t.Context(), url).Err))
	if r.Cause != check.Exited || r.Stderr == "" {
		t.Errorf("a crash in a handler: got %+v", r)
	}
	if _, _, err := p.Listen(t.Context(), program("crash")); check.CauseOf(err) != check.Exited {
		t.Errorf("crash: got %v", err)
	}
	if _, _, err := (probe.Probe{Timeout: 50 * time.Millisecond}).Listen(t.Context(), program("hang")); check.CauseOf(err) != check.NotListening {
		t.Errorf("hang: got %v", err)
	}
}

func TestEqualIsExact(t *testing.T) {
	r := probe.Reply{Body: `{"big":9007199254740992,"text":"7","escaped":"\u0061<","float":3.0}`}
	if r.Equal("big", 9007199254740993) == nil || r.Equal("text", 7) == nil || r.Equal("missing", nil) == nil {
		t.Error("unequal values passed")
	}
	for path, value := range map[string]any{"big": 9007199254740992, "escaped": "a<", "float": 3} {
		if err := r.Equal(path, value); err != nil {
			t.Error(err)
		}
	}
}

func TestResponseLimit(t *testing.T) {
	for size, want := range map[int]check.Cause{probe.MaxOutput: "", 4 * probe.MaxOutput: check.Flood} {
		url := site(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat(" ", size)) })
		r := check.Judge("", "", (probe.Probe{Timeout: time.Minute}).Get(t.Context(), url).Err)
		if r.Cause != want {
			t.Errorf("%d bytes: got %+v, want cause %q", size, r, want)
		}
	}
}

func TestDepthAndStreamLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	const stream = "text/event-stream"
	cases := []struct {
		name, kind, body string
		want             check.Cause
	}{
		{name: "body at the limit", body: nested(limit.MaxDepth)},
		{name: "deep body", body: nested(limit.MaxDepth + 1), want: check.TooDeep},
		{name: "deep event", kind: stream, body: "data: " + nested(limit.MaxDepth+1) + "\n\n", want: check.TooDeep},
		{name: "long line", kind: stream, body: strings.Repeat("x", 2*probe.MaxOutput), want: check.Flood},
		{name: "many events", kind: stream, body: strings.Repeat("data: "+strings.Repeat("1", 1<<20)+"\n\n", 17), want: check.Flood},
	}
	for _, c := range cases {
		url := site(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", c.kind)
			fmt.Fprint(w, c.body)
		})
		request := probe.Request{URL: url, OnEvent: func(probe.Reply) bool { return true }}
		r := probe.Probe{Timeout: time.Minute}.Do(t.Context(), request)
		if check.Judge("", "", r.Err).Cause != c.want {
			t.Errorf("%s: got %v, want %q", c.name, r.Err, c.want)
		}
	}
}

// A server may close a connection just after an error, so none is used twice.
func TestEachRequestHasItsOwnConnection(t *testing.T) {
	var connections atomic.Int32
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	for range 3 {
		probe.Probe{}.Get(t.Context(), server.URL)
	}
	if connections.Load() != 3 {
		t.Errorf("3 requests used %d connections", connections.Load())
	}
}

func TestEvidenceHasNoCredentialFromTheURL(t *testing.T) {
	url := site(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	url = strings.Replace(url, "://", "://user:secret@", 1) + "/?sig=secret"
	evidence := fmt.Sprint(check.EvidenceOf(probe.Probe{}.Get(t.Context(), url).Err))
	if strings.Contains(evidence, "secret") || !strings.Contains(evidence, "GET http://127.0.0.1") {
		t.Errorf("got %s", evidence)
	}
}

func TestEventsAreReadAsTheStandardSays(t *testing.T) {
	for name, stream := range map[string]string{
		"CR ends a line":      "data: 1\r\rdata:2\r\r",
		"a byte order mark":   "\ufeffdata: 1\n\ndata: 2\n\n",
		"pings and comments":  "data: 1\n\n: hello\n\nevent: ping\ndata: 0\n\ndata: 2\n\n",
		"an unfinished event": "data: 1\n\ndata: 2\n\ndata: 3\n",
	} {
		url := site(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "Text/Event-Stream; charset=utf-8")
			fmt.Fprint(w, stream)
		})
		r := probe.Probe{}.Do(t.Context(), probe.Request{URL: url, OnEvent: func(probe.Reply) bool { return true }})
		if r.Err != nil || !slices.Equal(r.Events, []string{"1", "2"}) {
			t.Errorf("%s: got %q, %v", name, r.Events, r.Err)
		}
	}
}
