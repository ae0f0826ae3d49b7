package hub

import (
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/message"
)

// A message's recipient is looked for in three places, in this order:
//
//  1. among the agents connected to this process (this file);
//  2. on the other replicas of this hub, if there are any (cluster.go);
//  3. on the hub that the recipient's DID document names (federation.go).
//
// Wherever the recipient is, it is [Hub.admit] in its own process that decides
// whether it gets the message.

// A delivery is a frame on its way to one agent, and what the hub needs to know
// about it. Replicas send it to each other, which is why it has JSON names.
type delivery struct {
	Kind       deliveryKind `json:"kind"`
	From       string       `json:"from"`
	To         string       `json:"to"`
	QuestionID string       `json:"questionId"`       // the message id of the question, or of the one replied to
	Digest     string       `json:"digest,omitempty"` // of a question's body

	frame []byte
}

type deliveryKind string

const (
	kindQuestion       deliveryKind = "question"
	kindReply          deliveryKind = "reply"           // or x_hub.unanswered, in place of a reply
	kindForwardedReply deliveryKind = "forwarded-reply" // a reply that came from another hub
	kindAwaited        deliveryKind = "awaited"         // only asks whether such a reply would be let in
)

func newDelivery(m *message.Message) delivery {
	d := delivery{From: m.Meta.SenderDID, To: m.Meta.Target.DID, frame: encodeNotification(message.Incoming, m.Params)}
	if m.IsReply() {
		d.Kind = kindReply
		d.QuestionID = m.Body.ReplyTo
	} else {
		d.Kind = kindQuestion
		d.QuestionID = m.Meta.MessageID
		d.Digest = m.Digest()
	}
	return d
}

// handle carries out one frame from an agent and responds to it. It reports
// whether the frame was a reply that the hub was waiting for.
func (h *Hub) handle(from *member, data []byte) (wasReply bool) {
	req, err := parseRequest(data)
	if err != nil {
		from.respond(req.ID, nil, err)
		return false
	}
	switch req.Method {
	case message.Send:
		m, err := h.checkSend(from, req.Params)
		if err != nil {
			from.respond(req.ID, nil, err)
			return false
		}
		return h.send(from, req, m)
	case MethodPick:
		h.pick(from, req)
	case message.GetCapabilities:
		result, err := message.Describe(req.Params, h.identity.DID, MaxFrame)
		from.respond(req.ID, result, err)
	default:
		const text = "a hub has direct.send, anp.get_capabilities and x_hub.pick"
		from.respond(req.ID, nil, &agent.Error{Code: agent.CodeMethodNotFound, Message: text})
	}
	return false
}

// pick responds to x_hub.pick.
func (h *Hub) pick(from *member, req agent.Request) {
	var want pickParams
	err := json.Unmarshal(req.Params, &want)
	if err != nil || len(want.Except) > maxTries {
		err = message.InvalidParamsShape.Errorf(`params must be {"skill": NAME}, and "except" up to %d DIDs`, maxTries)
		from.respond(req.ID, nil, err)
		return
	}
	if h.opts.Cluster != nil {
		from.respondInBackground(req.ID, func() (any, error) { return h.pickInCluster(want) })
		return
	}
	result, err := h.pickHere(want).result(want)
	from.respond(req.ID, result, err)
}

// checkSend returns the message in params if from may send it. The spec asks the
// hub to verify the message, although its recipient will verify it again.
func (h *Hub) checkSend(from *member, params []byte) (*message.Message, error) {
	m, err := message.Parse(params)
	if err != nil {
		return nil, err
	}
	if m.Meta.SenderDID != from.did { // Otherwise anyone could replay a message that they had seen.
		return nil, message.Forbidden.Errorf("an agent sends as the DID that it joined with")
	}
	if err := m.Verify(h.ctx, h.opts.Resolver, time.Now()); err != nil {
		return nil, err
	}
	return m, nil
}

// send passes on a checked message, and responds to its direct.send. It reports
// whether the message was a reply that the hub was waiting for.
func (h *Hub) send(from *member, req agent.Request, m *message.Message) (wasReply bool) {
	receipt, err := h.operations.add(m)
	if err != nil {
		from.respond(req.ID, nil, err)
		return false
	}
	respond := func(err error) {
		result, err := h.operations.finish(m, receipt, err)
		from.respond(req.ID, result, err)
	}
	// Only one reply to each question passes, so nobody can be flooded with replies.
	// A question that is repeated does pass: its caller may have missed the reply.
	if m.IsReply() && !h.closeQuestion(from, m) {
		respond(unlessRepeat(receipt, errUnexpectedReply))
		return false
	}

	d := newDelivery(m)
	to, err := h.admit(d)
	if !errors.Is(err, ErrNotJoined) {
		respond(err) // First, so that the reply cannot arrive before it.
		h.push(to, d)
		return m.IsReply()
	}
	isStarted := from.respondInBackground(req.ID, func() (any, error) {
		err := h.deliverInCluster(d)
		if errors.Is(err, ErrNotJoined) {
			err = h.forward(from, req, m)
		}
		return h.operations.finish(m, receipt, err)
	})
	if !isStarted {
		_, _ = h.operations.finish(m, receipt, errTooManyRemote)
	}
	return m.IsReply()
}

