package grade

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// In this exercise, the grader runs a hub for the program to join, and then calls it through that hub.
var hubExercise = Exercise{
	Section: "11.3", ID: "hub",
	rules: []rule{
		{id: "hub.answers", run: hubAnswers},
		{id: "hub.stranger", run: hubStranger},
	},
}

func hubAnswers(ctx context.Context, a *attempt) error {
	h, err := a.startWithHub(ctx)
	if err != nil {
		return err
	}
	return h.expectShout(ctx)
}

func hubStranger(ctx context.Context, a *attempt) error {
	h, err := a.startWithHub(ctx)
	if err != nil {
		return err
	}
	// The stranger has the friend's host and name. Only the end of its DID, which comes from its key, differs.
	stranger := a.newIdentity("friend")
	r, err := h.call(ctx, stranger, randomWord())
	_, refused := errors.AsType[*agent.Error](err)
	if refused && !h.hasWorker() { // Then the error came from the hub.
		return check.WithCause(Left, r.Expect(false, ""))
	}
	if err := r.Expect(refused, "error: …"); err != nil {
		return err
	}
	return h.expectShout(ctx)
}

// A testHub is a hub that the learner's program has joined.
type testHub struct {
	hub     *hub.Hub
	url     string
	friend  *did.Identity
	timeout time.Duration
}

// startWithHub starts a hub and the program, and waits until the program has joined.
func (a *attempt) startWithHub(ctx context.Context) (*testHub, error) {
	worker := a.newIdentity("worker")
	friend := a.newIdentity("friend")
	file, err := a.tempFile("identity.json")
	if err != nil {
		return nil, err
	}
	if err := worker.Save(file); err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	site := a.serve(mux)
	h := &testHub{
		hub:     hub.New(site, &hub.Options{Resolver: did.NewResolver(fetch.Local(), nil)}),
		url:     "ws" + strings.TrimPrefix(site, "http"),
		friend:  friend,
		timeout: a.Timeout,
	}
	a.onClose(h.hub.Close)
	mux.Handle("/", h.hub)

	a.setenv("HUB_URL", h.url)
	a.setenv("IDENTITY", file)
	a.setenv("FRIEND", friend.DID)
	a.server, err = a.Start(ctx, a.program)
	if err != nil {
		return nil, err
	}
	a.onClose(a.server.Close)

	ctx, cancel := context.WithTimeout(ctx, a.Timeout)
	defer cancel()
	for !h.hasWorker() {
		exited := closedWithin(ctx, a.server.Exited(), 10*time.Millisecond)
		if exited || ctx.Err() != nil {
			return nil, check.WithCause(NotJoined, probe.Reply{Sent: "HUB_URL=" + h.url}.Expect(false, "GET /?skill=shout"))
		}
	}
	return h, nil
}

func (h *testHub) hasWorker() bool { return len(h.hub.Agents("shout")) > 0 }

func (h *testHub) expectShout(ctx context.Context) error {
	text := randomWord()
	r, _ := h.call(ctx, h.friend, text) // The reply shows the error too.
	return expectLines(r, strings.ToUpper(text))
}

// call joins the hub as the caller, and asks for the skill shout. The reply
// holds the answer or the error, to show as evidence.
func (h *testHub) call(ctx context.Context, caller *did.Identity, text string) (probe.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, h.timeout)
	defer cancel()
	member, err := hub.Join(ctx, h.url, caller, nil)
	if err != nil {
		return probe.Reply{Err: err}, err
	}
	defer member.Close()

	r := probe.Reply{Sent: caller.DID + "\nshout: " + text}
	answer, err := member.Call(ctx, "shout", text)
	if err != nil {
		r.Body = "error: " + err.Error()
		return r, err
	}
	r.Body = answer.Text
	return r, nil
}
