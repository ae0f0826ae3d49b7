package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/secret"
)

// A Peer is another agent, offered to a model as a tool that takes a message.
// It implements [host.Toolset], and many conversations can use it at the same time.
type Peer struct {
	// ID tells this peer from others in a stored conversation, which callers can read.
	ID string
	// Find reads the agent's card. It is called when the agent is needed, until it
	// succeeds. So two agents that name each other can start in any order.
	Find func(context.Context) (*remote.Agent, error)
	// OnError, if set, is told why the agent could not be asked. The model is not,
	// because the error may name a private address.
	OnError func(error)
	// Secrets, if set, are hidden in what the agent says. It may quote the token that it was sent.
	Secrets *secret.Set

	agent   atomic.Pointer[remote.Agent]
	waiting atomic.Int64 // calls that wait for the agent
}

// cardTime is how long a model's turn waits for the card of an agent that was down.
const cardTime = 2 * time.Second

var inputSchema = json.RawMessage(`{
	"type": "object",
	"required": ["message"],
	"properties": {
		"message": {"type": "string", "description": "What to ask or tell the agent. It does not see your conversation."},
		"task_id": {"type": "string", "description": "Give this only to answer a question that the agent has asked."}
	}
}`)

// Connect reads the agent's card now, so that a wrong address is noticed early.
func (p *Peer) Connect(ctx context.Context) error {
	if p.agent.Load() != nil {
		return nil
	}
	agent, err := p.Find(ctx)
	if err == nil {
		p.agent.CompareAndSwap(nil, agent) // Another conversation may have been quicker.
	}
	return err
}

// Offer describes the agent to the model, in the words of its card.
func (p *Peer) Offer(ctx context.Context) (host.Offer, error) {
	ctx, cancel := context.WithTimeout(ctx, cardTime)
	defer cancel()
	card := &a2a.AgentCard{Name: "agent", Description: "It could not be reached just now."}
	if p.Connect(ctx) == nil {
		card = p.agent.Load().Card()
	}
	var description strings.Builder
	fmt.Fprintf(&description, "Asks the agent %q. %s", card.Name, card.Description)
	for _, skill := range card.Skills {
		fmt.Fprintf(&description, "\n- %s: %s", skill.Name, skill.Description)
		if len(skill.Examples) > 0 {
			fmt.Fprintf(&description, " For example: %s", skill.Examples[0])
		}
	}
	name := "ask_" + strings.Join(strings.Fields(strings.ToLower(card.Name)), "_")
	tool := &mcp.Tool{Name: name, Description: description.String(), InputSchema: inputSchema}
	return host.Offer{Name: "agent", ID: p.ID, Tools: []*mcp.Tool{tool}}, nil
}

// Run sends the model's message to the agent, and waits until its task ends or pauses.
func (p *Peer) Run(ctx context.Context, call host.Call, conversation []host.Message) (host.Message, error) {
	var arguments struct {
		Message string
		TaskID  a2a.TaskID `json:"task_id"`
	}
	err := json.Unmarshal([]byte(call.Arguments), &arguments)
	if err != nil || strings.TrimSpace(arguments.Message) == "" {
		return host.Failure(`"message" must be a string that is not empty, and "task_id" a string`), nil
	}
	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(arguments.Message))
	message.Metadata = chainMetadata(ctx)

	// To the agent we are one caller. So a conversation may use only its own tasks there.
	earlier, ok := p.lastVisit(conversation, arguments.TaskID)
	if !ok && arguments.TaskID != "" {
		return host.Failure("the agent has asked no question with this task_id; leave it out to start a new task"), nil
	}
	message.ContextID = earlier.ContextID
	message.TaskID = arguments.TaskID

	defer p.waiting.Add(-1)
	if p.waiting.Add(1) > MaxWaitingCalls {
		return host.Message{}, errTooManyWaiting
	}
	reply, err := p.send(ctx, message)
	if ctx.Err() != nil {
		return host.Message{}, context.Cause(ctx)
	}
	if err != nil {
		return p.failure(reply, err), nil
	}
	if err := circleIn(reply); err != nil {
		return host.Message{}, err // Another try could only go round again.
	}
	result := resultOf(reply)
	result.Text = p.Secrets.HideCertain(result.Text)
	if result.IsError {
		result.Text = p.Secrets.Hide(result.Text)
	}
	info := reply.TaskInfo()
	note, _ := json.Marshal(visit{ContextID: info.ContextID, TaskID: info.TaskID, IsPaused: tasks.Paused(tasks.State(reply))})
	result.Extra = map[string]json.RawMessage{p.ID: note}
	return result, nil
}

func (p *Peer) send(ctx context.Context, message *a2a.Message) (a2a.SendMessageResult, error) {
	if err := p.Connect(ctx); err != nil {
		return nil, err
	}
	return p.agent.Load().Delegate(ctx, message)
}

// resultOf tells the model how the agent's task has ended.
func resultOf(reply a2a.SendMessageResult) host.Message {
	text := tasks.Text(reply)
	task, isTask := reply.(*a2a.Task)
	switch {
	case !isTask || task.Status.State == a2a.TaskStateCompleted:
		return host.Message{Text: cmp.Or(text, "(The agent has finished, and sent no text.)")}
	case tasks.Paused(task.Status.State):
		const howToAnswer = "To answer, call this tool again with task_id %q. If only the user knows the answer, ask them first."
		return host.Message{Text: "The agent asks: " + text + "\n" + fmt.Sprintf(howToAnswer, task.ID)}
	}
	return host.Failure(fmt.Sprintf("the agent's task ended as %s: %s", tasks.StateName(task.Status.State), text))
}

func (p *Peer) failure(lastSeen a2a.SendMessageResult, err error) host.Message {
	if p.OnError != nil {
		p.OnError(err)
	}
	if lastSeen != nil || errors.Is(err, context.DeadlineExceeded) {
		return host.Failure("the agent did not finish, and may have done some of the work")
	}
	return host.Failure("the agent could not be reached, or it refused the message")
}
