// Package tasks holds the few things about a task's life that agents, servers
// and clients all need.
//
// A task is running (submitted, working), paused (input-required,
// auth-required) or finished (completed, failed, canceled, rejected). An agent
// opens with [Submitted] and reports with [Status]; whoever listens folds the
// events into the task with [Apply] and reads them with [Text].
package tasks

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aevent"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// Paused reports whether a task in this state waits for its caller.
func Paused(state a2a.TaskState) bool {
	return state == a2a.TaskStateInputRequired || state == a2a.TaskStateAuthRequired
}

// Running reports whether a task in this state waits for its agent.
func Running(state a2a.TaskState) bool {
	return !state.Terminal() && !Paused(state)
}

// State returns the state that an event puts its task in, if it names one.
func State(event a2a.Event) a2a.TaskState {
	switch e := event.(type) {
	case *a2a.Task:
		return e.Status.State
	case *a2a.TaskStatusUpdateEvent:
		return e.Status.State
	}
	return a2a.TaskStateUnspecified
}

// StateName gives a state as people say it: "input-required".
func StateName(state a2a.TaskState) string {
	name := strings.TrimPrefix(state.String(), "TASK_STATE_")
	return strings.ReplaceAll(strings.ToLower(name), "_", "-")
}

// Submitted returns the event that every stream opens with: the task itself,
// which is new unless the caller's message answers a paused one.
func Submitted(req *a2asrv.ExecutorContext) *a2a.Task {
	task := a2a.NewSubmittedTask(req, req.Message)
	if req.StoredTask != nil {
		*task = *req.StoredTask
		// The SDK takes a repeated messageId for a retry, whatever the message
		// says. Someone with curl often just forgot to change it.
		if !slices.ContainsFunc(task.History, func(m *a2a.Message) bool { return m.ID == req.Message.ID && Text(m) == Text(req.Message) }) {
			task.History = append(slices.Clip(task.History), req.Message)
		}
	}
	task.Status = Status(req, a2a.TaskStateSubmitted, "").Status
	return task
}

// Status returns the event that moves a task to a state. The text, which may
// be empty, tells the caller why.
func Status(task a2a.TaskInfoProvider, state a2a.TaskState, text string) *a2a.TaskStatusUpdateEvent {
	var message *a2a.Message
	if text != "" {
		message = a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart(text))
	}
	return a2a.NewStatusUpdateEvent(task, state, message)
}

// Apply returns the task as it is after the event, and changes neither.
//
// The history keeps the conversation: the caller's messages and the agent's
// questions, in order. Progress reports are left out, as the spec allows, so a
// task of 10,000 steps stays small.
func Apply(task *a2a.Task, event a2a.Event) (*a2a.Task, error) {
	update, ok := event.(*a2a.TaskStatusUpdateEvent)
	if !ok {
		return a2aevent.ApplyShallowUpdate(task, event)
	}
	before := *task
	before.Status.Message = nil // or the SDK moves it to the history
	if Paused(update.Status.State) && update.Status.Message != nil {
		before.History = append(slices.Clip(task.History), update.Status.Message)
	}
	return a2aevent.ApplyShallowUpdate(&before, event)
}

// Recent returns the task with only its newest messages, as historyLength asks.
// A nil length means all.
func Recent(task *a2a.Task, length *int) *a2a.Task {
	if length == nil || *length >= len(task.History) {
		return task
	}
	trimmed := *task
	trimmed.History = task.History[len(task.History)-max(*length, 0):]
	return &trimmed
}

// Text returns what an event says. A task says its artifacts, one a line, once
// it has completed, and otherwise its status message. Data is given as JSON
// and a file by its URL or name.
func Text(event a2a.Event) string {
	switch e := event.(type) {
	case *a2a.Message:
		if e != nil {
			return partsText(e.Parts, "\n")
		}
	case *a2a.TaskStatusUpdateEvent:
		return Text(e.Status.Message)
	case *a2a.TaskArtifactUpdateEvent:
		return partsText(e.Artifact.Parts, "")
	case *a2a.Task:
		if e.Status.State != a2a.TaskStateCompleted || len(e.Artifacts) == 0 {
			return Text(e.Status.Message)
		}
		var lines []string
		for _, artifact := range e.Artifacts {
			if artifact != nil {
				lines = append(lines, partsText(artifact.Parts, ""))
			}
		}
		return strings.Join(lines, "\n")
	}
	return ""
}

// partsText joins parts. An artifact's may be chunks of one streamed text, but
// a message's are set apart: "1" and "2" are not twelve.
func partsText(parts a2a.ContentParts, between string) string {
	var texts []string
	for _, part := range parts {
		if part == nil {
			continue
		}
		switch content := part.Content.(type) {
		case a2a.Text:
			texts = append(texts, string(content))
		case a2a.Data:
			data, _ := json.Marshal(content.Value) // it travels as JSON
			texts = append(texts, string(data))
		case a2a.URL:
			texts = append(texts, "["+string(content)+"]")
		case a2a.Raw:
			texts = append(texts, "["+strings.TrimSpace("file "+part.Filename)+"]")
		}
	}
	return strings.Join(texts, between)
}
