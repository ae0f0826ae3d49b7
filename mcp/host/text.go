package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Text returns content as plain text, with a placeholder for what is not text.
func Text(content ...mcp.Content) string {
	parts := make([]string, len(content))
	for i, c := range content {
		switch c := c.(type) {
		case *mcp.TextContent:
			parts[i] = c.Text
		case *mcp.ImageContent:
			parts[i] = placeholder(c.MIMEType, c.Data)
		case *mcp.AudioContent:
			parts[i] = placeholder(c.MIMEType, c.Data)
		case *mcp.ResourceLink:
			parts[i] = "[link to " + c.URI + "]"
		case *mcp.EmbeddedResource:
			if r := c.Resource; r != nil && r.Blob != nil {
				parts[i] = placeholder(r.MIMEType, r.Blob)
			} else if r != nil {
				parts[i] = r.Text
			}
		}
	}
	return strings.Join(parts, "\n")
}

// ResultText returns a tool's result as plain text.
func ResultText(result *mcp.CallToolResult) string {
	if len(result.Content) == 0 && result.StructuredContent != nil {
		data, _ := json.Marshal(result.StructuredContent) // it was decoded from JSON
		return string(data)
	}
	return Text(result.Content...)
}

func placeholder(mimeType string, data []byte) string {
	return fmt.Sprintf("[%s, %d bytes]", cmp.Or(mimeType, "binary data"), len(data))
}
