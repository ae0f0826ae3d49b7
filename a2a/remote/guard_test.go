package remote

import (
	"io"
	"net/http"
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
		resp, err := guard(&http.Client{Transport: size}).Get("https://peer.example")
		if err != nil {
			t.Fatal(err)
		}
		if n, err := io.Copy(io.Discard, resp.Body); n != MaxReply || (err != nil) != (size > MaxReply) {
			t.Errorf("of %d bytes: read %d, %v", size, n, err)
		}
		resp.Body.Close()
	}
}
