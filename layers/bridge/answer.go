package bridge

// This file reads a later message of a task: the answer to a tool's question, or
// the arguments that were missing.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/layers/arguments"
)

// The words that answer without giving a value. They are MCP's three actions.
const (
	accept  = "accept"
	decline = "decline"
	cancel  = "cancel"
)

// actionOf returns the action that a part names, or "".
func actionOf(part *a2a.Part) string {
	word := plainWord(part.Text())
	if slices.Contains([]string{accept, decline, cancel}, word) {
		return word
	}
	return ""
}

// plainWord returns "cancel" for "Cancel." and for "'cancel'".
func plainWord(text string) string {
	isAround := func(char rune) bool {
		return unicode.IsSpace(char) || strings.ContainsRune(`.,!'"。，！“”‘’`, char)
	}
	return strings.ToLower(strings.TrimFunc(text, isAround))
}

var errNoAnswer = errors.New("that is not an answer")

// findAnswer returns the one part of a message that is the answer. Among several
// parts, that is data, an action, or NAME=VALUE words.
func findAnswer(message *a2a.Message) (*a2a.Part, error) {
	var answers []*a2a.Part
	for _, part := range message.Parts {
		switch content := part.Content.(type) {
		case a2a.Data:
			answers = append(answers, part)
		case a2a.Text:
			_, isData := asData(part)
			if len(message.Parts) == 1 || isData || actionOf(part) != "" || arguments.StartsWithArgument(string(content)) {
				answers = append(answers, part)
			}
		default:
			return nil, errFilePart
		}
	}
	switch len(answers) {
	case 0:
		return nil, errNoAnswer
	case 1:
		return answers[0], nil
	}
	return nil, fmt.Errorf("the message has %d answers; send one", len(answers))
}

// fillFromAnswer takes the values in a part. If only one is missing, the part may
// be that value without its name, if [mayOmitName] agrees. After an error the form is unchanged.
func (f *form) fillFromAnswer(part *a2a.Part) error {
	if data, ok := asData(part); ok {
		return f.fillFromData(data)
	}
	text := strings.TrimSpace(part.Text())
	if text == "" {
		return errNoAnswer
	}
	missing := f.missing()
	if !strings.ContainsAny(text, arguments.EqualsSigns) {
		if len(missing) != 1 {
			return errNoAnswer
		}
		words, err := arguments.SplitWords(text)
		if err != nil || len(words) != 1 || !mayOmitName(missing[0], words[0]) {
			return errNoAnswer // It may be a refusal, so we suggest no line that would make it a value.
		}
		text = arguments.Quote(missing[0].Name) + "=" + text
	}
	if err := f.fillFromText(text); err != nil {
		return f.explainText(err, text)
	}
	return nil
}

// explainText adds a corrected text to err, if there is one.
func (f *form) explainText(err error, text string) error {
	corrected, ok := f.withQuotes(text)
	if !ok {
		return err
	}
	return withCorrection(err, corrected)
}

// mayOmitName reports whether a word by itself is clearly a value for the field: a number,
// a boolean or one of its choices. Any word would fit a text field, "no" included.
func mayOmitName(field arguments.Field, word string) bool {
	takesAnyText := len(field.Enum) == 0 && (len(field.Types) == 0 || field.Allows("string"))
	return !takesAnyText || !isText(field, word)
}

// isText reports whether the field reads a word as a string, and not as a number or other JSON.
func isText(field arguments.Field, word string) bool {
	_, ok := field.Convert(word).(string)
	return ok
}
