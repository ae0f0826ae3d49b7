package identity

import (
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// IsAskedFor reports whether to sign the calls to an agent, given its card and the user's
// headers. ANP's scheme in a card is our own convention: the A2A spec allows any HTTP
// authentication scheme, and does not mention this one.
func IsAskedFor(card *a2a.AgentCard, header http.Header) bool {
	if header.Get("Authorization") != "" && len(card.SecuritySchemes) > 1 {
		return false // The user has chosen another scheme.
	}
	for _, scheme := range card.SecuritySchemes {
		httpAuth, ok := scheme.(a2a.HTTPAuthSecurityScheme)
		if ok && strings.EqualFold(httpAuth.Scheme, "DIDWba") {
			return true
		}
	}
	return false
}
