package tasks

import (
	"encoding/json"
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

// Answer returns a task's result, as either artifacts or messages.
//
// The spec says that a result should be an artifact. Some agents make none, and
// put it in the status message, or only in the history.
func Answer(task *a2a.Task) ([]*a2a.Artifact, []*a2a.Message) {
	var artifacts []*a2a.Artifact
	for _, artifact := range task.Artifacts {
		if artifact != nil && len(artifact.Parts) > 0 {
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
		if previous != nil && (!isText(previous) || !isText(part)) {
			text.WriteString("\n")
		}
		text.WriteString(partText(part))
		previous = part
	}
	return text.String()
}

func isText(part *a2a.Part) bool {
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
