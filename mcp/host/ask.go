package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Model writes the next message of a conversation: the answer, or calls for the
// host to make. It never runs a tool, and it is given the whole conversation each time.
type Model interface {
	Next(context.Context, Request) (Message, error)
}

// A Request is all that a model sees.
type Request struct {
	System   string // the system prompt, which says how to behave
	Messages []Message
	Tools    []*mcp.Tool
}

// A Conversation is the loop that every agent runs. Only Model is required. Ask it
// one question at a time.
type Conversation struct {
	Model    Model
	Toolsets []Toolset // MCP servers, and other agents
	System   string    // empty means DefaultSystem
	MaxTurns int       // messages from the model for one question; 0 means DefaultMaxTurns

	// Approve runs before each call. If it returns [ErrDeclined], the model is told
	// so. Any other error stops the loop. If Approve is nil, every call is made.
	Approve func(context.Context, Call, *mcp.Tool) error
	// OnReply is told of each message from the model, and OnResult of each call's result.
	OnReply  func(reply Message)
	OnResult func(call Call, result Message)

	// Messages is what has been said so far. It is the agent's whole memory.
	Messages []Message

	tools *toolbox // what the model was last offered
}

const (
	// DefaultSystem is the system prompt if the user gives none.
	DefaultSystem = "Use the tools whenever they can help. Then answer briefly, in the user's language."
	// DefaultMaxTurns stops a model that keeps calling tools.
	DefaultMaxTurns = 10
)

var (
	// ErrTooManyTurns means that the model had not answered within MaxTurns.
	ErrTooManyTurns = errors.New("the model did not reach an answer")
	// ErrDeclined is how [Conversation.Approve] says no to one call.
	ErrDeclined = errors.New("the user declined this call, so it was not made")
)

// Ask adds a question to the conversation, and returns the model's answer.
func (c *Conversation) Ask(ctx context.Context, question string) (string, error) {
	if len(question) > MaxQuestionBytes {
		return "", errTooLarge
	}
	c.Messages = append(Recent(c.Messages), Message{Role: RoleUser, Text: question})
	return c.Continue(ctx)
}

// Continue goes on with the last question, from where the loop has stopped.
func (c *Conversation) Continue(ctx context.Context) (string, error) {
	used := usedBy(LastQuestion(c.Messages))
	for {
		if used.turns >= cmp.Or(c.MaxTurns, DefaultMaxTurns) {
			c.SkipCalls("there was no turn left") // The model would never see their results.
			return "", fmt.Errorf("%w in %d turns", ErrTooManyTurns, used.turns)
		}

		// 1. Make the calls that the model has asked for. At first there are none.
		if err := c.makeCalls(ctx, &used); err != nil {
			return "", err
		}

		// 2. Ask the model. A call may have changed the tools on offer, so list them each time.
		if err := c.listTools(ctx); err != nil {
			return "", err
		}
		system := cmp.Or(c.System, DefaultSystem) + c.tools.instructions
		reply, err := c.Model.Next(ctx, Request{System: system, Messages: c.Messages, Tools: c.tools.list})
		if err != nil {
			return "", err
		}
		if err := used.addReply(reply); err != nil {
			return "", err
		}
		c.addReply(reply)

		// 3. A message with no calls is the answer.
		if len(reply.Calls) == 0 {
			return reply.Text, nil
		}
	}
}

func (c *Conversation) makeCalls(ctx context.Context, used *usage) error {
	for _, call := range OpenCalls(c.Messages) {
		result, err := c.run(ctx, call)
		if err != nil {
			return err
		}
		c.addResult(call, used.addResult(result))
	}
	return nil
}

// run makes one call. A mistake of the model's is not an error: it becomes the
// call's result, so that the model can correct it.
func (c *Conversation) run(ctx context.Context, call Call) (Message, error) {
	if c.tools == nil { // The conversation has been loaded from a store.
		if err := c.listTools(ctx); err != nil {
			return Message{}, err
		}
	}
	tool, ok := c.tools.find(call)
	if !ok {
		return Failure("there is no such tool"), nil
	}
	if !call.HasValidArguments() {
		return Failure(fmt.Sprintf("the arguments must be a JSON object, and you wrote: %.300s", call.Arguments)), nil
	}
	if c.Approve != nil {
		err := c.Approve(ctx, call, tool.Tool)
		if errors.Is(err, ErrDeclined) {
			return Failure(err.Error()), nil
		}
		if err != nil {
			return Message{}, err
		}
	}
	if ctx.Err() != nil {
		return Message{}, context.Cause(ctx)
	}
	call.Name = tool.Name // The model may know the tool by a longer name; see toolbox.go.
	return tool.owner.Run(ctx, call, c.Messages)
}

// SkipCalls tells the model that its open calls were not made, and why.
func (c *Conversation) SkipCalls(reason string) {
	for _, call := range OpenCalls(c.Messages) {
		c.addResult(call, Failure("this call was not made, because "+reason))
	}
}

func (c *Conversation) addReply(reply Message) {
	reply.Role = RoleModel
	c.tools.noteToolsets(reply.Calls)
	c.Messages = append(c.Messages, reply)
	if c.OnReply != nil {
		c.OnReply(reply)
	}
}

func (c *Conversation) addResult(call Call, result Message) {
	result.Role = RoleTool
	result.CallID = call.ID
	c.Messages = append(c.Messages, result)
	if c.OnResult != nil {
		c.OnResult(call, result)
	}
}
