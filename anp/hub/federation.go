package hub

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/message"
)

// Federation is how hubs of different domains exchange messages (ANP-09, profile
// P8). It works like email. An agent's DID document names its hub. The sender's
// hub posts the unchanged direct.send to the recipient's hub, and signs that HTTP
// request with its own key. A reply is one more message, sent the other way.
//
// This file sends, and inbound.go receives.
//
// Only direct messages are forwarded. P8 also covers groups and attachments, so
// the hub does not list that profile in its capabilities.

const (
	serviceType = "ANPMessageService"

	forwardTimeout  = 10 * time.Second // to find another hub and get its response
	maxForwards     = 4096             // requests to other hubs at one time
	maxForwardReply = 8 << 10          // bytes in another hub's response
)

// MessageService returns the entry with which an agent's DID document names the
// hub at hubURL. An agent needs it to exchange messages with agents on other hubs.
func MessageService(hubURL string) (did.Service, error) {
	u, err := parseHubURL(hubURL)
	if err != nil {
		return did.Service{}, err
	}
	return did.Service{
		ID:              "#message",
		Type:            serviceType,
		ServiceEndpoint: u.String(),
		ServiceDID:      domainDID(fetch.OriginOf(u)).String(),
	}, nil
}

// domainDID returns did:wba:hub.example for the origin https://hub.example.
func domainDID(origin string) did.DID {
	_, host, _ := strings.Cut(strings.TrimSuffix(origin, "/"), "://")
	return did.DID{Method: "wba", Host: host}
}

// namesHub reports whether doc names the hub with the DID hubDID.
func namesHub(doc *did.Document, hubDID string) bool {
	return slices.ContainsFunc(doc.Service, func(s did.Service) bool {
		return s.Type == serviceType && s.ServiceDID == hubDID
	})
}

// ErrNoMessageService is the error for an agent that writes to another hub while
// its own DID document does not name the hub that it has joined.
var ErrNoMessageService = message.Unauthorized.Errorf("your DID document does not name this hub as its ANPMessageService, so other hubs would refuse your message")

// forward sends a member's message to the hub of its recipient.
func (h *Hub) forward(from *member, req agent.Request, m *message.Message) error {
	select {
	case h.forwards <- struct{}{}:
		defer func() { <-h.forwards }()
	default:
		return message.RateLimited.Errorf("the hub has %d requests on their way to other hubs", maxForwards)
	}
	key := messageKey{did: m.Meta.Target.DID, id: m.Meta.MessageID}
	if !m.IsReply() {
		if err := from.expectReply(key); err != nil {
			return err
		}
	}

	ctx, cancel := context.WithTimeout(h.ctx, forwardTimeout)
	defer cancel()
	err := h.post(ctx, req, m)

	// One of the two hubs may have used a cached DID document that is out of date.
	// Both forget the documents after a failure, so a second try can succeed.
	if err != nil && ctx.Err() == nil && message.CodeOf(err) != message.RateLimited {
		h.forgetDocument(m.Meta.Target.DID)
		err = h.post(ctx, req, m)
	}
	if err != nil {
		h.mu.Lock()
		delete(from.forwarded, key)
		h.mu.Unlock()
	}
	return err
}

// expectReply lets one reply to a question come in from another hub.
func (m *member) expectReply(key messageKey) error {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	_, isRetry := m.forwarded[key]
	if !isRetry && len(m.forwarded) >= MaxRemote {
		return message.RateLimited.Errorf("you have %d unanswered questions with agents on other hubs", MaxRemote)
	}
	if m.forwarded == nil {
		m.forwarded = map[messageKey]time.Time{}
	}
	m.forwarded[key] = time.Now()
	return nil
}

// post finds the recipient's hub and sends it the request.
func (h *Hub) post(ctx context.Context, req agent.Request, m *message.Message) error {
	recipient := m.Meta.Target.DID
	doc, err := h.opts.Resolver.Resolve(ctx, recipient)
	if err != nil {
		return notDelivered(message.RecipientUnreachable.Errorf("%.300s is not connected to the hub, and its DID did not resolve: %.300w", recipient, auth.ForCaller(err)))
	}
	endpoint := doc.Endpoint(serviceType)
	if endpoint == "" {
		return notDelivered(message.RecipientUnreachable.Errorf("%.300s is not connected to the hub, and its DID document names no other hub", recipient))
	}
	if namesHub(doc, h.identity.DID) {
		return notConnected(recipient)
	}
	if !h.isHubOf(ctx, h.identity.DID, m.Meta.SenderDID) {
		return ErrNoMessageService
	}

	body := encodeRequest(string(req.ID), message.Send, m.Params)
	response, err := fetch.Post(ctx, h.client, endpoint, body, maxForwardReply)
	if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
		reason := cmp.Or(auth.Challenge(refusal.Header)["error_description"], http.StatusText(refusal.StatusCode))
		return message.RecipientUnreachable.Errorf("the recipient's hub at %.300s answered %d: %.300s", endpoint, refusal.StatusCode, reason)
	}
	if err != nil {
		// The cause goes only to the log, because it could tell a stranger about our network.
		h.opts.Logger.Warn("another hub could not be reached", "error", err)
		return message.RecipientUnreachable.Errorf("the recipient's hub at %.300s could not be reached, or did not answer within %v", endpoint, forwardTimeout)
	}

	result, err := agent.ReadResponse(endpoint, response, req.ID)
	if refusal, ok := errors.AsType[*agent.Error](err); ok {
		return refusal
	}
	var accepted message.Accepted
	if err == nil {
		err = json.Unmarshal(result, &accepted)
	}
	if err != nil || !accepted.Accepted {
		return message.RecipientUnreachable.Errorf("the recipient's hub at %.300s did not say that it accepted the message", endpoint)
	}
	return nil
}

// isHubOf reports whether the document of agentDID names the hub hubDID.
func (h *Hub) isHubOf(ctx context.Context, hubDID, agentDID string) bool {
	doc, err := h.opts.Resolver.Resolve(ctx, agentDID)
	if err == nil && namesHub(doc, hubDID) {
		return true
	}
	h.forgetDocument(agentDID) // The agent may have moved to that hub since it was cached.
	return false
}

// forgetDocument takes a document out of the resolver's cache, if it has one.
func (h *Hub) forgetDocument(id string) {
	if cache, ok := h.opts.Resolver.(interface{ Forget(id string) }); ok {
		cache.Forget(id)
	}
}
