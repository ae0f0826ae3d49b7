package rules

// This file has the rule that a message is UTF-8.

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
)

func isUTF8(_ context.Context, m *parsedMessage) error {
	return check.First(expectUTF8(m.reply.Sent, m.reply.Body), expectWholeCharacters(m.reply))
}

// jsonEscape matches one escape, or two that are the halves of one character.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.`)

// expectWholeCharacters warns of an escape such as \udcaf, which is half a
// character. JSON allows it, but the Python client refuses the message.
func expectWholeCharacters(r probe.Reply) error {
	if !strings.Contains(r.Body, `\ud`) && !strings.Contains(r.Body, `\uD`) {
		return nil
	}
	for _, escape := range jsonEscape.FindAllString(r.Body, probe.MaxItems) {
		code, err := strconv.ParseUint(escape[len(`\u`):], 16, 16)
		if err == nil && utf16.IsSurrogate(rune(code)) {
			half := probe.Reply{Sent: r.Sent, Body: escape}
			return check.AsWarning(check.WithCause(HalfCharacter, half.Expect(false, "UTF-8")))
		}
	}
	return nil
}

// expectUTF8 shows the text around the first byte that is not UTF-8.
func expectUTF8(sent, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	const around = 40
	first := 0
	for {
		r, size := utf8.DecodeRuneInString(text[first:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		first += size
	}
	start := max(first-around, 0)
	end := min(first+around, len(text))
	got := escapeBytes(text[start:end])
	if start > 0 {
		got = "…" + got
	}
	if end < len(text) {
		got += "…"
	}
	return &check.Problem{Evidence: check.Evidence{Sent: sent, Got: got, Want: "UTF-8", Cause: diagnose.NotUTF8}}
}

// escapeBytes writes each byte that is not ASCII as Python does, such as \xc4.
// Some pairs of GBK are UTF-8 by chance, and would show as unrelated letters.
func escapeBytes(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b < utf8.RuneSelf {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, `\x%02x`, b)
		}
	}
	return escaped.String()
}
