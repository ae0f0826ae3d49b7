package rules

// This file has the message checks that give advice on MCP tools.

import (
	"context"
	"regexp"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

func toolNamesOfPage(_ context.Context, m *parsedMessage) error {
	if m.Method != "tools/list" || m.shape == nil {
		return check.ErrNotApplicable
	}
	return toolNamesOf(m.reply.Items("result.tools"))
}

var plainToolName = regexp.MustCompile(`^[A-Za-z0-9_.-]+$`)

const maxToolName = 128

// toolNamesOf leaves a name that is not a string to the check of the list's shape.
func toolNamesOf(tools []probe.Reply) error {
	if len(tools) == 0 {
		return check.ErrNotApplicable
	}
	seen := map[string]bool{}
	for _, tool := range tools {
		name := tool.Get("name")
		if name.Type != gjson.String {
			continue
		}
		isPlain := len(name.Str) <= maxToolName && plainToolName.MatchString(name.Str)
		err := check.First(
			tool.Expect(isPlain, "name = [A-Za-z0-9_.-]{1,128}"),
			tool.Expect(!seen[name.Str], "name ≠ "+name.Raw),
		)
		if err != nil {
			return err
		}
		seen[name.Str] = true
	}
	return nil
}

// errorText matches the usual beginnings of an error message, in English and Chinese.
// Signs may come first, but no word: 4E00 to 9FFF are the Chinese characters.
var errorText = regexp.MustCompile(`^[^\w\x{4E00}-\x{9FFF}]*((?i:error|exception|failed)\s*[:：]|[A-Z]\w+Error:|Traceback \(most|(错误|出错了?)\s*[:：])`)

// LooksLikeError reports whether a text reads like an error message, such as "Error: no such city".
func LooksLikeError(text string) bool { return errorText.MatchString(text) }

// flagsErrors finds a tool's error that is sent as a success. It is our own guess, from the text.
func flagsErrors(_ context.Context, m *parsedMessage) error {
	result := m.json.Get("result")
	if m.Method != "tools/call" || !result.IsObject() || result.Get("isError").Bool() {
		return check.ErrNotApplicable
	}
	return m.reply.Expect(!LooksLikeError(result.Get("content.0.text").Str), "result.isError = true")
}
