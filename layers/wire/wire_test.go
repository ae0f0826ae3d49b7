package wire_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/protocols/layers/wire"
)

// record returns a recorder, and a function that returns its frames so far.
func record() (*wire.Recorder, func() []wire.Frame) {
	var mu sync.Mutex
	var frames []wire.Frame
	recorder := wire.NewRecorder(func(frame wire.Frame) {
		mu.Lock()
		defer mu.Unlock()
		frames = append(frames, frame)
	})
	return recorder, func() []wire.Frame {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(frames)
	}
}

type sink struct{ io.ReadWriter }

func (sink) Close() error { return nil }

func FuzzPipeGivesTheSameLinesHoweverTheyAreCut(f *testing.F) {
	for seed := range uint64(20) {
		f.Add("{\"id\":1,\"method\":\"a\"}\r\n\nnot json 你好\n{\"id\":1}\nunfinished", seed)
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		var want, got []string
		for line := range strings.Lines(text) {
			if trimmed := strings.TrimRight(line, "\r\n"); trimmed != "" && strings.HasSuffix(line, "\n") {
				want = append(want, trimmed)
			}
		}
		recorder, frames := record()
		passed := new(strings.Builder)
		pipe := recorder.Pipe(wire.Link{}, sink{struct {
			io.Reader
			io.Writer
		}{nil, passed}})
		random := rand.New(rand.NewPCG(seed, 0))
		for rest := text; rest != ""; {
			n := 1 + random.IntN(len(rest))
			fmt.Fprint(pipe, rest[:n])
			rest = rest[n:]
		}
		for _, frame := range frames() {
			got = append(got, frame.Body)
		}
		if !slices.Equal(got, want) || passed.String() != text {
			t.Errorf("recorded %q and passed on %q, want %q", got, passed, want)
		}
	})
}

func TestCallsNestUnderTheRequestBeingServed(t *testing.T) {
	recorder, frames := record()
	outer, inner := wire.Link{From: "you", To: "math"}, wire.Link{From: "math", To: "calculator"}
	recorder.Message(outer, []byte(`{"id":1,"method":"send"}`))
	recorder.Message(inner, []byte(`{"id":1,"method":"add"}`))
	recorder.Message(inner.Back(), []byte(`{"id":1,"result":3}`))
	recorder.Message(outer.Back(), []byte(`{"id":1,"result":3}`))
	recorder.Message(inner, []byte(`{"id":2,"method":"later"}`))

	var got []string
	for _, f := range frames() {
		got = append(got, fmt.Sprint(f.Kind, " ", f.Name, " ", f.Parent, f.ReplyTo))
	}
	want := []string{"request send 0 0", "request add 1 0", "reply add 1 2", "reply send 0 1", "request later 0 0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBothHTTPTapsSplitEventsAndHideCredentials(t *testing.T) {
	serverSide, serverFrames := record()
	clientSide, clientFrames := record()
	serverSide.Secret, clientSide.Secret = []string{"x-own"}, []string{"x-own"}
	const stream = "data: 1\n\nevent: e\r\ndata: 2\r\n\r\n"
	server := httptest.NewServer(serverSide.Handler(func(*http.Request) wire.Link { return wire.Link{} },
		http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); string(body) != `{"method":"m"}` || r.Header.Get("X-Own") != "hunter2" {
				t.Errorf("the server got %q and %v", body, r.Header)
			}
			w.Header().Set("Content-Type", "text/event-stream")
			w.Header().Set("Set-Cookie", "hunter2")
			fmt.Fprint(w, stream)
		})))
	defer server.Close()

	req, _ := http.NewRequest(http.MethodPost, server.URL+"?api_key=hunter2&page=2", strings.NewReader(`{"method":"m"}`))
	req.Header = http.Header{"Authorization": {"Bearer hunter2"}, "X-Own": {"hunter2"}}
	resp, err := clientSide.Transport(wire.MCP, "you", server.Client().Transport).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if body, _ := io.ReadAll(resp.Body); string(body) != stream {
		t.Errorf("the client got %q", body)
	}
	for _, frames := range [][]wire.Frame{serverFrames(), clientFrames()} {
		if len(frames) != 3 || frames[1].Line != "200 OK" || frames[1].Body != "data: 1" || frames[2].Name != "m" {
			t.Errorf("got %+v, want a request and two events", frames)
		}
		if text := fmt.Sprint(frames); strings.Contains(text, "hunter2") || !strings.Contains(text, "page=2") {
			t.Errorf("want credentials hidden and nothing else, got %s", text)
		}
	}
}
