package hub

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/message"
)

// A question is one that the hub has accepted, and whose reply it awaits. So
// the hub knows each agent's load, and whom to tell when an agent is gone.
type question struct {
	asked  time.Time
	digest string
}

// An outcome is what the hub has done about one request.
type outcome struct {
	result   any
	to       *member // gets incoming, once the sender has its result
	incoming []byte
	reply    bool // the request was a reply
}

// handle carries out one frame from an agent. id is nil if the frame has none
// that a response could name.
func (h *Hub) handle(from *member, data []byte) (id []byte, o outcome, err error) {
	var req agent.Request
	err = json.Unmarshal(data, &req)
	switch _, broken := errors.AsType[*jsontext.SyntacticError](err); {
	case broken:
		return nil, o, &agent.Error{Code: agent.CodeParse, Message: fmt.Sprintf("the frame is not JSON: %.200v", err)}
	case jsontext.Value(data).Kind() == '[':
		return nil, o, message.BatchNotSupported.Errorf("send one request in each frame")
	case err != nil || req.JSONRPC != "2.0":
		return nil, o, &agent.Error{Code: agent.CodeInvalidRequest, Message: `send one object with "jsonrpc": "2.0", "id" and "method"`}
	case len(req.ID) <= len(`""`) || len(req.ID) > message.MaxID+len(`""`) || req.ID[0] != '"':
		return nil, o, message.InvalidRequestID.Errorf("the id must be a string of 1 to %d bytes", message.MaxID)
	}

	switch req.Method {
	case message.Send:
		o, err = h.send(from, req.Params)
	case MethodPick:
		var want pickParams
		if json.Unmarshal(req.Params, &want) != nil || len(want.Except) > maxTries {
			return req.ID, o, message.InvalidParamsShape.Errorf(`params must be {"skill": NAME}, and "except" up to %d DIDs`, maxTries)
		}
		o.result, err = h.pick(want)
	case message.GetCapabilities:
		o.result, err = message.Describe(req.Params, h.opts.DID, MaxFrame)
	default:
		err = &agent.Error{Code: agent.CodeMethodNotFound, Message: "a hub has " + message.Send + ", " + message.GetCapabilities + " and " + MethodPick}
	}
	return req.ID, o, err
}

// send turns direct.send into direct.incoming. The spec has the hub verify the
// message, though its recipient will not take the hub's word for it.
func (h *Hub) send(from *member, params []byte) (outcome, error) {
	m, err := message.Parse(params)
	if err != nil {
		return outcome{}, err
	}
	if m.Meta.SenderDID != from.did { // or anyone could replay what they had overheard
		return outcome{}, message.Forbidden.Errorf("an agent sends as the DID that it joined with")
	}
	now := time.Now()
	if err := m.Verify(h.ctx, h.opts.Resolver, now); err != nil {
		return outcome{}, err
	}
	o := outcome{result: m.Accept(now), incoming: notification(message.Incoming, m.Params), reply: m.Body.ReplyTo != ""}
	if o.reply {
		o.to, err = h.admitReply(from, m, o.incoming)
	} else {
		o.to, err = h.admitQuestion(m, question{now, m.Digest()}, o.incoming)
	}
	return o, err
}

// admitQuestion returns the agent to pass a question on to, if any.
func (h *Hub) admitQuestion(m *message.Message, q question, incoming []byte) (*member, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	caller, id := m.Meta.SenderDID, m.Meta.MessageID
	to := h.members[m.Meta.Target.DID]
	if to == nil {
		return nil, notHere(m)
	}
	switch first, retry := to.open[caller][id]; {
	case retry && first.digest == q.digest:
		return nil, nil // the reply to the first will do for both
	case retry:
		return nil, errConflict
	case len(to.open[caller]) >= MaxOpen:
		return nil, message.RateLimited.Errorf("you have %d unanswered questions with this agent", MaxOpen)
	}
	if err := to.accepts(incoming); err != nil {
		return nil, err
	}
	to.await(caller, id, q)
	return to, nil
}

// admitReply lets through one reply to each question, so that nobody can be
// flooded with replies.
func (h *Hub) admitReply(from *member, m *message.Message, incoming []byte) (*member, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	from.benched = time.Time{}
	if !from.settle(m.Meta.Target.DID, m.Body.ReplyTo) {
		return nil, message.DeliveryRejected.Errorf("nobody awaits this reply: it is late, or not the first")
	}
	to := h.members[m.Meta.Target.DID]
	if to == nil {
		return nil, notHere(m)
	}
	if err := to.accepts(incoming); err != nil {
		return nil, err
	}
	return to, nil
}

// abandon gives up on some of the questions put to m, tells their callers, and
// reports whether there were any. It needs h.mu.
func (h *Hub) abandon(m *member, reason string, which func(question) bool) (found bool) {
	for caller, questions := range m.open {
		for id, q := range questions {
			if !which(q) {
				continue
			}
			found = m.settle(caller, id)
			if to := h.members[caller]; to != nil {
				to.push(notification(MethodUnanswered, encode(unanswered{id, m.did, reason})))
			}
		}
	}
	return found
}

var errConflict = message.IdempotencyConflict.Errorf("this id was used for a message with other content")

func notHere(m *message.Message) error {
	return message.RecipientUnreachable.Errorf("%.300s is not connected to the hub", m.Meta.Target.DID)
}
