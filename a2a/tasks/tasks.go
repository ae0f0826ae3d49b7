// Package tasks has the helpers for tasks that agents, servers and clients share.
//
// A task is running (submitted, working), paused (input-required,
// auth-required) or finished (completed, failed, canceled, rejected). An agent
// starts with [Submitted] and reports with [Status]. A listener updates its copy
// of the task with [Apply], and reads the result with [Text].
//
// Read tasks.go first, then text.go. storage.go is for those who store tasks.
package tasks

import (
	"errors"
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
	switch event := event.(type) {
	case *a2a.Task:
		return event.Status.State
	case *a2a.TaskStatusUpdateEvent:
		return event.Status.State
	}
	return a2a.TaskStateUnspecified
}

// StateName returns the short name of a state, such as "input-required".
func StateName(state a2a.TaskState) string {
	name := strings.TrimPrefix(state.String(), "TASK_STATE_")
	return strings.ReplaceAll(strings.ToLower(name), "_", "-")
}

// ParseState reads a state's short or full name, in any case. It returns
// [a2a.TaskStateUnspecified] if there is no such state.
func ParseState(name string) a2a.TaskState {
	name = strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
	return a2a.TaskStateFromString("TASK_STATE_" + strings.TrimPrefix(name, "TASK_STATE_"))
}

// Submitted returns the first event of every stream: the task itself. It is a
// new task, unless the caller's message answers a paused one.
func Submitted(req *a2asrv.ExecutorContext) *a2a.Task {
	task := a2a.NewSubmittedTask(req, req.Message)
	if req.StoredTask != nil {
		*task = *req.StoredTask
		// The SDK leaves a message out of the history if its messageId is there
		// already. But someone who uses curl often forgets to change the id, so
		// we treat it as a retry only if the text is the same too.
		isSame := func(earlier *a2a.Message) bool {
			return earlier.ID == req.Message.ID && Text(earlier) == Text(req.Message)
		}
		if !slices.ContainsFunc(task.History, isSame) {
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

// Apply returns the task as it is after the event. It changes neither argument.
// The task may be nil before the first event, which must then be the task itself.
//
// The history keeps the conversation: the caller's messages and the agent's
// questions, in order. Progress reports are left out, as the spec allows, so a
// task of 10,000 steps stays small.
func Apply(task *a2a.Task, event a2a.Event) (*a2a.Task, error) {
	if task == nil {
		first, ok := event.(*a2a.Task)
		if !ok {
			return nil, errors.New("there is no task to update: the first event must be the task")
		}
		return first, nil
	}
	update, ok := event.(*a2a.TaskStatusUpdateEvent)
	if !ok {
		return a2aevent.ApplyShallowUpdate(task, event)
	}
	before := *task
	before.Status.Message = nil // Otherwise the SDK would move it to the history.
	if Paused(update.Status.State) && update.Status.Message != nil {
		before.History = append(slices.Clip(task.History), update.Status.Message)
	}
	return a2aevent.ApplyShallowUpdate(&before, event)
}

// Recent returns the task with only its newest messages, as historyLength asks.
// A nil length means all of them.
func Recent(task *a2a.Task, length *int) *a2a.Task {
	if length == nil || *length >= len(task.History) {
		return task
	}
	trimmed := *task
	trimmed.History = task.History[len(task.History)-max(*length, 0):]
	return &trimmed
}

// Replies returns the caller's messages after the first. It leaves out one that
// the caller's next message follows directly, since that never reached the agent.
func Replies(task *a2a.Task) []*a2a.Message {
	isFromCaller := func(i int) bool { return i < len(task.History) && task.History[i].Role == a2a.MessageRoleUser }
	var replies []*a2a.Message
	for i := 1; i < len(task.History); i++ {
		if isFromCaller(i) && !isFromCaller(i+1) {
			replies = append(replies, task.History[i])
		}
	}
	return replies
}

// InReplyToKey is our own convention. In the metadata of an answer, it may hold the
// messageId of the question. An answer that comes twice then cannot count for the next one.
const InReplyToKey = "inReplyTo"

// AnswersLatest reports whether a message may be the answer to what a paused task asks now.
func AnswersLatest(message *a2a.Message, task *a2a.Task) bool {
	id, ok := message.Metadata[InReplyToKey]
	return !ok || (task.Status.Message != nil && id == task.Status.Message.ID)
}

// WasSentBefore reports whether an answer is a retry of an earlier one, given the task that
// [Submitted] returns. A retry is not added to the history. It answered an earlier question,
// and must not count as consent to the latest one.
func WasSentBefore(answer *a2a.Message, task *a2a.Task) bool {
	return task.History[len(task.History)-1].ID != answer.ID
}
