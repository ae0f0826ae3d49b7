package tasks

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// Text returns the content of an event as text. Data is written as JSON, and a
// file as its URL or name. For a completed task this is its [Answer], and for
// any other task its status message.
func Text(event a2a.Event) string {
	switch event := event.(type) {
	case *a2a.Message:
		return messageText(event)
	case *a2a.TaskStatusUpdateEvent:
		return messageText(event.Status.Message)
	case *a2a.TaskArtifactUpdateEvent:
		return ArtifactText(event.Artifact.Parts)
	case *a2a.Task:
		if event.Status.State != a2a.TaskStateCompleted {
			return messageText(event.Status.Message)
		}
		artifacts, messages := Answer(event)
		var lines []string
		for _, artifact := range artifacts {
			lines = append(lines, ArtifactText(artifact.Parts))
		}
		for _, message := range messages {
			lines = append(lines, messageText(message))
		}
		return strings.Join(lines, "\n")
	}
	return ""
}

// RepeatKey is our own convention. It is true in the metadata of an artifact that
// only says in another form what the task's other artifacts say.
const RepeatKey = "isRepeat"

// AddsToAnswer reports whether an artifact has something to show that no other has.
func AddsToAnswer(artifact *a2a.Artifact) bool {
	return artifact != nil && len(artifact.Parts) > 0 && artifact.Metadata[RepeatKey] != true
}

// Answer returns a task's result, as either artifacts or messages.
//
// The spec says that a result should be an artifact. Some agents make none, and
// put it in the status message, or only in the history.
func Answer(task *a2a.Task) ([]*a2a.Artifact, []*a2a.Message) {
	var artifacts []*a2a.Artifact
	for _, artifact := range task.Artifacts {
		if AddsToAnswer(artifact) {
			artifacts = append(artifacts, artifact)
		}
	}
	if len(artifacts) > 0 {
		return artifacts, nil
	}
	if task.Status.Message != nil && len(task.Status.Message.Parts) > 0 {
		return nil, []*a2a.Message{task.Status.Message}
	}
	// Take what the agent said after the caller's last message.
	start := len(task.History)
	for start > 0 && isFromAgent(task.History[start-1], start-1) {
		start--
	}
	return nil, task.History[start:]
}

// isFromAgent guesses by position if a message has no role: the caller speaks first.
func isFromAgent(message *a2a.Message, position int) bool {
	if message == nil || message.Role == a2a.MessageRoleUser {
		return false
	}
	return message.Role == a2a.MessageRoleAgent || position > 0
}

// Request returns the text of a message's only part or, if it has several, of the
// one part that read can understand.
//
// Each part is read by itself, because some callers add others. Google's ADK, for
// example, sends the conversation so far in further text parts. If read understands
// none, its error for the first part is returned.
func Request(message *a2a.Message, read func(text string) error) (string, error) {
	if len(message.Parts) == 1 {
		return partText(message.Parts[0]), nil
	}
	var understood []string
	var firstError error
	for _, part := range message.Parts {
		if !IsText(part) {
			return "", errors.New("the message has a file or data beside its text; send only the text")
		}
		text := part.Text()
		err := read(text)
		if err == nil {
			understood = append(understood, text)
		} else if firstError == nil {
			firstError = err
		}
	}
	switch len(understood) {
	case 0:
		return "", firstError
	case 1:
		return understood[0], nil
	}
	return "", fmt.Errorf("the message has %d requests; send one at a time, such as: %.200s", len(understood), understood[0])
}

// ChangeText returns a copy of a message, with change applied to each text part.
// A nil message stays nil.
func ChangeText(message *a2a.Message, change func(string) string) *a2a.Message {
	if message == nil {
		return nil
	}
	changed := *message
	changed.Parts = slices.Clone(message.Parts)
	for i, part := range changed.Parts {
		if part != nil && IsText(part) {
			changed.Parts[i] = new(*part)
			changed.Parts[i].Content = a2a.Text(change(part.Text()))
		}
	}
	return &changed
}

// messageText puts each part on its own line, so that "1" and "2" are not 12.
func messageText(message *a2a.Message) string {
	if message == nil {
		return ""
	}
	var lines []string
	for _, part := range message.Parts {
		if part != nil {
			lines = append(lines, partText(part))
		}
	}
	return strings.Join(lines, "\n")
}

// ArtifactText returns the parts of an artifact as text. Text parts in a row are
// joined, because they may be chunks of one stream. Other parts get their own line.
func ArtifactText(parts a2a.ContentParts) string {
	var text strings.Builder
	var previous *a2a.Part
	for _, part := range parts {
		if part == nil {
			continue
		}
		if previous != nil && (!IsText(previous) || !IsText(part)) {
			text.WriteString("\n")
		}
		text.WriteString(partText(part))
		previous = part
	}
	return text.String()
}

// IsText reports whether a part is text, even an empty one.
func IsText(part *a2a.Part) bool {
	_, ok := part.Content.(a2a.Text)
	return ok
}

func partText(part *a2a.Part) string {
	switch content := part.Content.(type) {
	case a2a.Text:
		return string(content)
	case a2a.Data:
		data, _ := json.Marshal(content.Value) // It is sent as JSON, so it can be encoded.
		return string(data)
	case a2a.URL:
		return "[" + string(content) + "]"
	case a2a.Raw:
		return "[" + strings.TrimSpace("file "+part.Filename) + "]"
	}
	return ""
}
