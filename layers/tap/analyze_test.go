package tap

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
)

// analyze returns a line for each frame and each unanswered call: its number, the
// call that it belongs to, and what was found.
func analyze(transport string, frames []wire.Frame) string {
	analyzer := NewAnalyzer(Header{Transport: transport})
	var entries []Entry
	for _, frame := range frames {
		entries = append(entries, analyzer.Add(frame))
	}
	var lines []string
	for _, e := range append(entries, analyzer.Unanswered()...) {
		words := []string{fmt.Sprint(e.Seq)}
		if e.Call != nil {
			words[0] += fmt.Sprint("→", e.Call.Request.Seq)
		}
		for _, finding := range e.Findings {
			words = append(words, string(finding))
		}
		for _, result := range e.Broken {
			words = append(words, result.ID)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, ", ")
}

// stdioFrames records lines that start with "> " from the client, and "< " from the server.
func stdioFrames(conversation string) (frames []wire.Frame) {
	recorder := wire.NewRecorder(func(frame wire.Frame) { frames = append(frames, frame) })
	link := wire.Link{Protocol: wire.MCP, From: Client, To: Server}
	requests := recorder.Lines(link)
	replies := recorder.Lines(link.Back())
	for line := range strings.Lines(strings.ReplaceAll(conversation, "{~", `{"jsonrpc":"2.0",`)) {
		line = strings.TrimLeft(line, "\t")
		if text, ok := strings.CutPrefix(line, "> "); ok {
			fmt.Fprint(requests, text)
		} else {
			fmt.Fprint(replies, strings.TrimPrefix(line, "< "))
		}
	}
	replies.Flush()
	return frames
}

const listsPrice = `
	> {~"id":1,"method":"tools/list"}
	< {~"id":1,"result":{"tools":[{"name":"price","inputSchema":{"type":"object"},"outputSchema":` +
	`{"type":"object","properties":{"yuan":{"type":"number"},"password":{"type":"number"}}}}]}}`

var conversations = map[string]struct{ lines, want string }{
	"replies out of order": {want: "1, 2, 3→2, 4→1", lines: `
		> {~"id":1,"method":"ping"}
		> {~"id":"1","method":"ping"}
		< {~"id":"1","result":{}}
		< {~"id":1,"result":{}}
		`},
	"both sides use the same id": {want: "1, 2, 3→2, 1 unanswered", lines: `
		> {~"id":1,"method":"ping"}
		< {~"id":1,"method":"ping"}
		> {~"id":1,"result":{}}
		`},
	"logs on stdout": {want: "1 mcp.stdout, 2 mcp.stdout", lines: `
		< Starting up
		< {"level":"info","method":"GET"}
		`},
	"a rounded id": {want: "1, 2 unknown_id, 1 unanswered", lines: `
		> {~"id":9007199254740993,"method":"ping"}
		< {~"id":9007199254740992,"result":{}}
		`},
	"a late reply to a cancelled call": {want: "1, 2→1 cancelled, 3→1 late_reply", lines: `
		> {~"id":1,"method":"ping"}
		> {~"method":"notifications/cancelled","params":{"requestId":1}}
		< {~"id":1,"result":{}}
		`},
	"a cancel that follows the reply": {want: "1, 2→1, 3→1 late_cancel", lines: `
		> {~"id":1,"method":"ping"}
		< {~"id":1,"result":{}}
		> {~"method":"notifications/cancelled","params":{"requestId":1}}
		`},
	"a result that breaks its output schema": {want: "1, 2→1, 3, 4→3, 5, 6→5 mcp.call, 7, 8→7 mcp.call", lines: listsPrice + `
		> {~"id":2,"method":"tools/call","params":{"name":"price"}}
		< {~"id":2,"result":{"content":[],"structuredContent":{"yuan":3}}}
		> {~"id":3,"method":"tools/call","params":{"name":"price"}}
		< {~"id":3,"result":{"content":[],"structuredContent":{"yuan":"3"}}}
		> {~"id":4,"method":"tools/call","params":{"name":"price"}}
		< {~"id":4,"result":{"content":[]}}
		`},
	"a list that has changed since": {want: "1, 2→1, 3, 4, 5→4", lines: listsPrice + `
		< {~"method":"notifications/tools/list_changed"}
		> {~"id":2,"method":"tools/call","params":{"name":"price"}}
		< {~"id":2,"result":{"content":[]}}
		`},
	"a result in which the tap has hidden a value": {want: "1, 2→1, 3, 4→3", lines: listsPrice + `
		> {~"id":2,"method":"tools/call","params":{"name":"price"}}
		< {~"id":2,"result":{"content":[],"structuredContent":{"password":123456}}}
		`},
	"a tool that is not in the list": {want: "1, 2→1, 3, 4→3 failed unlisted_tool", lines: listsPrice + `
		> {~"id":2,"method":"tools/call","params":{"name":"cost"}}
		< {~"id":2,"error":{"code":-32602,"message":"no"}}
		`},
	"a tool that may be on the next page": {want: "1, 2→1, 3, 4→3 failed", lines: `
		> {~"id":1,"method":"tools/list"}
		< {~"id":1,"result":{"tools":[],"nextCursor":"2"}}
		> {~"id":2,"method":"tools/call","params":{"name":"cost"}}
		< {~"id":2,"error":{"code":-32602,"message":"no"}}
		`},
	"a reply in GBK": {want: "1, 2→1 rpc.encoding", lines: `
		> {~"id":1,"method":"tools/call","params":{"name":"a"}}
		< {~"id":1,"result":{"content":[{"type":"text","text":"` + "\xc4\xe3\xba\xc3" + `"}]}}
		`},
	"a reply with no newline": {want: "1, 2→1 unfinished, 1 unanswered", lines: `
		> {~"id":1,"method":"ping"}
		< {~"id":1,"result":{}}`},
	"a batch": {want: "1, 2→1", lines: `
		> [{~"id":1,"method":"ping"},{~"id":2,"method":"ping"}]
		< [{~"id":2,"result":{}},{~"id":1,"result":{}}]
		`},
	"a tool error, and a result of the wrong shape": {want: "1, 2→1 failed, 3, 4→3 mcp.call", lines: `
		> {~"id":1,"method":"tools/call","params":{"name":"a"}}
		< {~"id":1,"result":{"content":[],"isError":true}}
		> {~"id":2,"method":"tools/call","params":{"name":"a"}}
		< {~"id":2,"result":{"content":"text"}}
		`},
	"an older server": {want: "1, 2→1 older_server, 3, 4→3, 5, 6→5", lines: `
		> {~"id":1,"method":"server/discover","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}
		< {~"id":1,"error":{"code":-32601,"message":"no"}}
		> {~"id":2,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}
		< {~"id":2,"result":{"protocolVersion":"2024-11-05","capabilities":{},"serverInfo":{"name":"s","version":"1"}}}
		> {~"id":3,"method":"tools/list"}
		< {~"id":3,"result":{"tools":[]}}
		`},
}

func TestAnalyzeStdio(t *testing.T) {
	for name, c := range conversations {
		got := analyze("stdio", stdioFrames(c.lines))
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlySomeRefusalsOfDiscoverMeanAnOlderServer(t *testing.T) {
	const discover = `{"jsonrpc":"2.0","id":1,"method":"server/discover"}`
	link := wire.Link{Protocol: wire.MCP, From: Client, To: Server}
	for _, c := range []struct {
		status, id, rpcError string
		want                 Finding
	}{
		{"200 OK", "1", `{"code":-32601,"message":"no such method"}`, OlderServer},
		{"200 OK", "1", `{"code":-32602,"message":"not initialized"}`, OlderServer},
		{"400 Bad Request", "null", `{"code":-32000,"message":"no session"}`, OlderServer},
		{"400 Bad Request", `"server-error"`, `{"code":-32600,"message":"no session"}`, OlderServer},
		{"400 Bad Request", "1", `{"code":-32022,"message":"no","data":{"supported":["2025-11-25"]}}`, OlderServer},
		{"400 Bad Request", "1", `{"code":-32022,"message":"no","data":{"supported":["2026-07-28"]}}`, Failed},
		{"400 Bad Request", "1", `{"code":-32020,"message":"wrong header"}`, Failed},
		{"200 OK", "1", `{"code":-32603,"message":"no database"}`, Failed},
		{"401 Unauthorized", "1", `{"code":-32001,"message":"no token"}`, Failed},
	} {
		analyzer := NewAnalyzer(Header{Transport: "http"})
		analyzer.Add(wire.Frame{Seq: 1, Link: link, Kind: wire.Request, Line: "POST /", Body: discover})
		body := `{"jsonrpc":"2.0","id":` + c.id + `,"error":` + c.rpcError + "}"
		e := analyzer.Add(wire.Frame{Seq: 2, Link: link.Back(), Kind: wire.Reply, Name: "server/discover", ReplyTo: 1, Line: c.status, Body: body})
		if !slices.Equal(e.Findings, []Finding{c.want}) || !strings.Contains(e.Reason, gjson.Get(c.rpcError, "message").Str) {
			t.Errorf("%s %s: got %s, with the reason %q", c.status, c.rpcError, e.Findings, e.Reason)
		}
	}
}

func TestAnalyzeHTTP(t *testing.T) {
	const ping, pong = `{"jsonrpc":"2.0","id":1,"method":"ping"}`, `{"jsonrpc":"2.0","id":1,"result":{}}`
	link := wire.Link{Protocol: wire.MCP, From: Client, To: Server}
	post := func(body string) wire.Frame {
		return wire.Frame{Link: link, Kind: wire.Request, Line: "POST /", Body: body}
	}
	reply := func(to int, line, body string) wire.Frame {
		return wire.Frame{Link: link.Back(), Kind: wire.Reply, ReplyTo: to, Line: line, Body: body}
	}
	const subscribe = `{"jsonrpc":"2.0","id":1,"method":"SubscribeToTask","params":{"id":"t"}}`
	update := func(state string) string {
		return `data: {"jsonrpc":"2.0","id":1,"result":{"statusUpdate":{"taskId":"t","contextId":"c","status":{"state":"TASK_STATE_` + state + `"}}}}`
	}
	inA2A := func(frame wire.Frame) wire.Frame {
		frame.Protocol = wire.A2A
		return frame
	}
	listen := wire.Frame{Link: link, Kind: wire.Request, Line: "GET /", Header: http.Header{"Accept": {"text/event-stream"}}}

	for name, c := range map[string]struct {
		frames []wire.Frame
		want   string
	}{
		"two clients with the same id": {
			frames: []wire.Frame{post(ping), post(ping), reply(1, "200 OK", pong)},
			want:   "1, 2, 3→1, 2 unanswered",
		},
		"HTTP+SSE answers on another connection": {
			frames: []wire.Frame{listen, post(ping), reply(2, "202 Accepted", ""), reply(1, "200 OK", "event: message\ndata: "+pong)},
			want:   "1, 2, 3→2, 4→2",
		},
		"accepted and never answered": {
			frames: []wire.Frame{listen, post(ping), reply(2, "202 Accepted", "")},
			want:   "1, 2, 3→2, 2 unanswered",
		},
		"a request from the server inside a stream": {
			frames: []wire.Frame{post(ping), reply(1, "200 OK", "data: "+ping), post(pong), reply(3, "202 Accepted", ""), reply(1, "", "data: "+pong)},
			want:   "1, 2, 3→2, 4→3, 5→1",
		},
		"a client that looks for a login which is not needed": {
			frames: []wire.Frame{{Link: link, Kind: wire.Request, Line: "GET /.well-known/oauth-protected-resource"}, reply(1, "404 Not Found", "")},
			want:   "1, 2→1",
		},
		"an A2A stream that ends, and one that breaks off": {
			frames: []wire.Frame{
				inA2A(post(subscribe)), inA2A(reply(1, "200 OK", update("WORKING"))), inA2A(reply(1, "", update("COMPLETED"))),
				inA2A(post(subscribe)), inA2A(reply(4, "200 OK", update("WORKING"))),
			},
			want: "1, 2→1, 3→1, 4, 5→4, 4 unanswered cut_off",
		},
		"a reply that is cut in the middle": {
			frames: []wire.Frame{post(ping), reply(1, "200 OK", "data: "+pong[:20])},
			want:   "1, 2→1, 1 unanswered cut_off",
		},
		"an error page, and a GET that need not be offered": {
			frames: []wire.Frame{post(ping), reply(1, "500 Internal Server Error", "<html>"), listen, reply(3, "405 Method Not Allowed", "")},
			want:   "1, 2→1 failed, 3, 4→3",
		},
	} {
		for i := range c.frames {
			c.frames[i].Seq = i + 1
		}
		got := analyze("http", c.frames)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestACallBeforeAGapIsNotCalledUnanswered(t *testing.T) {
	analyzer := NewAnalyzer(Header{Transport: "stdio"})
	analyzer.Add(stdioFrames("> {~\"id\":1,\"method\":\"ping\"}\n")[0])
	analyzer.Gap()
	if len(analyzer.Unanswered()) != 0 || analyzer.Untracked() != 1 {
		t.Errorf("%d unanswered, %d untracked", len(analyzer.Unanswered()), analyzer.Untracked())
	}
}

func TestCallsThatAreNeverAnsweredTakeLimitedMemory(t *testing.T) {
	analyzer := NewAnalyzer(Header{Transport: "stdio"})
	heapAfter := func(calls int) int64 {
		for id := range calls {
			body := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping","params":{"x":"%1000s"}}`, id, "")
			analyzer.Add(wire.Frame{Link: wire.Link{From: Client}, Kind: wire.Request, Body: body})
		}
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	full := heapAfter(maxOpenCalls)
	growth := heapAfter(4*maxOpenCalls) - full
	if growth > 4<<20 || analyzer.Untracked() != 4*maxOpenCalls {
		t.Errorf("the heap grew by %d bytes, with %d calls untracked", growth, analyzer.Untracked())
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, c := range conversations {
		f.Add(c.lines)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		frames := stdioFrames(lines)
		var recording bytes.Buffer
		encodeLine(&recording, Header{Format: Format, Version: Version})
		for _, frame := range frames {
			encodeLine(&recording, Record{Frame: &frame, Bytes: []byte(frame.Body)})
		}
		recording.WriteString(lines + "\n") // Damage at the end must not hide what is before it.

		reader, err := NewReader(&recording)
		analyzer := NewAnalyzer(Header{Transport: "stdio"})
		count := 0
		for err == nil {
			var record Record
			record, err = reader.Next()
			if record.Frame != nil {
				analyzer.Add(*record.Frame)
				count++
			}
		}
		if count < len(frames) {
			t.Errorf("read %d of %d frames", count, len(frames))
		}
	})
}
