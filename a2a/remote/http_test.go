package remote

import (
	"io"
	"net/http"
	"net/url"
	"testing"
)

// A filler answers each request with that many bytes.
type filler int64

func (filler) Read(p []byte) (int, error) { return len(p), nil }

func (size filler) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(io.LimitReader(size, int64(size)))}, nil
}

func TestRepliesAreBounded(t *testing.T) {
	for _, size := range []filler{MaxReply, 10 * MaxReply} {
		resp, err := limited(&http.Client{Transport: size}, MaxReply).Get("https://peer.example")
		if err != nil {
			t.Fatal(err)
		}
		n, err := io.Copy(io.Discard, resp.Body)
		if n != MaxReply || (err != nil) != (size > MaxReply) {
			t.Errorf("of %d bytes: read %d, %v", size, n, err)
		}
		resp.Body.Close()
	}
}

func TestURLsInACardAreRepaired(t *testing.T) {
	card, _ := url.Parse("https://agent.example:8443/.well-known/agent-card.json")
	for endpoint, want := range map[string]string{
		"http://0.0.0.0:9000/rpc":   "http://agent.example:9000/rpc",
		"http://[::]/":              "http://agent.example/",
		"/rpc":                      "https://agent.example:8443/rpc",
		"https://other.example/rpc": "https://other.example/rpc",
	} {
		got := resolve(card, endpoint)
		if got != want {
			t.Errorf("%s: got %s, want %s", endpoint, got, want)
		}
	}
}
