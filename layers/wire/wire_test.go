package wire_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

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

// writeOnlyPipe is a pipe that tests only write to.
type writeOnlyPipe struct {
	io.ReadCloser
	io.Writer
}

func FuzzPipeGivesTheSameLinesHoweverTheyAreCut(f *testing.F) {
	for seed := range uint64(20) {
		f.Add("{\"id\":1,\"method\":\"a\"}\r\n\nnot json 你好\n{\"id\":1}\nunfinished", seed)
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		var want, got []string
		for line := range strings.Lines(text) {
			trimmed := strings.TrimRight(line, "\r\n")
			if trimmed != "" && strings.HasSuffix(line, "\n") {
				want = append(want, trimmed)
			}
		}
		recorder, frames := record()
		passed := new(strings.Builder)
		pipe := recorder.Pipe(wire.Link{}, writeOnlyPipe{Writer: passed})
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
	outer := wire.Link{From: "you", To: "math"}
	inner := wire.Link{From: "math", To: "calculator"}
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
	const stream = "data: 1\n\nevent: e\r\ndata: 2\r\n\r\n"
	server := httptest.NewServer(serverSide.Handler(func(*http.Request) wire.Link { return wire.Link{} },
		http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			if string(body) != `{"method":"m"}` || r.Header.Get("X-Own") != "hunter2" {
				t.Errorf("the server got %q and %v", body, r.Header)
			}
			w.Header().Set("Content-Type", "text/event-stream")
			w.Header().Set("Set-Cookie", "hunter2")
			fmt.Fprint(w, stream)
		})))
	defer server.Close()

	req, _ := http.NewRequest(http.MethodPost, server.URL+"?api_key=hunter2&page=2", strings.NewReader(`{"method":"m"}`))
	req.Header = http.Header{"Authorization": {"Bearer hunter2"}, "X-Own": {"hunter2"}}
	resp, err := clientSide.Transport(wire.Link{Protocol: wire.MCP, From: "you"}, server.Client().Transport).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	if string(body) != stream {
		t.Errorf("the client got %q", body)
	}
	for _, frames := range [][]wire.Frame{serverFrames(), clientFrames()} {
		if len(frames) != 3 {
			t.Fatalf("got %+v, want a request and two events", frames)
		}
		if frames[1].Line != "200 OK" || frames[1].Body != "data: 1" || frames[2].Name != "m" {
			t.Errorf("got %+v, want a request and two events", frames)
		}
		text := fmt.Sprint(frames)
		if strings.Contains(text, "hunter2") || !strings.Contains(text, "page=2") {
			t.Errorf("want credentials hidden and nothing else, got %s", text)
		}
	}
}

// get sends a request through a recorder to handler, and returns the frames.
// It closes the response after passing it to use.
func get(t *testing.T, handler http.HandlerFunc, change func(*http.Request), use func(*http.Response)) []wire.Frame {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	recorder, frames := record()
	req, _ := http.NewRequest(http.MethodGet, server.URL, nil)
	change(req)
	resp, err := recorder.Transport(wire.Link{Protocol: wire.MCP, From: "you"}, server.Client().Transport).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	use(resp)
	resp.Body.Close()
	return frames()
}

func unchanged(*http.Request)  {}
func ignore(*http.Response)    {}
func readAll(r *http.Response) { _, _ = io.Copy(io.Discard, r.Body) }

func TestCredentialsAreHiddenInURLsAndOAuthBodies(t *testing.T) {
	frames := get(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "https://alice:hunter2@a.example/next?sig=hunter2&page=2#hunter2")
		fmt.Fprint(w, `{"access_token": "hunter2\"hunter2", "token_type": "Bearer"}`)
	}, func(req *http.Request) {
		req.URL.User = url.UserPassword("alice", "hunter2")
		req.URL.RawQuery = "%74oken=hunter2"
		req.Body = io.NopCloser(strings.NewReader("refresh_token=hunter2&client_secret=hunter2&scope=math"))
	}, readAll)

	text := fmt.Sprint(frames)
	if strings.Contains(text, "hunter2") || strings.Contains(text, "alice") {
		t.Errorf("a credential is in %s", text)
	}
	for _, want := range []string{"GET http://127.0.0.1", "page=2", "scope=math", `"token_type": "Bearer"`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is missing from %s", want, text)
		}
	}
}

func TestAMultipartFormIsNotRecorded(t *testing.T) {
	frames := get(t, func(http.ResponseWriter, *http.Request) {}, func(req *http.Request) {
		req.Header.Set("Content-Type", "multipart/form-data; boundary=x")
		req.Body = io.NopCloser(strings.NewReader("--x\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nhunter2\r\n--x--\r\n"))
	}, readAll)
	if frames[0].Body != "[redacted]" {
		t.Errorf("got %s", frames[0].Body)
	}
}

