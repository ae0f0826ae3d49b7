package host_test

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

func TestATextResourceInBase64IsText(t *testing.T) {
	for _, test := range []struct{ mimeType, blob, want string }{
		{mimeType: "text/plain", blob: "你好", want: "你好"},
		{mimeType: "Text/CSV; charset=utf-8", blob: "\ufeffa,b", want: "a,b"},
		{mimeType: "application/json", blob: "{}", want: "{}"},
		{mimeType: "application/ld+json", blob: "{}", want: "{}"},
		{mimeType: "application/x-yaml", blob: "a: 1", want: "a: 1"},
		{mimeType: "text/plain", blob: "\xc4\xe3", want: "[text/plain, 2 bytes]"},
		{mimeType: "text/plain", blob: "h\x00i\x00", want: "[text/plain, 4 bytes]"},
		{mimeType: "application/pdf", blob: "%PDF", want: "[application/pdf, 4 bytes]"},
		{blob: "hi", want: "[binary data, 2 bytes]"},
	} {
		got := host.Text(&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{MIMEType: test.mimeType, Blob: []byte(test.blob)}})
		if got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.mimeType, test.blob, got, test.want)
		}
	}
}
