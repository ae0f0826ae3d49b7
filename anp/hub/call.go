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
	Failed []string `json:"failed,omitempty"` // the DIDs that were asked first and gave no answer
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
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, errCallTimeout)
	defer cancel()
	id := rand.Text()
	var failed []string
	var lastErr error
	for len(failed) < maxTries {
		worker, err := a.pick(ctx, pickParams{Skill: skill, Except: failed})
		if err != nil {
			return nil, errors.Join(err, lastErr)
		}
		answer, err := a.ask(ctx, worker, id, skill, text)
		if err == nil {
			return &Answer{Text: answer, From: worker, Failed: failed}, nil
		}
		if !shouldFailOver(err) {
			return nil, err
		}
		failed = append(failed, worker)
		lastErr = err
	}
	return nil, fmt.Errorf("gave up after %d agents: %w", len(failed), lastErr)
}

// CallAgent asks the agent whose DID is to, and no other, for up to a minute.
// That agent may be on another hub. Then the DID documents of both agents must
// name their hubs; see [MessageService].
func (a *Agent) CallAgent(ctx context.Context, to, skill, text string) (*Answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, errCallTimeout)
	defer cancel()
	answer, err := a.ask(ctx, to, rand.Text(), skill, text)
	if err != nil {
		return nil, err
	}
	return &Answer{Text: answer, From: to}, nil
}

var errCallTimeout = fmt.Errorf("no answer within the minute that a call may take: %w", context.DeadlineExceeded)

// shouldFailOver reports whether another agent may do better. An invalid proof
// can be the worker's fault: its clock is wrong, or its document is gone.
func shouldFailOver(err error) bool {
	return isUnavailable(err) || message.CodeOf(err) == message.InvalidOriginProof
}

func isUnavailable(err error) bool {
	code := message.CodeOf(err)
	return code == message.RecipientUnreachable || code == message.TargetNotFound
}

// pick asks the hub for the DID of a worker.
func (a *Agent) pick(ctx context.Context, want pickParams) (string, error) {
	var picked pickResult
	err := a.retry(ctx, func(s *session) error {
		result, err := s.request(ctx, MethodPick, encode(want))
		if err != nil {
			return err
		}
		return json.Unmarshal(result, &picked)
	})
	return picked.DID, err
}

// ask sends a question to one agent and returns its answer.
func (a *Agent) ask(ctx context.Context, worker, id, skill, text string) (string, error) {
	body := message.Body{Text: &text, Annotations: map[string]any{"skill": skill}}
	params, err := message.Sign(a.signer, worker, id, body)
	if err != nil {
		return "", err
	}
	var reply *message.Message
	err = a.retry(ctx, func(s *session) error {
		var err error
		reply, err = a.sendUntilReply(ctx, s, messageKey{did: worker, id: id}, params)
		return err
	})
	if err != nil {
		return "", err
	}

	// The reply names the worker and our question. Its proof shows that the
	// worker wrote it, and that no hub changed it.
	if err := a.verify(ctx, reply); err != nil {
		return "", fmt.Errorf("the reply in the name of %s is not to be trusted: %w", worker, err)
	}
	if reply.Body.Text != nil {
		return *reply.Body.Text, nil
	}
	var payload errorPayload
	err = json.Unmarshal(reply.Body.Payload, &payload)
	if err != nil || payload.Error == nil {
		return "", fmt.Errorf("%s replied with neither text nor an error", worker)
	}
	return "", payload.Error
}

// sendUntilReply sends a question, and sends it again once a heartbeat until the
// reply arrives. If the worker's hub or replica has died, nobody tells us: we
// find out because the next direct.send fails.
func (a *Agent) sendUntilReply(ctx context.Context, s *session, key messageKey, params []byte) (*message.Message, error) {
	replies, forget := s.expect(key)
	defer forget()
	for {
		if _, err := s.request(ctx, message.Send, params); err != nil && len(replies) == 0 {
			return nil, err
		}
		got := s.wait(ctx, replies, time.After(a.opts.Heartbeat))
		if !errors.Is(got.err, errNoReplyYet) {
			return got.reply, got.err
		}
	}
}

// verify checks that m was written to this agent, by the sender that it names.
func (a *Agent) verify(ctx context.Context, m *message.Message) error {
	if m.Meta.Target.DID != a.signer.Identity.DID {
		return message.InvalidTargetBinding.Errorf("the message was written to another agent")
	}
	return m.Verify(ctx, a.opts.Resolver, time.Now())
}

// retry repeats step for as long as waiting can help: the hub is down, workers
// have not rejoined yet, or we are rate limited.
func (a *Agent) retry(ctx context.Context, step func(*session) error) error {
	for try := 0; ; try++ {
		s, err := a.currentSession(ctx)
		if err != nil {
			return err
		}
		err = step(s)
		hubIsDown := errors.Is(err, errLost)
		workersMayRejoin := isUnavailable(err) && time.Now().Before(s.othersRejoinedBy)
		rateLimited := message.CodeOf(err) == message.RateLimited
		if !hubIsDown && !workersMayRejoin && !rateLimited {
			return err
		}
		if backoff(ctx, try) != nil {
			return errors.Join(err, context.Cause(ctx))
		}
	}
}
