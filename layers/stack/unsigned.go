package stack

import (
	"net/http"

	"example.com/protocols/a2a/a2aserve"
)

// signatureOptional verifies a request that has a signature, and lets in one
// that has none if it comes from this machine.
func signatureOptional(signed *a2aserve.Auth) *a2aserve.Auth {
	require := func(next http.Handler) http.Handler {
		verified := signed.Require(next)
		local := a2aserve.Bearer(nil).Require(next)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Signature") != "" {
				verified.ServeHTTP(w, r)
			} else {
				local.ServeHTTP(w, r)
			}
		})
	}
	return &a2aserve.Auth{Require: require, Caller: signed.Caller}
}
