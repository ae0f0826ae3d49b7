package assistant

// Agents that can ask each other may pass a question around for ever, and each time
// costs a request to a model. A2A has no rule against it, so this file is this course's
// own design: a message lists, in its metadata, the agents that are waiting for its answer.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

const (
	// MaxChain is how many agents may wait, one for the next.
	MaxChain = 10
	// MaxWaitingCalls is how many calls may wait for one [Peer]. It stops a circle that
	// goes through an agent which does not pass the list on.
	MaxWaitingCalls = 250

	chainKey = "waitingAgents" // in the metadata of a caller's message
)

// ErrCircle means that agents were asking each other in a circle.
var ErrCircle = errors.New("the agents ask each other in a circle")

var errTooManyWaiting = fmt.Errorf("%w, or one of them is too busy: the calls that wait for it are %w of %d", ErrCircle, limit.ErrExceeded, MaxWaitingCalls)

type chainInContext struct{}

// joinChain returns a context whose messages to peers list the agents that the given
// message lists, and then this one. An agent's id is its name, "#" and a random part.
func joinChain(ctx context.Context, message *a2a.Message, id string) (context.Context, error) {
	waiting, _ := message.Metadata[chainKey].([]any)
	if len(waiting) >= MaxChain {
		return nil, fmt.Errorf("%w, or in a chain of more than %d", ErrCircle, MaxChain)
	}
	var chain []string
	for _, each := range waiting {
		other, _ := each.(string)
		chain = append(chain, fmt.Sprintf("%.200s", other))
	}
	start := slices.Index(chain, id)
	chain = append(chain, id)
	if start < 0 {
		return context.WithValue(ctx, chainInContext{}, chain), nil
	}
	var names []string
	for _, each := range chain[start:] {
		name, _, _ := strings.Cut(each, "#")
		names = append(names, name)
	}
	return nil, fmt.Errorf("%w, which goes: %s", ErrCircle, strings.Join(names, " → "))
}

// chainMetadata returns the metadata for a message to a peer.
func chainMetadata(ctx context.Context) map[string]any {
	chain, ok := ctx.Value(chainInContext{}).([]string)
	if !ok {
		return nil
	}
	return map[string]any{chainKey: chain}
}

// circleIn returns an error if a peer's task has failed because of a circle. It looks at the
// text, because an agent in between may pass on nothing else.
func circleIn(reply a2a.SendMessageResult) error {
	text := tasks.Text(reply)
	start := strings.Index(text, ErrCircle.Error())
	if start < 0 || tasks.State(reply) != a2a.TaskStateFailed {
		return nil
	}
	return reportedCircle{decode.Verbatim(fmt.Sprintf("%.2000s", text[start:]))}
}

// A reportedCircle is [ErrCircle] in the words of the agent that found it.
type reportedCircle struct{ decode.Verbatim }

func (reportedCircle) Is(target error) bool { return target == ErrCircle }
