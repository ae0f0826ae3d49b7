package tapcmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
)

func TestAFullPageKeepsAnEarlyFailure(t *testing.T) {
	var recording strings.Builder
	recording.WriteString(`{"format":"protocols-tap","version":1,"transport":"stdio"}` + "\n")
	const frame = `{"seq":%d,"protocol":"mcp","from":%q,"to":%q,"kind":%q,"body":%q}` + "\n"
	for id := range maxPageFrames {
		tool, result := "add", `{"content":[]}`
		if id == 0 {
			tool, result = "divide", `{"content":[{"type":"text","text":"division by zero"}],"isError":true}`
		}
		request := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q}}`, id, tool)
		reply := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":%s}`, id, result)
		fmt.Fprintf(&recording, frame, 2*id+1, "client", "server", "request", request)
		fmt.Fprintf(&recording, frame, 2*id+2, "server", "client", "reply", reply)
	}
	path := filepath.Join(t.TempDir(), "recording.jsonl")
	if err := os.WriteFile(path, []byte(recording.String()), 0o600); err != nil {
		t.Fatal(err)
	}

	o := &showOptions{app: &cli.App{Lang: "en", Out: io.Discard, Err: io.Discard}, htmlPath: path + ".html"}
	if err := o.showFile(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(o.htmlPath)
	for _, want := range []string{"Frames: 1000. Failed: 1.", "#2 tools/call divide → division by zero</a>", "<span>#1</span>", "<span>#1000</span>"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if got := strings.Count(string(page), "<figcaption><span>#"); got != maxPageFrames {
		t.Errorf("the page has %d frames", got)
	}
}
