package a2aserve

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// serveCard answers a 1.0 client with a 1.0 card, and anyone else with one
// that a 0.3 client can read too.
func (s *Server) serveCard(w http.ResponseWriter, r *http.Request) {
	card := s.cardAt(s.baseURL(r))
	body, err := json.Marshal(card)
	if err == nil && version(r) != a2a.Version {
		body, err = withLegacyFields(r, card, body)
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

// baseURL never uses the listener's address: ":0" and "0.0.0.0" are not
// places that a caller can reach, but the one that it just used is.
func (s *Server) baseURL(r *http.Request) string {
	switch {
	case s.opts.PublicURL != "":
		return s.opts.PublicURL
	case r.TLS != nil:
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func (s *Server) cardAt(base string) *a2a.AgentCard {
	card := *s.card
	card.SupportedInterfaces = []*a2a.AgentInterface{
		a2a.NewAgentInterface(base, a2a.TransportProtocolJSONRPC),
		a2a.NewAgentInterface(base, a2a.TransportProtocolHTTPJSON),
		{URL: base, ProtocolBinding: a2a.TransportProtocolJSONRPC, ProtocolVersion: a2av0.Version},
	}
	if auth := s.opts.Auth; auth.Scheme != nil {
		card.SecuritySchemes = a2a.NamedSecuritySchemes{auth.Name: auth.Scheme}
		card.SecurityRequirements = a2a.SecurityRequirementsOptions{{auth.Name: {}}}
	}
	return &card
}

// withLegacyFields adds 0.3's fields to a 1.0 card. The SDK's card for both
// would do, except that its security schemes lose their 1.0 form.
func withLegacyFields(r *http.Request, card *a2a.AgentCard, modern []byte) ([]byte, error) {
	legacy, err := a2av0.NewStaticAgentCardProducer(card).(a2asrv.AgentCardJSONProducer).CardJSON(r.Context())
	if err != nil {
		return nil, err
	}
	var both map[string]any
	var schemes struct{ SecuritySchemes map[string]map[string]any }
	if err := errors.Join(json.Unmarshal(legacy, &both), json.Unmarshal(modern, &schemes)); err != nil {
		return nil, err
	}
	for name, scheme := range schemes.SecuritySchemes {
		maps.Copy(both["securitySchemes"].(map[string]any)[name].(map[string]any), scheme)
	}
	return json.Marshal(both)
}
