package host

import (
	"encoding/json"
	"fmt"
	"mime"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
)

// Text returns content as plain text, with a placeholder for what is not text.
func Text(content ...mcp.Content) string {
	parts := make([]string, len(content))
	for i, item := range content {
		parts[i] = itemText(item)
	}
	return strings.Join(parts, "\n")
}

func itemText(item mcp.Content) string {
	switch item := item.(type) {
	case *mcp.TextContent:
		return item.Text
	case *mcp.ImageContent:
		return placeholder(item.MIMEType, item.Data)
	case *mcp.AudioContent:
		return placeholder(item.MIMEType, item.Data)
	case *mcp.ResourceLink:
		return "[link to " + item.URI + "]"
	case *mcp.EmbeddedResource:
		if item.Resource == nil {
			return ""
		}
		return resourceText(item.Resource)
	}
	return ""
}

func resourceText(resource *mcp.ResourceContents) string {
	if resource.Blob == nil {
		return resource.Text
	}
	// Some servers send every file in base64. UTF-16 can pass for UTF-8, but it has zero bytes.
	if isTextType(resource.MIMEType) && utf8.Valid(resource.Blob) && !slices.Contains(resource.Blob, 0) {
		return string(decode.TrimBOM(resource.Blob))
	}
	return placeholder(resource.MIMEType, resource.Blob)
}

// textFormats end the types of text that are not under text/, as in application/ld+json.
var textFormats = []string{"json", "jsonl", "ndjson", "xml", "yaml", "toml", "sql", "javascript", "sh"}

func isTextType(mimeType string) bool {
	name, _, _ := mime.ParseMediaType(mimeType) // A type that cannot be read has no name.
	format := name[strings.LastIndexAny(name, "/+-")+1:]
	return strings.HasPrefix(name, "text/") || slices.Contains(textFormats, format)
}

func placeholder(mimeType string, data []byte) string {
	if mimeType == "" {
		mimeType = "binary data"
	}
	return fmt.Sprintf("[%s, %d bytes]", mimeType, len(data))
}

// ResultText returns a tool's result as plain text: its content or, if it has
// none, its structured content as JSON.
func ResultText(result *mcp.CallToolResult) string {
	if len(result.Content) == 0 && result.StructuredContent != nil {
		return JSONText(result.StructuredContent)
	}
	return Text(result.Content...)
}

// FullText is like [ResultText], but leaves nothing out. Some tools put only a
// summary in the text and the data in the structured content. FullText then
// returns both.
func FullText(result *mcp.CallToolResult) string {
	text := ResultText(result)
	if result.StructuredContent == nil || len(result.Content) == 0 {
		return text
	}
	structured := JSONText(result.StructuredContent)
	if structured == "null" || repeatsContent(structured, result.Content) {
		return text
	}
	return text + "\n" + structured
}

// repeatsContent reports whether the structured JSON says the same as the content.
func repeatsContent(structured string, content []mcp.Content) bool {
	var value any
	_ = decode.JSON([]byte(structured), &value) // We have just encoded it.
	if isTextOf(value, content) {
		return true
	}
	// A single value often comes wrapped in an object, as in {"result": 5}.
	wrapper, _ := value.(map[string]any)
	for _, inner := range wrapper {
		return len(wrapper) == 1 && isTextOf(inner, content)
	}
	return false
}

// isTextOf reports whether content is value, as plain text or as JSON.
func isTextOf(value any, content []mcp.Content) bool {
	text := Text(content...)
	var decoded any
	_ = decode.JSON([]byte(text), &decoded) // If text is not JSON, decoded stays nil.
	if value == text || reflect.DeepEqual(value, decoded) {
		return true
	}
	// The Python SDK sends a list as one piece of content for each item.
	items, _ := value.([]any)
	if len(items) != len(content) {
		return false
	}
	for i, item := range items {
		if !isTextOf(item, content[i:i+1]) {
			return false
		}
	}
	return true
}

// JSONText encodes a value that was decoded from JSON, which cannot fail.
func JSONText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}

// ProgressText returns how far a tool has come, such as "2/5", or "2" if it names no total.
func ProgressText(report *mcp.ProgressNotificationParams) string {
	amount := strconv.FormatFloat(report.Progress, 'f', -1, 64)
	if report.Total > 0 {
		amount += "/" + strconv.FormatFloat(report.Total, 'f', -1, 64)
	}
	return amount
}
