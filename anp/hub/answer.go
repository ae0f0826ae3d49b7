package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/message"
)

// A Handler answers a question from caller, a verified DID. Anyone may ask,
// also from another hub, so a handler that is not for everyone looks at caller.
// The caller reads any error. ctx ends with the agent, or after the minute that a
// call may take.
type Handler func(ctx context.Context, caller, text string) (string, error)

// maxHandlers limits how many questions an agent works on at once.
const maxHandlers = 4096

// receive starts on a question. Each has its own goroutine, so that a slow one
// does not delay the others.
func (a *Agent) receive(s *session, m *message.Message) {
	select {
	case a.handlers <- struct{}{}:
	default: // the hub will tell the caller that it timed out
		a.opts.Logger.Warn("too many questions; dropped one", "from", m.Meta.SenderDID)
		return
	}
	a.running.Go(func() {
		defer func() { <-a.handlers }()
		ctx, cancel := context.WithTimeout(a.ctx, callTimeout)
		defer cancel()
		text, err := a.answer(ctx, m)
		if ctx.Err() != nil {
			return
		}
		err = a.reply(ctx, s, m, text, err)
		if errors.Is(err, errUnsendable) {
			failure := &agent.Error{Code: agent.CodeFailed, Message: "the skill answered, but " + err.Error()}
			err = a.reply(ctx, s, m, "", failure)
		}
		if err != nil && ctx.Err() == nil {
			a.opts.Logger.Warn("a reply was not delivered", "to", m.Meta.SenderDID, "cause", err)
		}
	})
}

func (a *Agent) answer(ctx context.Context, m *message.Message) (string, error) {
	if err := a.verify(ctx, m); err != nil {
		a.opts.Logger.Warn("refused a message", "cause", err)
		return "", err
	}
	skill, _ := m.Body.Annotations["skill"].(string)
	if skill == "" || m.Body.Text == nil {
		return "", message.DeliveryRejected.Errorf("a question is text, with one of this agent's skills in annotations.skill")
	}
	handler := a.opts.Skills[skill]
	if handler == nil {
		skills := slices.Sorted(maps.Keys(a.opts.Skills))
		return "", message.DeliveryRejected.Errorf("the agent has no skill %.64q; it has %q", skill, skills)
	}
	return a.answers.once(m, func() (string, error) {
		if err := a.checkNotRunBefore(ctx, m); err != nil {
			return "", err
		}
		return a.run(ctx, handler, m)
	})
}

var errTakenBefore = message.RecipientUnreachable.Errorf("the agent may have taken this question before it restarted, and does not run it twice")

// checkNotRunBefore refuses a question that this agent may have taken before a
// restart. The answer was only in memory, so it cannot be sent again.
func (a *Agent) checkNotRunBefore(ctx context.Context, m *message.Message) error {
	if a.opts.Nonces == nil {
		if m.SignedAt.Unix() < a.started.Unix() {
			return errTakenBefore
		}
		return nil
	}
	err := auth.AcceptOnce(ctx, a.opts.Nonces, m.Meta.SenderDID, m.Meta.MessageID, m.SignedAt, time.Now())
	if errors.Is(err, auth.ErrReplay) || errors.Is(err, auth.ErrOlderThanRecord) {
		return errTakenBefore
	}
	if err != nil {
		a.opts.Logger.Warn("a question could not be recorded", "cause", err)
		return message.RecipientUnreachable.Errorf("the agent cannot record the question; try again later")
	}
	return nil
}

// run calls a skill's handler, and turns a panic into an error.
func (a *Agent) run(ctx context.Context, handler Handler, m *message.Message) (text string, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			a.opts.Logger.Error("a skill panicked", "skill", m.Body.Annotations["skill"], "cause", cause)
			err = &agent.Error{Code: agent.CodeInternal, Message: "internal error"}
		}
	}()
	text, err = handler(ctx, m.Meta.SenderDID, *m.Body.Text)
	if shouldFailOver(err) {
		// A call that the handler made has failed. Replace the error's code, or our
		// caller would think that this agent is unavailable.
		err = &agent.Error{Code: agent.CodeFailed, Message: err.Error()}
	}
	return text, err
}

func (a *Agent) reply(ctx context.Context, s *session, question *message.Message, text string, failed error) error {
	body := message.Body{ReplyTo: question.Meta.MessageID, Text: &text}
	if failed != nil {
		body.Text = nil
		body.Payload = encode(errorPayload{Error: agent.ErrorFor(failed)})
	}
	params, err := message.Sign(a.signer, question.Meta.SenderDID, rand.Text(), body)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnsendable, err)
	}
	_, err = s.request(ctx, message.Send, params)
	return err
}
