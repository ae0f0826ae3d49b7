package scenario

// This file asks an agent the scene's question, which may be the reader's own.

import (
	"context"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/anp/agent"
	"example.com/protocols/layers/stack"
)

// askA2A sends the scene's question to an agent, and returns the answer.
func (s *stage) askA2A(ctx context.Context, agent *remote.Agent) (string, error) {
	task, err := s.completeTask(ctx, agent)
	if err != nil {
		return "", err
	}
	return tasks.Text(task), nil
}

// completeTask sends the scene's question to an agent, and then one of the reader's
// replies each time that the agent asks for input. It fails unless the task completes.
func (s *stage) completeTask(ctx context.Context, agent *remote.Agent) (*a2a.Task, error) {
	task, err := send(ctx, agent, request(s.question))
	if err != nil {
		return nil, err
	}
	for _, text := range s.options.Replies {
		if task.Status.State != a2a.TaskStateInputRequired {
			break
		}
		reply := request(text)
		reply.Message.TaskID = task.ID
		task, err = send(ctx, agent, reply)
		if err != nil {
			return nil, err
		}
	}
	if task.Status.State == a2a.TaskStateInputRequired {
		s.transcript.Waiting = tasks.Text(task)
	}
	if task.Status.State != a2a.TaskStateCompleted {
		return nil, &unfinishedTask{state: task.Status.State, reason: tasks.Text(task)}
	}
	return task, nil
}

// unfinishedTask is the error for a task that did not complete.
type unfinishedTask struct {
	state  a2a.TaskState
	reason string // the agent's status message
}

// Error puts the state and the reason into one value, so that a colon in the reason
// does not stop the translation of the word "task".
func (e *unfinishedTask) Error() string {
	return fmt.Sprintf("task %s", tasks.StateName(e.state)+": "+e.reason)
}

// askANP sends the scene's question in a signed call, and returns the answer.
func (s *stage) askANP(ctx context.Context, math *agent.Remote) (string, error) {
	var result stack.Answer
	err := math.Call(ctx, "ask", map[string]string{"question": s.question}, &result)
	return result.Answer, err
}
