package site

import (
	"net/http"
	"strings"
	"testing"

	"example.com/protocols/layers/wire"
)

// hostileTraffic has markup in every field that a peer controls. Its second
// call is nested in its first.
func hostileTraffic() []NotedFrame {
	outer := wire.Link{Protocol: wire.A2A, From: "host", To: markup}
	inner := wire.Link{Protocol: wire.MCP, From: markup, To: "calculator"}
	return []NotedFrame{
		{Frame: wire.Frame{Seq: 1, Link: outer, Kind: wire.Request, Name: markup, Line: markup, Header: http.Header{markup: {markup}}, Body: "</script>" + markup}},
		{Frame: wire.Frame{Seq: 2, Link: inner, Kind: wire.Request, Name: "tools/call", Parent: 1, Body: `{"id":1}`}, Mark: Warning},
		{Frame: wire.Frame{Seq: 3, Link: inner.Back(), Kind: wire.Reply, ReplyTo: 2, Parent: 1, Body: `{"id":1,"error":{"code":-32602}}`}},
		{Frame: wire.Frame{Seq: 4, Link: outer.Back(), Kind: wire.Reply, ReplyTo: 1}, Note: "first line\n" + markup, Mark: Failure, Problem: markup, Stderr: markup},
	}
}

func trafficPage(t *testing.T, frames []NotedFrame) string {
	t.Helper()
	var page strings.Builder
	if err := WriteTraffic(&page, "en", Traffic{Title: markup, Summary: "Summed up " + markup, Stderr: markup, Frames: frames}); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestTrafficPage(t *testing.T) {
	page := trafficPage(t, hostileTraffic())
	if strings.Contains(page, "<img") || strings.Count(page, "</script>") != 1 {
		t.Error("a peer's text became markup")
	}
	for _, want := range []string{"&lt;img src=x", "✗ Failure", "! Warning", "first line", ">A2A <", ">↳MCP <", ">-32602<"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Count(page, `class="activation`) != 2 {
		t.Error("want a bar for each of the two calls")
	}
	loaded := matches(` (?:href|src)="([^#][^"]*)"`, page)
	if loaded != nil {
		t.Errorf("the page needs other files: %q", loaded)
	}
	if !strings.Contains(trafficPage(t, nil), "Summed up") {
		t.Error("an empty recording has no page")
	}
}

func TestDeepJSONDoesNotGrowWhenShown(t *testing.T) {
	body := strings.Repeat("[", 9000) + strings.Repeat("]", 9000)
	page := trafficPage(t, []NotedFrame{{Frame: wire.Frame{Seq: 1, Body: body}}})
	growth := len(page) - len(trafficPage(t, nil))
	if growth > 2*len(body) {
		t.Errorf("%d bytes of JSON took %d bytes", len(body), growth)
	}
}
