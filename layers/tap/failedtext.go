package tap

import (
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/secret"
)

// failureTexts lists the fields in which a reply says why a call failed.
var failureTexts = []string{
	"error.message", "error.data", "result.content.#.text",
	"result.status.message.parts.#.text", "result.*.status.message.parts.#.text",
}

// HideKeysInFailure treats the words of a failed call as a log. Many servers copy an
// exception's text there, and that may hold a key which they have read from a file.
func HideKeysInFailure(frame wire.Frame) wire.Frame {
	// This quick test saves parsing most frames. "rror" is in both "error" and "isError".
	mayHaveFailed := strings.Contains(frame.Body, "rror") || strings.Contains(frame.Body, `"state"`)
	if !mayHaveFailed || frame.Protocol == wire.ANP { // A DID looks like a key.
		return frame
	}
	response := gjson.Parse(dataOf(frame))
	if _, failed := wire.Failure(response); !failed {
		return frame
	}
	for _, path := range failureTexts {
		for _, text := range response.Get(path).Array() {
			if hidden := secret.Log(text.Str); hidden != text.Str {
				frame.Body = strings.Replace(frame.Body, text.Raw, strings.TrimSpace(string(lineOf(hidden))), 1)
			}
		}
	}
	return frame
}
