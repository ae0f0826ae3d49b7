package host_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// The raw server uses no SDK, so it can send what an SDK never would.

const (
	gbk              = "\xc4\xe3\xba\xc3" // 你好
	gbkWithBackslash = "\xd5\x5c"         // 誠, whose second byte is a backslash
)

type rawRequest struct {
	ID     json.RawMessage
	Method string
	Params struct {
		ProtocolVersion string
		Cursor          *string
		Name            string
		Arguments       struct{ Reply string }
	}
}

// rawReply returns the reply to a request, or "" for none. pages names the way in
// which tools/list behaves. The tool "echo" sends its argument as the whole reply.
func rawReply(pages string, req rawRequest) string {
	result := func(text string) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":%s}`, req.ID, text) }
	if pages == "first revision" {
		req.Params.ProtocolVersion = "2024-10-07"
	}
	switch req.Method {
	case "server/discover":
		return result(`{"supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}`)
	case "initialize":
		return result(fmt.Sprintf(`{"protocolVersion":%q,"capabilities":{},"serverInfo":{"name":"raw"}}`, req.Params.ProtocolVersion))
	case "tools/list":
		return result(rawPage(pages, req))
	case "resources/list":
		return result(`{"resources":[{"uri":"file:///a","name":"a","size":12.0}]}`)
	case "tools/call":
		switch req.Params.Name {
		case "echo":
			return strings.ReplaceAll(req.Params.Arguments.Reply, "ID", string(req.ID))
		case "huge":
			return result(`{"content":[{"type":"text","text":"` + strings.Repeat("a", 17<<20) + `"}]}`)
		case "deep":
			return result(`{"structuredContent":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + `}`)
		case "GBK":
			return result(`{"content":[{"type":"text","text":"` + gbk + `"}]}`)
		case "GBK that breaks the JSON":
			return result(`{"content":[{"type":"text","text":"` + gbkWithBackslash + `"}]}`)
		case "silent":
			return ""
		}
		return result(`{"content":[{"type":"text","text":"fine"}]}`)
	}
	return ""
}

func rawPage(pages string, req rawRequest) string {
	switch pages {
	case "empty cursor":
		if req.Params.Cursor == nil {
			return `{"ttlMs":60000,"tools":[{"name":"first"}],"nextCursor":""}`
		}
		return fmt.Sprintf(`{"tools":[{"name":"after %s."}]}`, *req.Params.Cursor)
	case "input":
		return `{"resultType":"input_required","requestState":"s"}`
	case "task":
		return `{"resultType":"task","taskId":"1"}`
	case "old task":
		return `{"task":{"taskId":"1","status":"working"}}`
	case "null":
		return `null`
	case "GBK":
		return "{\"tools\":[{\"name\":\"" + gbk + "\"}]}"
	case "same cursor":
		return `{"tools":[],"nextCursor":"again"}`
	case "endless":
		return fmt.Sprintf(`{"tools":[],"nextCursor":"%s"}`, req.ID)
	case "endless and large":
		return fmt.Sprintf(`{"tools":[{"name":"t","description":"%s"}],"nextCursor":"%s"}`, strings.Repeat("a", 2<<20), req.ID)
	}
	return `{"tools":[{"name":"t","inputSchema":{"properties":{"id":{"maximum":1234567890123456789}}}}]}`
}

// serveRawStdio is the raw server as a child process. If $DEAF is set, it stops
// reading after it has answered one request.
func serveRawStdio() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var req rawRequest
		_ = json.Unmarshal(lines.Bytes(), &req)
		fmt.Println(rawReply(os.Getenv("PAGES"), req))
		if os.Getenv("DEAF") != "" {
			time.Sleep(time.Hour)
		}
	}
}

// serveRawHTTP serves the raw server with JSON replies at /json, with event
// streams at /stream, and over HTTP+SSE at /sse, where preamble comes first.
func serveRawHTTP(t *testing.T, pages, preamble string) string {
	events := make(chan string, 10)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, preamble, "event: endpoint\ndata: /messages\n\n")
			for {
				_ = http.NewResponseController(w).Flush()
				select {
				case event := <-events:
					fmt.Fprintf(w, "data: %s\n\n", event)
				case <-r.Context().Done():
					return
				}
			}
		}
		var req rawRequest
		body, _ := io.ReadAll(r.Body)
		_ = json.Unmarshal(body, &req)
		reply := rawReply(pages, req)
		switch {
		case req.ID == nil && r.URL.Path == "/json":
			http.Error(w, "unknown method", http.StatusBadRequest)
		case req.ID == nil:
			w.WriteHeader(http.StatusAccepted)
		case r.URL.Path == "/messages":
			events <- reply
		case reply == "":
			<-r.Context().Done()
		case r.URL.Path == "/json":
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, reply)
		default:
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprintf(w, "data: %s\n\n", reply)
		}
	}))
	t.Cleanup(site.Close)
	return site.URL
}

// onEveryTransport runs test with a session to the raw server on each transport.
func onEveryTransport(t *testing.T, pages, revision string, test func(t *testing.T, transport string, session *host.Session)) {
	for _, transport := range []string{"stdio", "json", "stream", "sse"} {
		t.Run(revision+" "+transport, func(t *testing.T) {
			server := quirky("raw", "PAGES="+pages)
			if transport != "stdio" {
				server = host.Server{URL: serveRawHTTP(t, pages, "") + "/" + transport}
			}
			test(t, transport, connect(t, server, &host.Options{Revision: revision}))
		})
	}
}

// callTool returns a tool's result as text, or its error as text.
func callTool(ctx context.Context, session *host.Session, name string, arguments any) string {
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return "error: " + err.Error()
	}
	return host.ResultText(result)
}

func wantIn(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("no %q in %.500v", want, fmt.Sprint(got))
	}
}
