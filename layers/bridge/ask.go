package bridge

// With a model, the bridge has one ANP method. Each call of it is an A2A task that the
// caller's DID owns, so both protocols share one memory and one rule for approvals.

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/anp/agent"
	"example.com/protocols/mcp/decode"
)

// AskMethod returns the ANP method "ask". It gets the agent's A2A side from calls, which
// is a function because that side is made after the methods.
func AskMethod(calls func() a2asrv.RequestHandler) agent.Method {
	text := json.RawMessage(`{"type":"string"}`)
	return agent.Method{
		Name:        "ask",
		Description: "Answers a question in plain language",
		Params: []agent.Param{
			{Name: "question", Required: true, Schema: text},
			{Name: "context", Description: "The context of an earlier answer, to go on with that conversation", Schema: text},
			{Name: "task", Description: "The id of a task that waits for an answer, such as yes or no", Schema: text},
		},
		Result: agent.Param{Name: "result", Schema: json.RawMessage(
			`{"type":"object","properties":{"answer":{"type":"string"},"context":{"type":"string"}},"required":["answer","context"]}`)},
		Handler: func(ctx context.Context, caller string, params json.RawMessage) (any, error) {
			return ask(tasks.WithOwner(ctx, caller), calls(), params)
		},
	}
}

func ask(ctx context.Context, calls a2asrv.RequestHandler, params json.RawMessage) (any, error) {
	var named map[string]string
	err := decode.JSON(params, &named)
	for name := range named {
		if name != "question" && name != "context" && name != "task" {
			return nil, &agent.Error{Code: agent.CodeInvalidParams, Message: fmt.Sprintf("no parameter %.100q; ask takes question, context and task", name)}
		}
	}
	if err != nil {
		return nil, &agent.Error{Code: agent.CodeInvalidParams, Message: "question, context and task must be strings"}
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(named["question"]))
	message.ContextID = named["context"]
	message.TaskID = a2a.TaskID(named["task"])

	task, err := runTask(ctx, calls, message)
	if err != nil {
		return nil, err
	}
	text := tasks.Text(task)
	switch {
	case task.Status.State == a2a.TaskStateCompleted:
		return map[string]string{"answer": text, "context": task.ContextID}, nil
	case tasks.Paused(task.Status.State):
		text += fmt.Sprintf("\nCall ask again as the same DID, with task=%s and your answer as the question.", task.ID)
	case text == "":
		text = "the task was " + tasks.StateName(task.Status.State)
	}
	return nil, &agent.Error{Code: agent.CodeFailed, Message: text}
}

// runTask follows a task until it ends or pauses. A caller who hangs up can get no
// answer, so their task is canceled.
func runTask(ctx context.Context, calls a2asrv.RequestHandler, message *a2a.Message) (*a2a.Task, error) {
	detached := context.WithoutCancel(ctx)
	var task *a2a.Task
	for event, err := range calls.SendStreamingMessage(detached, &a2a.SendMessageRequest{Message: message}) {
		if err != nil {
			return nil, &agent.Error{Code: agent.CodeFailed, Message: err.Error()}
		}
		if task == nil {
			stop := context.AfterFunc(ctx, func() {
				_, _ = calls.CancelTask(detached, &a2a.CancelTaskRequest{ID: event.TaskInfo().TaskID}) // It may have just ended.
			})
			defer stop()
		}
		task, err = tasks.Apply(task, event)
		if err != nil {
			return nil, err
		}
	}
	return task, nil
}