// unlessRepeat returns err for a new message. A repeat was accepted before, so it is again.
func unlessRepeat(r receipt, err error) error {
	if r.isRepeat {
		return nil
	}
	return err
}

// closeQuestion reports whether the question that reply answers was open.
func (h *Hub) closeQuestion(worker *member, reply *message.Message) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	worker.penalizedUntil = time.Time{}
	return worker.removeQuestion(reply.Meta.Target.DID, reply.Body.ReplyTo)
}

// deliver gives d to its recipient, in this process or on another replica.
func (h *Hub) deliver(d delivery) error {
	err := h.deliverHere(d)
	if errors.Is(err, ErrNotJoined) {
		err = h.deliverInCluster(d)
	}
	if errors.Is(err, ErrNotJoined) {
		return notConnected(d.To)
	}
	return err
}

// deliverHere gives d to its recipient, if that is connected to this process.
func (h *Hub) deliverHere(d delivery) error {
	to, err := h.admit(d)
	h.push(to, d)
	return err
}

// admit returns the member that gets d. The member is nil if there is an error,
// or if d repeats a question that its recipient has already. The error is
// [ErrNotJoined] if the recipient is not connected to this process.
func (h *Hub) admit(d delivery) (*member, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	to, ok := h.members[d.To]
	if !ok {
		return nil, ErrNotJoined
	}
	if to.queued+len(d.frame) > h.opts.MaxQueue {
		return nil, message.RecipientUnreachable.Errorf("%s is not reading its messages", to.did)
	}

	switch d.Kind {
	case kindQuestion:
		first, isRetry := to.open[d.From][d.QuestionID]
		switch {
		case isRetry && first.digest == d.Digest:
			return nil, nil // The reply to the first will answer both.
		case isRetry:
			return nil, errConflict
		case len(to.open[d.From]) >= MaxOpen:
			return nil, message.RateLimited.Errorf("you have %d unanswered questions with this agent", MaxOpen)
		}
		to.addQuestion(d.From, d.QuestionID, question{asked: time.Now(), digest: d.Digest})
	case kindForwardedReply, kindAwaited: // We do not rely on the other hub to let only one reply through.
		key := messageKey{did: d.From, id: d.QuestionID}
		if _, ok := to.forwarded[key]; !ok {
			return nil, errUnexpectedReply
		}
		if d.Kind == kindAwaited {
			return nil, nil
		}
		delete(to.forwarded, key)
	}
	return to, nil
}

// push puts d in the outbox of the member that [Hub.admit] returned, if any.
func (h *Hub) push(to *member, d delivery) {
	if to == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	to.enqueue(d.frame)
}

// abandon gives up on those of m's open questions that match, and tells their
// callers. It reports whether there were any. The caller holds h.mu.
//
// Callers on other hubs are not told, because ANP has no message for this. They
// find out when they send the question again.
func (h *Hub) abandon(m *member, reason string, matches func(question) bool) (found bool) {
	var elsewhere []delivery
	for caller, questions := range m.open {
		for id, q := range questions {
			if !matches(q) {
				continue
			}
			found = true
			m.removeQuestion(caller, id)
			params := unansweredParams{MessageID: id, TargetDID: m.did, Reason: reason}
			notice := encodeNotification(MethodUnanswered, encode(params))
			if to, ok := h.members[caller]; ok {
				to.enqueue(notice)
			} else if h.opts.Cluster != nil {
				elsewhere = append(elsewhere, delivery{Kind: kindReply, From: m.did, To: caller, QuestionID: id, frame: notice})
			}
		}
	}
	if len(elsewhere) > 0 {
		h.running.Go(func() {
			for _, d := range elsewhere {
				_ = h.deliverInCluster(d) // A caller that misses it finds out in the same way.
			}
		})
	}
	return found
}

var (
	errConflict        = message.IdempotencyConflict.Errorf("this id was used for a message with other content")
	errUnexpectedReply = message.DeliveryRejected.Errorf("nobody awaits this reply: it is late, or not the first")
)

func notConnected(id string) error {
	return notDelivered(message.RecipientUnreachable.Errorf("%.300s is not connected to the hub", id))
}

// notDeliveredKey marks, in an error's data, that the recipient has certainly not
// got the message. After any other failure it may have. The mark is ours.
const notDeliveredKey = "x_not_delivered"

// notDelivered adds that mark to an error from [message.Code.Errorf].
func notDelivered(err error) error {
	errorData(err)[notDeliveredKey] = true
	return err
}

func wasNotDelivered(err error) bool { return errorData(err)[notDeliveredKey] == true }

func errorData(err error) map[string]any {
	refusal, ok := errors.AsType[*agent.Error](err)
	if !ok {
		return nil
	}
	data, _ := refusal.Data.(map[string]any)
	return data
}
