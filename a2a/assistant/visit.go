package assistant

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/mcp/host"
)

// A visit is what a [Peer] remembers of one message that it has sent. It is kept in the
// conversation, with the result.
type visit struct {
	ContextID string     `json:"contextId"`
	TaskID    a2a.TaskID `json:"taskId,omitempty"`
	IsPaused  bool       `json:"isPaused,omitempty"`
}

// visits returns a conversation's visits to the agent, the latest first.
func (p *Peer) visits(conversation []host.Message) []visit {
	var all []visit
	for _, message := range slices.Backward(conversation) {
		var each visit
		if message.Role == host.RoleTool && json.Unmarshal(message.Extra[p.ID], &each) == nil {
			all = append(all, each)
		}
	}
	return all
}

// lastVisit returns the latest visit. If id is not empty, it must be a visit to that task.
func (p *Peer) lastVisit(conversation []host.Message, id a2a.TaskID) (found visit, ok bool) {
	for _, each := range p.visits(conversation) {
		if id == "" || id == each.TaskID {
			return each, true
		}
	}
	return visit{}, false
}

// cancelPaused cancels the agent's tasks that wait for an answer from this conversation.
func (p *Peer) cancelPaused(ctx context.Context, conversation []host.Message) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cardTime)
	defer cancel()
	for _, each := range p.visits(conversation) {
		if each.IsPaused && p.Connect(ctx) == nil {
			_, _ = p.agent.Load().CancelTask(ctx, &a2a.CancelTaskRequest{ID: each.TaskID}) // It may have ended since.
		}
	}
}
