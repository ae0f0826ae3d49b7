package host

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/decode"
)

// FuzzReply gives a server's bytes to each of our own readers.
func FuzzReply(f *testing.F) {
	f.Add([]byte("retry: 1\r\n\r\nevent: endpoint\ndata: /messages\n\n"))
	f.Add([]byte(`{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":"why"}}`))
	f.Add([]byte(`{"isError":"true","content":[{"type":"image","data":"aGk_Pw"},null]}`))
	id, _ := jsonrpc.MakeID(float64(7))
	f.Fuzz(func(t *testing.T, data []byte) {
		if json.Valid(withRequestID(data, id)) != json.Valid(data) {
			t.Error("correcting the id changed whether it is JSON")
		}
		sse := &roundTripper{conn: newConnection(nil, withDefaults(nil)), isSSE: true}
		get := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/sse", nil)
		events, _ := io.ReadAll(sse.readStream(get, io.NopCloser(bytes.NewReader(data)), id))
		if len(events) > 0 && !strings.HasPrefix(string(events), "event: endpoint\n") {
			t.Errorf("the stream starts with %q", events)
		}
		result, err := decodeLeniently("tools/call", data, io.EOF)
		if (result == nil) == (err == nil) {
			t.Errorf("got %v and %v", result, err)
		}
		_, _ = line{text: data}.decode()
		decode.Reason(data)
	})
}
