package host

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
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
		ctx := expectResponseTo(t.Context(), &jsonrpc.Request{ID: id})
		if json.Valid(withRequestID(ctx, data)) != json.Valid(data) {
			t.Error("correcting the id changed whether it is JSON")
		}
		events, err := skipToEndpoint(&idCorrector{ctx: ctx, lines: bufio.NewReader(bytes.NewReader(data))})
		if err == nil {
			rest, _ := io.ReadAll(events)
			if !strings.HasPrefix(string(rest), "event: endpoint\n") {
				t.Errorf("the stream starts with %q", rest)
			}
		}
		result, err := decodeLeniently("tools/call", data, io.EOF)
		if (result == nil) == (err == nil) {
			t.Errorf("got %v and %v", result, err)
		}
		_, _ = line{text: data}.decode()
		decode.Reason(data)
	})
}
