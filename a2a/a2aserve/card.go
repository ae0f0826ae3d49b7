package a2aserve

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"example.com/protocols/mcp/httpserve"
)

// serveCard gives a 1.0 client a 1.0 card. Any other client gets a card that
// has the fields of both versions.
func (s *Server) serveCard(w http.ResponseWriter, r *http.Request) {
	card := s.cardAt(s.baseURL(r))
	body, err := json.Marshal(card)
	if err == nil && requestedVersion(r) != a2a.Version {
		body, err = cardForBothVersions(r.Context(), card, body)
	}
	if err != nil {
		http.Error(w, "agent card: "+err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "max-age=300")
	w.Header().Set("Vary", a2a.SvcParamVersion)
	w.Header().Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(body)))
	http.ServeContent(w, r, "", s.started, bytes.NewReader(body))
}

// baseURL returns the address that the caller has just used. The listener's own
// address may be ":0" or "0.0.0.0", which a caller cannot use.
func (s *Server) baseURL(r *http.Request) string {
	// Google's ADK refuses a card that it read at 127.0.0.1 and that says localhost.
	// But credentials may be bound to the public URL, so then the card must say that.
	byIP := httpserve.WithLoopbackIP(s.opts.PublicURL)
	switch {
	case s.opts.Auth.Scheme == nil && strings.HasPrefix(byIP+"/", "http://"+r.Host+"/"):
		return byIP
	case s.opts.PublicURL != "":
		return s.opts.PublicURL
	case r.TLS != nil:
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func (s *Server) cardAt(baseURL string) *a2a.AgentCard {
	card := *s.card
	card.SupportedInterfaces = []*a2a.AgentInterface{
		a2a.NewAgentInterface(baseURL, a2a.TransportProtocolJSONRPC),
		a2a.NewAgentInterface(baseURL, a2a.TransportProtocolHTTPJSON),
		{URL: baseURL, ProtocolBinding: a2a.TransportProtocolJSONRPC, ProtocolVersion: a2av0.Version},
	}
	auth := s.opts.Auth
	if auth.Scheme != nil {
		card.SecuritySchemes = a2a.NamedSecuritySchemes{auth.Name: auth.Scheme}
		card.SecurityRequirements = a2a.SecurityRequirementsOptions{{auth.Name: {}}}
	}
	return &card
}
