package a2aserve

// The SDK ends an execution at input-required, but not at auth-required. It expects the
// agent to wait there for a credential, and meanwhile it refuses the caller's messages.
// The spec says that they should be accepted (A2A §7.6.1).
//
// So when an agent returns at auth-required, we give the SDK one more event, which ends
// the execution. Only the SDK sees that event: it is not stored, streamed or posted.

import (
	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

func newEndMark(task a2a.TaskInfoProvider) a2a.Event {
	mark := tasks.Status(task, a2a.TaskStateInputRequired, "")
	mark.Metadata = map[string]any{outlineKey: true}
	return mark
}

func isEndMark(event a2a.Event) bool {
	update, ok := event.(*a2a.TaskStatusUpdateEvent)
	return ok && update.Metadata[outlineKey] != nil
}
