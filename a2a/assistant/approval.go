package assistant

// A model may call a tool that the caller would not have called. So before a tool that
// can change something, the task pauses at input-required. Nothing waits in memory: when
// the answer comes, the loop goes on from the steps in the task.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

var (
	errNeedsApproval = errors.New("the call needs the caller's approval")
	errCanceled      = errors.New("the caller has canceled the task")
	errNoOpenCall    = CallerError{errors.New("this task was not waiting for an approval; start a new task")}
)

// A decision is the caller's answer. It is empty if they have not given a clear one.
type decision string

const (
	accept  decision = "accept"
	decline decision = "decline"
	cancel  decision = "cancel"
)

var decisions = map[string]decision{
	"accept": accept, "yes": accept, "y": accept, "approve": accept, "是": accept, "同意": accept, "批准": accept,
	"decline": decline, "no": decline, "n": decline, "否": decline, "不": decline, "不同意": decline, "拒绝": decline,
	"cancel": cancel, "取消": cancel,
}

// askForApproval pauses the task. It shows the whole call, since that is what is approved.
func askForApproval(task a2a.TaskInfoProvider, call host.Call) a2a.Event {
	text := "May I run " + call.String() + "?\nAnswer with one word: yes, no or cancel."
	event := tasks.Status(task, a2a.TaskStateInputRequired, text)
	event.Status.Message.Metadata = map[string]any{"approval": map[string]any{"tool": call.Name, "arguments": call.Arguments}}
	return event
}

// approver returns the loop's Approve function. The decision applies to the conversation's
// first open call, and to no other.
func (a *Agent) approver(conversation *host.Conversation, decided decision) func(context.Context, host.Call, *mcp.Tool) error {
	position := len(conversation.Messages)
	return func(_ context.Context, _ host.Call, tool *mcp.Tool) error {
		isThatCall := len(conversation.Messages) == position
		isReadOnly := tool.Annotations != nil && tool.Annotations.ReadOnlyHint
		switch {
		case isThatCall && decided == decline:
			return host.ErrDeclined
		case isThatCall && decided == accept, isReadOnly, a.opts.ApproveAll:
			return nil
		}
		return errNeedsApproval
	}
}

// resume goes on with a task that was waiting for an approval.
func (a *Agent) resume(ctx context.Context, req *a2asrv.ExecutorContext, task *a2a.Task, conversation *host.Conversation, send func(a2a.Event)) (string, error) {
	if len(host.OpenCalls(conversation.Messages)) == 0 {
		return "", errNoOpenCall
	}
	// A message that is sent again is not added to the history. It answered an earlier
	// request, and must not approve this one.
	isNew := task.History[len(task.History)-1].ID == req.Message.ID
	decided := decisionIn(req.Message)
	switch {
	case !isNew || decided == "":
		return "", errNeedsApproval
	case decided == cancel:
		return "", errCanceled
	}
	send(tasks.Status(req, a2a.TaskStateWorking, ""))
	conversation.Approve = a.approver(conversation, decided)
	return conversation.Continue(ctx)
}

// decisionIn takes only a word by itself, since "yes, but not that file" is no consent.
func decisionIn(message *a2a.Message) decision {
	parts := message.Parts
	transcript := slices.IndexFunc(parts, tasks.StartsTranscript)
	if transcript >= 0 {
		parts = parts[:transcript]
	}
	if len(parts) != 1 {
		return ""
	}
	return decisions[strings.ToLower(strings.Trim(parts[0].Text(), " \t\r\n.!。！"))]
}
