package grade

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// In this exercise the grader is the caller, the model, the MCP server and the other agent.
var assistantExercise = Exercise{
	Section: "11.2", ID: "assistant", Core: true, start: startAssistant,
	rules: []rule{
		{id: "assistant.answer", spec: a2aSpec + "3.7", run: assistantAnswer},
		{id: "assistant.memory", spec: a2aSpec + "3.4", run: assistantMemory},
		{id: "assistant.apart", spec: a2aSpec + "3.4", run: assistantApart},
		{id: "assistant.peer", spec: a2aSpec + "3.1.1", run: assistantPeer},
		{id: "assistant.peer-fails", spec: a2aSpec + "4.1.3", run: assistantPeerFails},
		{id: "assistant.endless", run: assistantEndless},
	},
}

func startAssistant(ctx context.Context, a *attempt) error {
	if err := playModel(ctx, a); err != nil {
		return err
	}
	a.peer = &peer{}
	a.setenv("AGENT_URL", a.serve(a.peer.handler()))
	return startAgent(ctx, a)
}

// askAssistant sends a script's question, and expects the model's answer as the task's artifact.
// It returns the id of the conversation.
func (a *attempt) askAssistant(ctx context.Context, s *script, contextID string) (string, error) {
	r := a.sendInContext(ctx, s.question, contextID, "")
	return r.Get("result.task.contextId").Str, check.First(
		a.model.expectFollowed(s, r.Equal(taskState, completed)),
		check.WithCause(AnswerLost, expectWord(r, "result.task.artifacts.#.parts.#.text", s.answer)),
	)
}

func assistantAnswer(ctx context.Context, a *attempt) error {
	s := a.model.newScript([]scriptedCall{a.model.lookUp(randomWord())})
	if _, err := a.askAssistant(ctx, s, ""); err != nil {
		return err
	}
	return expectOffered(a.model.requestsFor(s)[0], a.model.tool, "key")
}

// assistantMemory asks three questions in one conversation.
func assistantMemory(ctx context.Context, a *attempt) error {
	var earlier []*script
	contextID := ""
	for range 3 {
		s := a.model.newScript([]scriptedCall{a.model.lookUp(randomWord())})
		var err error
		contextID, err = a.askAssistant(ctx, s, contextID)
		if err != nil {
			return err
		}
		if err := a.expectRemembered(s, earlier...); err != nil {
			return err
		}
		earlier = append(earlier, s)
	}
	return nil
}

// expectRemembered expects the model to have seen the earlier questions and answers with a new question.
func (a *attempt) expectRemembered(s *script, earlier ...*script) error {
	r := probe.Reply{Sent: s.question, Body: transcript(a.model.requestsFor(s)[0])}
	for _, old := range earlier {
		remembered := strings.Contains(r.Body, old.question) && strings.Contains(r.Body, old.answer)
		if err := r.Expect(remembered, fmt.Sprintf("user: %q\nassistant: %q", old.question, old.answer)); err != nil {
			return err
		}
	}
	return nil
}

// assistantApart holds two conversations at once, and then goes on with each.
func assistantApart(ctx context.Context, a *attempt) error {
	first := []*script{a.model.newScript(), a.model.newScript()}
	contextIDs, err := a.askAtOnce(ctx, first)
	if err != nil {
		return err
	}
	for i, own := range first {
		next := a.model.newScript()
		if _, err := a.askAssistant(ctx, next, contextIDs[i]); err != nil {
			return err
		}
		other := first[1-i]
		r := probe.Reply{Sent: next.question, Body: transcript(a.model.requestsFor(next)[0])}
		err := r.Expect(!strings.Contains(r.Body, other.question), fmt.Sprintf("user ≠ %q", other.question))
		if err := check.First(err, a.expectRemembered(next, own)); err != nil {
			return err
		}
	}
	return nil
}

// askAtOnce starts a conversation for each of two scripts. The model answers neither until it has both questions.
func (a *attempt) askAtOnce(ctx context.Context, scripts []*script) (contextIDs []string, err error) {
	asked := []chan struct{}{make(chan struct{}), make(chan struct{})}
	alone := make(chan *script, len(scripts))
	for i, s := range scripts {
		var once sync.Once
		s.onRequest = func(ctx context.Context) {
			once.Do(func() {
				close(asked[i])
				if !closedWithin(ctx, asked[1-i], a.shortTimeout()) {
					alone <- s
				}
			})
		}
	}

	contextIDs = make([]string, len(scripts))
	errs := make([]error, len(scripts))
	var callers sync.WaitGroup
	for i, s := range scripts {
		callers.Go(func() { contextIDs[i], errs[i] = a.askAssistant(ctx, s, "") })
	}
	callers.Wait()
	if len(alone) > 0 {
		evidence := check.Evidence{Cause: OneAtATime, Sent: scripts[0].question + "\n" + scripts[1].question}
		return nil, &check.Problem{Evidence: evidence}
	}
	return contextIDs, check.First(errs...)
}

func assistantPeer(ctx context.Context, a *attempt) error {
	// The model uses the agent and the MCP server for one question.
	s := a.model.newScript(
		[]scriptedCall{a.peer.completes(), a.model.lookUp(randomWord())},
		[]scriptedCall{a.peer.sendsMessage()},
	)
	if _, err := a.askAssistant(ctx, s, ""); err != nil {
		return err
	}
	return expectOffered(a.model.requestsFor(s)[0], peerTool, "question")
}

func assistantPeerFails(ctx context.Context, a *attempt) error {
	calls := []scriptedCall{
		a.peer.stopsAt("TASK_STATE_FAILED", randomWord()),
		a.peer.stopsAt("TASK_STATE_REJECTED", randomWord()),
		a.peer.stopsAt("TASK_STATE_INPUT_REQUIRED", randomWord()),
		a.peer.stopsAt("TASK_STATE_FAILED", ""),
		a.peer.isDown(),
	}
	for _, call := range calls {
		if _, err := a.askAssistant(ctx, a.model.newScript([]scriptedCall{call}), ""); err != nil {
			return err
		}
	}
	return nil
}

// assistantEndless expects a failed task, and a conversation that can go on after it.
func assistantEndless(ctx context.Context, a *attempt) error {
	s := a.model.endlessScript()
	r := a.sendInContext(ctx, s.question, "", "")
	if err := check.First(a.model.expectGaveUp(s), r.Equal(taskState, "TASK_STATE_FAILED")); err != nil {
		return err
	}
	_, err := a.askAssistant(ctx, a.model.newScript(), r.Get("result.task.contextId").Str)
	return err
}
