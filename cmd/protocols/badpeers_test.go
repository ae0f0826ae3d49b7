//go:build linux && !race

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/protocols/cmd/internal/clitest"
)

// A misbehaviour is what a bad peer writes in place of a reply.
type misbehaviour struct {
	write   func(w io.Writer, scale int)
	reason  *regexp.Regexp // what the client must say of it
	timeout string         // the client's --timeout, which only silence may use up
}

var misbehaviours = map[string]misbehaviour{
	"silent": {
		write:   func(io.Writer, int) {},
		reason:  regexp.MustCompile(`(?i)within|in time|timed out|timeout`),
		timeout: "500ms",
	},
	"endless": {
		write:   func(w io.Writer, _ int) { writeLongReply(w, 1<<30) },
		reason:  namesALimit,
		timeout: "2m",
	},
	"oversized": {
		write:   func(w io.Writer, scale int) { writeLongReply(w, 80*scale) },
		reason:  namesALimit,
		timeout: "2m",
	},
	"deep": {
		write: func(w io.Writer, scale int) {
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"result":{"x":%s}}`+"\n", nestedArrays(5000*scale))
		},
		reason:  namesALimit,
		timeout: "2m",
	},
}

func writeLongReply(w io.Writer, mebibytes int) {
	chunk := []byte(strings.Repeat("x", 1<<20))
	_, err := io.WriteString(w, `{"jsonrpc":"2.0","id":1,"result":{"x":"`)
	for i := 0; i < mebibytes && err == nil; i++ {
		_, err = w.Write(chunk)
	}
	fmt.Fprintln(w, `"}}`)
}

func init() {
	// "bad-stdio-peer KIND SCALE" misbehaves at its first request, and ends with its stdin.
	clitest.Programs["bad-stdio-peer"] = func() {
		scale, _ := strconv.Atoi(os.Args[2])
		stdin := bufio.NewReader(os.Stdin)
		_, _ = stdin.ReadString('\n')
		go misbehaviours[os.Args[1]].write(os.Stdout, scale)
		_, _ = io.Copy(io.Discard, stdin)
	}
}

// A badProxy stands in front of one of our servers. It passes requests on, or
// misbehaves in the server's place.
type badProxy struct {
	URL    string
	server string // the URL that the server printed

	// While misbehave is set, it takes every request, or with onlyPosts every POST.
	misbehave atomic.Pointer[misbehaviour]
	onlyPosts atomic.Bool
}

func newBadProxy(t *testing.T, serverArgs ...string) *badProxy {
	p := &badProxy{server: serveCapped(t, serverArgs...)}
	target, err := url.Parse(originOf(t, p.server))
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		bad := p.misbehave.Load()
		passOn := bad == nil || p.onlyPosts.Load() && r.Method != http.MethodPost
		if passOn {
			_ = http.NewResponseController(w).EnableFullDuplex() // or a quick stream may be cut off
			proxy.ServeHTTP(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body) // Only after this is a hang-up noticed.
		w.Header().Set("Content-Type", "application/json")
		counted := &countingWriter{Writer: w}
		bad.write(counted, *scale)
		if counted.bytes == 0 {
			<-r.Context().Done()
		}
	}))
	t.Cleanup(site.Close)
	p.URL = strings.Replace(site.URL, "127.0.0.1", "localhost", 1)
	return p
}

type countingWriter struct {
	io.Writer
	bytes int
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.bytes += len(p)
	return w.Writer.Write(p)
}

// TestClientsSurviveBadPeers gives each client command a silent, an endless, an
// oversized and a deep peer. It must fail with the reason, and then succeed with
// a good peer. "make soak" runs it with -scale 10.
func TestClientsSurviveBadPeers(t *testing.T) {
	mcpPeer := newBadProxy(t, "mcp", "serve", "--http", "0")
	a2aPeer := newBadProxy(t, "a2a", "serve")
	anpPeer := newBadProxy(t, "anp", "serve")
	_, agent := runCapped(t, "anp", "call", anpPeer.server, "--json")
	agentDID := regexp.MustCompile(`did:wba:[^"]+`).FindString(agent)

	for _, client := range []struct {
		peer      *badProxy
		onlyPosts bool // the card is good, and the reply to the call is bad
		command   string
		// good is the command for the good peer, where it cannot go through the proxy.
		good string
	}{
		{peer: mcpPeer, command: "mcp list URL/mcp"},
		{peer: mcpPeer, command: "mcp list URL/sse"},
		{peer: mcpPeer, command: "mcp call URL/mcp add a=1 b=2"},
		{peer: mcpPeer, command: "mcp export URL/mcp --for openai"},
		{peer: mcpPeer, command: "mcp ask 1+2 --model any --base-url URL", good: "mcp ask 1+2"},
		{peer: mcpPeer, command: "check URL/mcp --protocol mcp"},
		{peer: a2aPeer, command: "a2a card URL"},
		{peer: a2aPeer, command: "a2a send URL 1+2", onlyPosts: true},
		{peer: a2aPeer, command: "a2a task list URL", onlyPosts: true},
		{peer: a2aPeer, command: "check URL --protocol a2a"},
		{peer: anpPeer, command: "anp discover URL", good: "anp discover " + originOf(t, anpPeer.server)},
		{peer: anpPeer, command: "anp call URL/ad.json add a=1 b=2", good: "anp call " + anpPeer.server + " add a=1 b=2"},
		{peer: anpPeer, command: "anp resolve DID", good: "anp resolve " + agentDID},
	} {
		t.Run(client.command, func(t *testing.T) {
			peerDID := "did:wba:" + strings.Replace(strings.TrimPrefix(client.peer.URL, "http://"), ":", "%3A", 1)
			args := strings.Fields(strings.NewReplacer("URL", client.peer.URL, "DID", peerDID).Replace(client.command))
			good := args
			if client.good != "" {
				good = strings.Fields(client.good)
			}
			client.peer.onlyPosts.Store(client.onlyPosts)
			for kind, bad := range misbehaviours {
				client.peer.misbehave.Store(&bad)
				wantRefusal(t, kind, append([]string{"--timeout", bad.timeout}, args...))
				client.peer.misbehave.Store(nil)
				wantSuccess(t, good)
			}
		})
	}

	for _, command := range []string{"mcp list", "mcp call add a=1 b=2", "check"} {
		t.Run(command+" on stdio", func(t *testing.T) {
			for kind, bad := range misbehaviours {
				wantRefusal(t, kind, strings.Fields(fmt.Sprintf("%s --timeout %s -- bad-stdio-peer %s %d", command, bad.timeout, kind, *scale)))
				wantSuccess(t, strings.Fields(command+" -- protocols mcp serve"))
			}
		})
	}
}

func wantRefusal(t *testing.T, kind string, args []string) {
	t.Helper()
	code, output := runCapped(t, args...)
	failed := code == 1 || code == 2
	if !failed || !misbehaviours[kind].reason.MatchString(output) {
		t.Errorf("with a peer that is %s: exit code %d, and the output:\n%.1000s", kind, code, output)
	}
}

func wantSuccess(t *testing.T, args []string) {
	t.Helper()
	code, output := runCapped(t, args...)
	if code != 0 {
		t.Fatalf("with a good peer: exit code %d, and the output:\n%.1000s", code, output)
	}
}
