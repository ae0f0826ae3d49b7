package host

// A model is sent the whole conversation at each turn, and a longer one costs more.
// This file keeps a conversation within limits.

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/protocols/mcp/limit"
)

// Limits on a conversation. Images do not count.
const (
	MaxEarlierQuestions = 50        // that are remembered
	MaxEarlierBytes     = 256 << 10 // for those questions, with their calls, results and answers
	MaxQuestionBytes    = 4 << 20   // the same, for the question that is being answered
	MaxCallsInTurn      = 100
)

var errTooLarge = fmt.Errorf("the messages for one question are %w of %s", limit.ErrExceeded, limit.FormatSize(MaxQuestionBytes))

// Recent returns as many of the last questions as the limits allow, each with its
// answer. Of a question that is too large, it keeps only the question and the answer,
// or their first lines.
func Recent(messages []Message) []Message {
	var kept [][]Message
	room := MaxEarlierBytes
	for len(messages) > 0 && len(kept) < MaxEarlierQuestions {
		question := LastQuestion(messages)
		messages = messages[:len(messages)-len(question)]

		question = Ended(question, "it was stopped")
		if usedBy(question).bytes > room {
			question = []Message{question[0], question[len(question)-1]}
		}
		if usedBy(question).bytes > room {
			question = []Message{startOf(question[0]), startOf(question[1])}
		}
		room -= usedBy(question).bytes
		if room < 0 {
			break
		}
		kept = append(kept, question)
	}
	slices.Reverse(kept)
	recent := slices.Concat(kept...)
	for i := range recent {
		recent[i].Result = nil // It may hold large images.
	}
	return recent
}

func startOf(message Message) Message {
	text := fmt.Sprintf("%.1000s", message.Text)
	if len(text) < len(message.Text) {
		text += "… (The rest was too long to keep.)"
	}
	return Message{Role: message.Role, Text: text}
}

// Ended returns the messages of one question, with an answer at their end. If the loop
// stopped early, it adds what is missing: providers refuse a call that has no result.
func Ended(question []Message, whyNoAnswer string) []Message {
	last := question[len(question)-1]
	if last.Role == RoleModel && len(last.Calls) == 0 {
		return question
	}
	ended := Conversation{Messages: slices.Clone(question)}
	open := OpenCalls(question)
	if len(open) > 0 { // Calls are made in order, so only the first can have started.
		ended.addResult(open[0], Failure("this call has no result, and may or may not have been made"))
		ended.SkipCalls("the one before it did not end")
	}
	return append(ended.Messages, Message{Role: RoleModel, Text: "(There was no answer, because " + whyNoAnswer + ".)"})
}

// A usage is how much one question has taken so far.
type usage struct {
	turns int // messages from the model
	bytes int
}

func usedBy(messages []Message) usage {
	var used usage
	for _, message := range messages {
		used.bytes += size(message)
		if message.Role == RoleModel {
			used.turns++
		}
	}
	return used
}

func (u *usage) addReply(reply Message) error {
	u.turns++
	u.bytes += size(reply)
	if len(reply.Calls) > MaxCallsInTurn {
		return fmt.Errorf("the calls in one message from the model are %w of %d", limit.ErrExceeded, MaxCallsInTurn)
	}
	if len(reply.Calls) > 0 && u.bytes > MaxQuestionBytes {
		return errTooLarge
	}
	return nil
}

// addResult returns the result or, if it does not fit, one that tells the model so.
func (u *usage) addResult(result Message) Message {
	if u.bytes+size(result) > MaxQuestionBytes {
		result = Failure(fmt.Sprintf("the tool has run, but its result of %d bytes is too large to show; ask it for less", size(result)))
	}
	u.bytes += size(result)
	return result
}

func size(message Message) int {
	bytes := len(message.Text) + extraSize(message.Extra)
	for _, call := range message.Calls {
		bytes += len(call.ID) + len(call.Name) + len(call.Arguments) + extraSize(call.Extra)
	}
	return bytes
}

func extraSize(extra map[string]json.RawMessage) int {
	bytes := 0
	for name, value := range extra {
		bytes += len(name) + len(value)
	}
	return bytes
}
