package hub

// This file is the receiving side of federation; see federation.go.

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/message"
)

// refuseStrangers comes before the verifier on a hub that has an allow-list. It
// answers every signed request that the list would refuse. So a stranger cannot
// fill the record of nonces.
func (h *Hub) refuseStrangers(origin string, verifier http.Handler) http.Handler {
	if h.opts.Allow == nil {
		return verifier
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, err := io.ReadAll(r.Body)
		if err != nil {
			verifier.ServeHTTP(w, r) // It gets the same error from the body, and reports it.
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(data))
		signature, err := auth.Parse(auth.FromRequest(r, origin, data))
		if err != nil {
			verifier.ServeHTTP(w, r) // It says how to sign.
			return
		}
		otherHub := signature.DID // This is only a claim, until the verifier has checked it.
		req, err := parseRequest(data)
		if err == nil && req.Method != message.Send {
			result, err := h.describe(req)
			h.respondToHub(w, otherHub, req, result, err)
			return
		}
		if err == nil {
			err = h.checkAllowed(r.Context(), otherHub, req)
		}
		if err != nil {
			h.respondToHub(w, otherHub, req, nil, err)
			return
		}
		verifier.ServeHTTP(w, r)
	})
}

// checkAllowed lets in a question from an agent on the allow-list, and a reply that
// one of our agents is waiting for.
func (h *Hub) checkAllowed(ctx context.Context, otherHub string, req agent.Request) error {
	m, err := message.Parse(req.Params)
	if err != nil {
		return err
	}
	if !m.IsReply() && !h.opts.Allow(m.Meta.SenderDID) {
		return message.Forbidden.Errorf("the sender is not allowed on the recipient's hub")
	}
	if m.IsReply() && !h.operations.has(m) {
		awaited := delivery{Kind: kindAwaited, From: m.Meta.SenderDID, To: m.Meta.Target.DID, QuestionID: m.Body.ReplyTo}
		if h.deliver(awaited) != nil { // Say nothing more, such as who is connected.
			return errUnexpectedReply
		}
	}
	return h.checkSendersHub(ctx, otherHub, m)
}

// checkSendersHub asks whether the sender chose the hub that signed the request (P8, section 6.2.2).
func (h *Hub) checkSendersHub(ctx context.Context, otherHub string, m *message.Message) error {
	if !h.isHubOf(ctx, otherHub, m.Meta.SenderDID) {
		return message.Unauthorized.Errorf("the sender's DID document does not name %s as its ANPMessageService", otherHub)
	}
	return nil
}

// serveOtherHub answers a request from another hub, whose signature is verified.
func (h *Hub) serveOtherHub(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body) // The verifier has read it once already.
	otherHub := auth.Caller(r.Context())
	var result any
	req, err := parseRequest(data)
	if err == nil && req.Method != message.Send {
		result, err = h.describe(req)
	} else if err == nil {
		result, err = h.acceptForwarded(r.Context(), otherHub, req)
	}
	h.respondToHub(w, otherHub, req, result, err)
}

func (h *Hub) respondToHub(w http.ResponseWriter, otherHub string, req agent.Request, result any, err error) {
	if err != nil {
		h.opts.Logger.Warn("refused", "hub", otherHub, "error", err)
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(encodeResponse(req.ID, result, err))
}

// describe answers a request from another hub that is not direct.send.
func (h *Hub) describe(req agent.Request) (*message.Capabilities, error) {
	if req.Method != message.GetCapabilities {
		return nil, &agent.Error{Code: agent.CodeMethodNotFound, Message: "over HTTP, a hub has direct.send and anp.get_capabilities"}
	}
	return message.Describe(req.Params, h.identity.DID, MaxFrame)
}

// acceptForwarded checks a message that otherHub has forwarded, and delivers it.
// It never forwards the message again, so the hub is not an open relay.
func (h *Hub) acceptForwarded(ctx context.Context, otherHub string, req agent.Request) (any, error) {
	m, err := message.Parse(req.Params)
	if err != nil {
		return nil, err
	}
	if err := h.checkSendersHub(ctx, otherHub, m); err != nil {
		return nil, err
	}
	// Did the sender write this message (P8, section 6.4)?
	if err := m.Verify(ctx, h.opts.Resolver, time.Now()); err != nil {
		return nil, err
	}
	// Did the recipient choose to get messages through this hub?
	if !h.isHubOf(ctx, h.identity.DID, m.Meta.Target.DID) {
		return nil, notDelivered(message.TargetNotFound.Errorf("the recipient's DID document does not name this hub as its ANPMessageService"))
	}

	receipt, err := h.operations.add(m)
	if err != nil {
		return nil, err
	}
	d := newDelivery(m)
	if !m.IsReply() {
		return h.operations.finish(m, receipt, h.deliver(d))
	}
	d.Kind = kindForwardedReply
	return h.operations.finish(m, receipt, unlessRepeat(receipt, h.deliver(d)))
}
