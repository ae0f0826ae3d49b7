package planner

// A model gets a tool's result as text, and each host wraps that text in its own way.
// This file takes the wrapping off.

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
)

// resultIn returns the result that a tool's message stands for.
func resultIn(message host.Message) *mcp.CallToolResult {
	if message.Result != nil {
		return message.Result
	}
	read := unwrapped{isError: message.IsError}
	read.addText(message.Text)
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: read.text()}}, IsError: read.isError}
	if read.exact != "" {
		result.StructuredContent = map[string]any{"exact": read.exact}
	}
	return result
}

// unwrapped collects what is inside a wrapping.
type unwrapped struct {
	texts   []string
	exact   string
	isError bool
}

func (u *unwrapped) text() string {
	if len(u.texts) == 0 {
		return u.exact
	}
	return strings.Join(u.texts, "\n")
}

// rounded matches our calculator's text for a fraction. Some hosts pass on nothing else.
var rounded = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\S+ \(rounded; exactly (\S+)\)$`)
})

func (u *unwrapped) addText(text string) {
	text, isError := strings.CutPrefix(strings.TrimSpace(text), "Error: ")
	u.isError = u.isError || isError
	if u.addJSON(text) {
		return
	}
	first, second, _ := strings.Cut(text, "\n")
	var structured unwrapped
	if structured.addJSON(second) && structured.exact != "" { // as [host.FullText] writes it
		text = first
		u.exact = structured.exact
	}
	match := rounded().FindStringSubmatch(text)
	if match != nil {
		u.exact = match[1]
	}
	u.texts = append(u.texts, text)
}

// addJSON reports whether text is JSON in a wrapping that it knows.
func (u *unwrapped) addJSON(text string) bool {
	var value any
	return decode.JSON([]byte(text), &value) == nil && u.add(value)
}

func (u *unwrapped) add(value any) (isKnown bool) {
	switch value := value.(type) {
	case json.Number:
		u.texts = append(u.texts, value.String())
		return true
	case string:
		u.addText(value)
		return true
	case []any:
		for _, item := range value {
			isKnown = u.add(item) || isKnown
		}
	case map[string]any:
		return u.addObject(value)
	}
	return isKnown
}

// addObject reads MCP's whole result, as Google's ADK sends it, or one piece of it.
func (u *unwrapped) addObject(object map[string]any) bool {
	u.isError = u.isError || object["isError"] == true || object["error"] != nil
	structured, _ := object["structuredContent"].(map[string]any)
	for _, fields := range []map[string]any{object, structured} {
		if exact, ok := fields["exact"].(string); ok {
			u.exact = exact
		}
	}
	for _, name := range []string{"error", "content", "text", "result", "output"} {
		if u.add(object[name]) {
			return true
		}
	}
	return u.exact != ""
}