func TestCredentialsThatAResponseRepeatsAreHidden(t *testing.T) {
	frames := get(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("WWW-Authenticate", fmt.Sprintf("Bearer error_description=%q", r.Header.Get("Authorization")))
		w.WriteHeader(http.StatusUnauthorized)
		fmt.Fprintln(w, "refused:", r.Header.Get("Authorization"), r.URL, r.Header.Get("Mcp-Param-Key"))
		fmt.Fprintln(w, `{"registration_access_token":"hunter2"}`)
	}, func(req *http.Request) {
		req.Header.Set("Authorization", "Bearer hunter2-a")
		req.Header.Set("Mcp-Param-Key", "notes.txt")
		req.URL.RawQuery = "api_key=hunter2%2Fb&city=London"
	}, readAll)

	const want = "refused: Bearer [redacted] /?api_key=[redacted]&city=London notes.txt"
	if strings.Contains(fmt.Sprint(frames), "hunter2") || !strings.HasPrefix(frames[1].Body, want) {
		t.Errorf("got %+v", frames)
	}
}

func TestTheBodyOfAnErrorIsRecordedEvenIfNobodyReadsIt(t *testing.T) {
	for name, after := range map[string]func(*http.Request){
		"a body that ends":   unchanged,
		"a body that stalls": func(r *http.Request) { <-r.Context().Done() },
	} {
		frames := get(t, func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusInternalServerError)
			fmt.Fprint(w, "out of quota")
			w.(http.Flusher).Flush()
			after(r)
		}, unchanged, ignore)
		if len(frames) != 2 || frames[1].Body != "out of quota" {
			t.Errorf("%s: got %+v", name, frames)
		}
	}
}

func TestACompressedBodyIsRecordedAsText(t *testing.T) {
	frames := get(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		compressed := gzip.NewWriter(w)
		fmt.Fprint(compressed, "hello")
		compressed.Close()
	}, func(req *http.Request) { req.Header.Set("Accept-Encoding", "gzip") }, readAll)
	if frames[1].Body != "hello" {
		t.Errorf("got %q", frames[1].Body)
	}
}

func TestLongMessagesPassWholeAndAreRecordedInPart(t *testing.T) {
	long := strings.Repeat("x", wire.MaxBody+1000)
	frames := get(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	}, func(req *http.Request) {
		req.Body = io.NopCloser(strings.NewReader(long))
	}, func(resp *http.Response) {
		body, _ := io.ReadAll(resp.Body)
		if string(body) != long {
			t.Errorf("%d bytes came back", len(body))
		}
	})

	recorder, lineFrames := record()
	fmt.Fprint(recorder.Lines(wire.Link{}), long+"\nnext\n")
	for _, frame := range append(frames, lineFrames()[0]) {
		if len(frame.Body) != wire.MaxBody || !frame.Truncated {
			t.Errorf("%s: %d bytes, truncated: %v", frame.Kind, len(frame.Body), frame.Truncated)
		}
	}
	next := lineFrames()[1]
	if next.Body != "next" || next.Truncated {
		t.Errorf("the next line is %+v", next)
	}
}

func TestRequestsThatAreNeverAnsweredAreForgotten(t *testing.T) {
	var last wire.Frame
	recorder := wire.NewRecorder(func(frame wire.Frame) { last = frame })
	link := wire.Link{From: "you", To: "server"}
	for id := range 5000 {
		recorder.Message(link, fmt.Appendf(nil, `{"id":%d,"method":"m"}`, id))
	}
	for id, want := range map[int]int{0: 0, 4999: 5000} {
		recorder.Message(link.Back(), fmt.Appendf(nil, `{"id":%d,"result":1}`, id))
		if last.ReplyTo != want {
			t.Errorf("the reply to id %d is paired with frame %d", id, last.ReplyTo)
		}
	}
}

func TestEachEventIsRecordedAsItWasSent(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		want := []string{": hello", "event:e" + lineEnd + "data:  1", "data: 2"}
		stream := lineEnd + strings.Join(want, lineEnd+lineEnd) + lineEnd + lineEnd + lineEnd
		frames := get(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "Text/Event-Stream")
			fmt.Fprint(w, stream)
		}, func(*http.Request) {}, func(resp *http.Response) {
			_, _ = io.ReadAll(iotest.OneByteReader(resp.Body))
		})
		var got []string
		for _, frame := range frames[1:] {
			got = append(got, frame.Body)
		}
		if !slices.Equal(got, want) {
			t.Errorf("line end %q: got %q, want %q", lineEnd, got, want)
		}
	}
}
