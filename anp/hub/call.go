package hub

import (
	"cmp"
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

// ErrMayHaveRun is part of the error of a call that may have reached its worker, and
// got no answer. The work may be done, so think before you ask again.
var ErrMayHaveRun = errors.New("the call may have run")

// Call asks an agent that has skill, whichever the hub picks, for up to a minute.
//
// That agent may leave, take too long or give a reply that cannot be verified. It
// may still have done the work. So Call asks another only if both say that the
// skill is safe to repeat; see [AgentOptions.Repeatable]. Otherwise the error
// matches [ErrMayHaveRun]. This failover is ours, not ANP's.
//
// An error from the skill itself ends the call, as an [*agent.Error].
func (a *Agent) Call(ctx context.Context, skill, text string) (*Answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, errCallTimeout)
	defer cancel()
	id := rand.Text()
	var failed []string
	var lastErr error
	var lastRun error // of the last worker that may have done the work
	for len(failed) < maxTries {
		worker, err := a.pick(ctx, pickParams{Skill: skill, Except: failed})
		if err != nil {
			return nil, errors.Join(err, cmp.Or(lastRun, lastErr))
		}
		if lastRun != nil && !worker.Repeatable {
			return nil, lastRun
		}
		answer, err := a.ask(ctx, worker.DID, id, skill, text)
		if err == nil {
			return &Answer{Text: answer, From: worker.DID, Failed: failed}, nil
		}
		if errors.Is(err, ErrMayHaveRun) {
			lastRun = err
		}
		if !shouldFailOver(err) || (lastRun != nil && !worker.Repeatable) {
			return nil, err
		}
		failed = append(failed, worker.DID)
		lastErr = err
	}
	return nil, fmt.Errorf("gave up after %d agents: %w", len(failed), cmp.Or(lastRun, lastErr))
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

// pick asks the hub for a worker.
func (a *Agent) pick(ctx context.Context, want pickParams) (pickResult, error) {
	var picked pickResult
	err := a.retry(ctx, func(s *session) error {
		result, err := s.request(ctx, MethodPick, encode(want))
		if err != nil {
			return err
		}
		return json.Unmarshal(result, &picked)
	})
	return picked, err
}

// ask sends a question to one agent and returns its answer.
func (a *Agent) ask(ctx context.Context, worker, id, skill, text string) (string, error) {
	body := message.Body{Text: &text, Annotations: map[string]any{"skill": skill}}
	params, err := message.Sign(a.signer, worker, id, body)
	if err != nil {
		return "", err
	}
	q := &sentQuestion{key: messageKey{did: worker, id: id}, params: params}
	var reply *message.Message
	err = a.retry(ctx, func(s *session) error {
		var err error
		reply, err = a.sendUntilReply(ctx, s, q)
		return err
	})
	if err != nil && q.mayHaveArrived {
		return "", mayHaveRun(err)
	}
	if err != nil {
		return "", err
	}

	// The reply names the worker and our question. Its proof shows that the
	// worker wrote it, and that no hub changed it.
	if err := a.verify(ctx, reply); err != nil {
		return "", mayHaveRun(fmt.Errorf("the reply in the name of %s is not to be trusted: %w", worker, err))
	}
	if reply.Body.Text != nil {
		return *reply.Body.Text, nil
	}
	var payload errorPayload
	err = json.Unmarshal(reply.Body.Payload, &payload)
	if err != nil || payload.Error == nil {
		return "", mayHaveRun(fmt.Errorf("%s replied with neither text nor an error", worker))
	}
	if shouldFailOver(payload.Error) { // It refuses the question now, but this may be a repeat.
		return "", mayHaveRun(payload.Error)
	}
	return "", payload.Error
}

func mayHaveRun(err error) error { return fmt.Errorf("%w; %w", err, ErrMayHaveRun) }

type sentQuestion struct {
	key            messageKey
	params         []byte
	mayHaveArrived bool // at its worker
}

// sendUntilReply sends a question, and sends it again once a heartbeat until the
// reply arrives. If the worker's hub or replica has died, nobody tells us: we
// find out because the next direct.send fails.
func (a *Agent) sendUntilReply(ctx context.Context, s *session, q *sentQuestion) (*message.Message, error) {
	replies, forget := s.expect(q.key)
	defer forget()
	for {
		_, err := s.request(ctx, message.Send, q.params)
		q.mayHaveArrived = q.mayHaveArrived || !wasRefused(err)
		if err != nil && len(replies) == 0 {
			return nil, err
		}
		got := s.wait(ctx, replies, time.After(a.opts.Heartbeat))
		if !errors.Is(got.err, errNoReplyYet) {
			return got.reply, got.err
		}
	}
}

// wasRefused reports whether err says that a message did not get to its recipient.
func wasRefused(err error) bool {
	if isUnavailable(err) {
		return wasNotDelivered(err) // A hub that did not answer may still have delivered it.
	}
	return message.CodeOf(err) != 0 || errors.Is(err, errUnsendable)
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
