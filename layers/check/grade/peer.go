package grade

// This file plays the agent that the learner's assistant asks.

import (
	"context"
	"net/http"
	"sync"

	"example.com/protocols/layers/check/probe"
)

// peerTool is the tool with which the model asks the other agent.
const peerTool = "ask_agent"

// A peer has a result ready for each question that the model will ask it.
type peer struct {
	results sync.Map // question → the result of SendMessage, as a probe.Object
}

func (p *peer) handler() http.Handler {
	return agentHandler([]string{"answer"}, func(_ context.Context, question string) probe.Object {
		result, ok := p.results.Load(question)
		if !ok {
			return nil
		}
		return result.(probe.Object)
	})
}

// callFor returns a call with a new question, to which the peer will send this result.
func (p *peer) callFor(result probe.Object, want ...string) scriptedCall {
	question := randomWord()
	if result != nil {
		p.results.Store(question, result)
	}
	return scriptedCall{Call: newCall(peerTool, probe.Encode(probe.Object{"question": question})), want: want}
}

// completes answers with a task, whose one artifact has two parts.
func (p *peer) completes() scriptedCall {
	first, second := randomWord(), randomWord()
	task := newTask(probe.Object{"state": completed})
	task["artifacts"] = []probe.Object{{"artifactId": randomWord(), "parts": []probe.Object{{"text": first}, {"text": second}}}}
	return p.callFor(probe.Object{"task": task}, first, second)
}

// sendsMessage answers with a message, and no task.
func (p *peer) sendsMessage() scriptedCall {
	answer := randomWord()
	return p.callFor(probe.Object{"message": agentMessage(answer)}, answer)
}

// stopsAt answers with a task that has not completed. With no reason, its status has no message.
func (p *peer) stopsAt(state, reason string) scriptedCall {
	status := probe.Object{"state": state}
	var want []string
	if reason != "" {
		status["message"] = agentMessage(reason)
		want = []string{reason}
	}
	call := p.callFor(probe.Object{"task": newTask(status)}, want...)
	call.outcome = "$AGENT_URL: task.status = " + probe.Encode(status)
	call.fails = true
	return call
}

// isDown answers with HTTP status 500.
func (p *peer) isDown() scriptedCall {
	call := p.callFor(nil)
	call.outcome = "$AGENT_URL: HTTP 500"
	call.fails = true
	return call
}

func newTask(status probe.Object) probe.Object {
	return probe.Object{"id": randomWord(), "contextId": randomWord(), "status": status}
}
