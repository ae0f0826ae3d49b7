package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/protocols/anp/message"
)

// An Answer is a verified reply.
type Answer struct {
	Text   string   `json:"text"`
	From   string   `json:"from"`             // the DID that signed it
	Failed []string `json:"failed,omitempty"` // the DIDs that were asked first, in vain
}

// Call asks an agent that has skill, whichever the hub picks. If that agent
// leaves, takes too long or cannot be verified, Call asks another, for up to a
// minute in all. This failover is ours, not ANP's.
//
// One agent never runs a call twice. Two agents may: the first can die with
// the work done and its reply unsent.
//
// An error from the skill itself ends the call, as an [*agent.Error].
func (a *Agent) Call(ctx context.Context, skill, text string) (*Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	id := rand.Text()
	body := message.Body{Text: &text, Annotations: map[string]any{"skill": skill}}

	var failed []string
	var last error
	for len(failed) < maxTries {
		worker, err := a.pick(ctx, pickParams{skill, failed})
		if err != nil {
			return nil, errors.Join(err, last)
		}
		answer, err := a.ask(ctx, worker, id, body)
		if err == nil {
			return &Answer{answer, worker, failed}, nil
		}
		if !worthAnother(err) {
			return nil, err
		}
		failed, last = append(failed, worker), err
	}
	return nil, fmt.Errorf("gave up after %d agents: %w", len(failed), last)
}

// worthAnother reports whether another agent may do better. A proof can fail
// through the worker's fault: its clock is wrong, or its document died with it.
func worthAnother(err error) bool {
	return unavailable(err) || message.CodeOf(err) == message.InvalidOriginProof
}

func unavailable(err error) bool {
	code := message.CodeOf(err)
	return code == message.RecipientUnreachable || code == message.TargetNotFound
}

func (a *Agent) pick(ctx context.Context, want pickParams) (string, error) {
	var picked pickResult
	err := a.persist(ctx, func(s *session) error {
		result, err := s.request(ctx, MethodPick, encode(want))
		if err != nil {
			return err
		}
		return json.Unmarshal(result, &picked)
	})
	return picked.DID, err
}

// ask puts a question to one agent and returns its answer.
func (a *Agent) ask(ctx context.Context, worker, id string, body message.Body) (string, error) {
	params, err := message.Sign(a.signer, worker, id, body)
	if err != nil {
		return "", err
	}
	var reply *message.Message
	err = a.persist(ctx, func(s *session) error {
		arrives, forget := s.expect(awaited{worker, id})
		defer forget()
		if _, err := s.request(ctx, message.Send, params); err != nil {
			return err
		}
		got := s.wait(ctx, arrives)
		reply = got.reply
		return got.err
	})
	if err != nil {
		return "", err
	}

	// The reply names the worker and our question. Its proof shows that the
	// worker wrote it, and that the hub changed nothing.
	if err := a.verify(ctx, reply); err != nil {
		return "", fmt.Errorf("the reply in the name of %s is not to be trusted: %w", worker, err)
	}
	if reply.Body.Text != nil {
		return *reply.Body.Text, nil
	}
	var f failure
	if json.Unmarshal(reply.Body.Payload, &f) != nil || f.Error == nil {
		return "", fmt.Errorf("%s replied with neither text nor an error", worker)
	}
	return "", f.Error
}

func (a *Agent) verify(ctx context.Context, m *message.Message) error {
	if m.Meta.Target.DID != a.signer.Identity.DID {
		return message.InvalidTargetBinding.Errorf("the message was written to another agent")
	}
	return m.Verify(ctx, a.opts.Resolver, time.Now())
}

// persist repeats a step for as long as its failure is only a matter of time:
// the hub is away, or is just back and others are not yet, or bids us wait.
func (a *Agent) persist(ctx context.Context, step func(*session) error) error {
	for try := 0; ; try++ {
		s, err := a.connected(ctx)
		if err != nil {
			return err
		}
		err = step(s)
		early := unavailable(err) && time.Now().Before(s.settled)
		if !errors.Is(err, errLost) && !early && message.CodeOf(err) != message.RateLimited {
			return err
		}
		if pause(ctx, try) != nil {
			return errors.Join(err, ctx.Err())
		}
	}
}
