package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/message"
)

// A Handler answers a question from caller, a verified DID. Anyone in the hub
// may ask, so a handler that is not for everyone looks at caller. The caller
// reads any error. ctx ends with the agent, or when no caller can be waiting.
type Handler func(ctx context.Context, caller, text string) (string, error)

// maxHandlers bounds the questions in hand, whatever the hub sends.
const maxHandlers = 4096

// receive starts on a question. Each has its own goroutine, so that a slow one
// holds up no other.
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
			err = a.reply(ctx, s, m, "", errors.New("the skill answered, but "+err.Error()))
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
	handler := a.opts.Skills[skill]
	if handler == nil || m.Body.Text == nil {
		return "", message.DeliveryRejected.Errorf("a question is text, with one of this agent's skills in annotations.skill")
	}
	return a.answers.once(m, func() (text string, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				a.opts.Logger.Error("a skill panicked", "skill", skill, "cause", cause)
				err = &agent.Error{Code: agent.CodeInternal, Message: "internal error"}
			}
		}()
		if text, err = handler(ctx, m.Meta.SenderDID, *m.Body.Text); worthAnother(err) {
			err = errors.New(err.Error()) // it speaks of a call of the skill's own, not of this agent
		}
		return text, err
	})
}

func (a *Agent) reply(ctx context.Context, s *session, question *message.Message, text string, failed error) error {
	body := message.Body{ReplyTo: question.Meta.MessageID, Text: &text}
	if failed != nil {
		body.Text, body.Payload = nil, encode(failure{rpcError(failed)})
	}
	params, err := message.Sign(a.signer, question.Meta.SenderDID, rand.Text(), body)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnsendable, err)
	}
	_, err = s.request(ctx, message.Send, params)
	return err
}
