package assistant

// The agent keeps no conversation in memory. Each message of the model and each result
// goes into the task's metadata, as "step.1", "step.2" and so on. So a conversation is
// whatever the store has, and it survives a restart. This layout is the course's own.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

// recall returns the earlier questions in a task's context, with their calls and answers.
// The store shows each caller only their own tasks.
func (a *Agent) recall(ctx context.Context, task *a2a.Task) ([]host.Message, error) {
	if task.History[0].ContextID == "" {
		return nil, nil // The server has made a new context for this task.
	}
	newest, err := a.opts.Tasks.List(ctx, &a2a.ListTasksRequest{ContextID: task.ContextID, PageSize: host.MaxEarlierQuestions + 1})
	if err != nil {
		return nil, err
	}
	var messages []host.Message
	for _, earlier := range slices.Backward(newest.Tasks) {
		question, err := questionOf(earlier)
		if err != nil || tasks.Running(earlier.Status.State) { // This task is running too.
			continue
		}
		said := append([]host.Message{question}, stepsOf(earlier)...)
		whyNoAnswer := fmt.Sprintf("its task was left as %s %.300q", tasks.StateName(earlier.Status.State), tasks.Text(earlier))
		messages = append(messages, host.Ended(said, whyNoAnswer)...)
	}
	return host.Recent(messages), nil
}

var errNotText = errors.New("this agent reads text and data, and no files; send a question in words")

// questionOf returns a task's first message, as the model sees it.
func questionOf(task *a2a.Task) (host.Message, error) {
	if len(task.History) == 0 {
		return host.Message{}, errNotText
	}
	var paragraphs []string
	for _, part := range task.History[0].Parts {
		if !tasks.IsText(part) && part.Data() == nil {
			return host.Message{}, errNotText
		}
		paragraphs = append(paragraphs, tasks.ArtifactText(a2a.ContentParts{part}))
	}
	text := strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
	if text == "" {
		return host.Message{}, errNotText
	}
	return host.Message{Role: host.RoleUser, Text: text}, nil
}

// steps are the messages that follow a task's question.
type steps []host.Message

func stepKey(number int) string { return fmt.Sprint("step.", number) }

// HasSteps reports whether a model has worked on a task.
func HasSteps(task *a2a.Task) bool { return task.Metadata[stepKey(1)] != nil }

func stepsOf(task *a2a.Task) steps {
	var all steps
	for {
		stored, ok := task.Metadata[stepKey(len(all)+1)]
		if !ok {
			return all
		}
		data, _ := json.Marshal(stored) // It is JSON, or was decoded from JSON.
		var message host.Message
		if err := json.Unmarshal(data, &message); err != nil {
			return all
		}
		all = append(all, message)
	}
}

// add puts a message in the metadata of an event. The server copies it from there to the task.
func (s *steps) add(event *a2a.TaskStatusUpdateEvent, message host.Message) a2a.Event {
	*s = append(*s, message)
	event.Metadata = map[string]any{stepKey(len(*s)): json.RawMessage(host.JSONText(message))}
	return event
}
