package assistant

// A model may call a tool that the caller would not have called. So before a tool that
// can change something, the task pauses at input-required. Nothing waits in memory: when
// the answer comes, the loop goes on from the steps in the task.
//
// One request covers all the calls in one message from the model. If each had its own,
// the next would follow at once, and a "yes" that was sent twice would approve a call
// that the caller has not seen.

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
)

var (
	errNeedsApproval = errors.New("the call needs the caller's approval")
	errUnclear       = errors.New("that is not a clear answer, so nothing was run")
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

// approvalKey marks a request for approval, in its metadata. Its value is the calls, for
// a caller that is a program.
const approvalKey = "approval"

// askForApproval pauses the task. It shows each call whole, since that is what is approved.
func askForApproval(task a2a.TaskInfoProvider, calls []host.Call, wasUnclear bool) a2a.Event {
	var lines []string
	var listed []any
	for _, call := range calls {
		lines = append(lines, call.String())
		listed = append(listed, map[string]any{"tool": call.Name, "arguments": call.Arguments})
	}
	text := "May I run " + strings.Join(lines, "\n      and ") + "?\nAnswer with one word: yes, no or cancel (同意、拒绝、取消)."
	if wasUnclear {
		text = errUnclear.Error() + "\n" + text
	}
	event := tasks.Status(task, a2a.TaskStateInputRequired, text)
	event.Status.Message.Metadata = map[string]any{approvalKey: listed}
	return event
}

// approver returns the loop's Approve function. The decision applies to the calls that are
// open now, and to no later one.
func (a *Agent) approver(conversation *host.Conversation, decided decision) func(context.Context, host.Call, *mcp.Tool) error {
	end := len(conversation.Messages) + len(host.OpenCalls(conversation.Messages)) // once each has a result
	return func(_ context.Context, _ host.Call, tool *mcp.Tool) error {
		wasShown := len(conversation.Messages) < end
		isReadOnly := tool.Annotations != nil && tool.Annotations.ReadOnlyHint
		switch {
		case wasShown && decided == decline:
			return host.ErrDeclined
		case wasShown && decided == accept, isReadOnly, a.opts.ApproveAll:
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
	decided := decisionIn(req.Message)
	switch {
	case tasks.WasSentBefore(req.Message, task):
		return "", errNeedsApproval
	case decided == "":
		return "", errUnclear
	case decided == cancel:
		return "", errCanceled
	}
	send(tasks.Status(req, a2a.TaskStateWorking, ""))
	conversation.Approve = a.approver(conversation, decided)
	return conversation.Continue(ctx)
}

// decisionIn takes only a word by itself, since "yes, but not that file" is no consent.
func decisionIn(message *a2a.Message) decision {
	parts := tasks.WithoutTranscript(message)
	if len(parts) != 1 {
		return ""
	}
	isAround := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(`.!'"。！“”`, char) }
	switch strings.ToLower(strings.TrimFunc(parts[0].Text(), isAround)) {
	case "yes", "y", "accept", "approve", "同意", "批准", "是", "是的", "好", "好的":
		return accept
	case "no", "n", "decline", "拒绝", "不同意", "否", "不", "不要":
		return decline
	case "cancel", "取消":
		return cancel
	}
	return ""
}

// wasNeverApproved reports whether a task was left, or canceled, at a request for approval.
func wasNeverApproved(task *a2a.Task) bool {
	history := task.History
	if len(history) > 1 && decisionIn(history[len(history)-1]) == cancel {
		history = history[:len(history)-1]
	}
	last := history[len(history)-1]
	return last.Role == a2a.MessageRoleAgent && last.Metadata[approvalKey] != nil
}
