package stack

import (
	"net/http"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/anp/auth"
	"example.com/protocols/mcp/httpserve"
)

// signatureOptional verifies a request that has a signature, and lets in one
// that has none if it comes from this machine.
func signatureOptional(origin string, callers *auth.Options) *a2aserve.Auth {
	// A caller who reads the card at 127.0.0.1 is told to call that, and so signs for it.
	byIP := httpserve.WithLoopbackIP(origin)
	require := func(next http.Handler) http.Handler {
		verified := auth.NewVerifier(origin, callers).Middleware(next)
		verifiedByIP := auth.NewVerifier(byIP, callers).Middleware(next)
		local := a2aserve.Bearer(nil).Require(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.Header.Get("Signature") == "":
				local.ServeHTTP(w, r)
			case "http://"+r.Host == byIP:
				verifiedByIP.ServeHTTP(w, r)
			default:
				verified.ServeHTTP(w, r)
			}
		})
	}
	return &a2aserve.Auth{Require: require, Caller: auth.Caller}
}
