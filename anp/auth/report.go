package auth

import "example.com/protocols/anp/did"

// The reasons for a refusal, as the spec names them.
const (
	InvalidRequest            = "invalid_request"
	InvalidTimestamp          = "invalid_timestamp"
	InvalidNonce              = "invalid_nonce"
	InvalidContentDigest      = "invalid_content_digest"
	InvalidDID                = "invalid_did"
	InvalidVerificationMethod = "invalid_verification_method"
	InvalidSignature          = "invalid_signature"
	InvalidAccessToken        = "invalid_access_token"
	ForbiddenDID              = "forbidden_did"
)

// An Error is a refusal.
type Error struct {
	Code string // one of the constants above
	Err  error
}

func (e *Error) Error() string { return e.Code + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// A Report is a verification, step by step.
type Report struct {
	DID       string     // the caller; empty unless every check passed
	Signature *Signature // what the message claims; nil if it could not be read
	Checks    did.Checks
}

// Err returns nil if the message is accepted, and otherwise an [*Error].
func (r *Report) Err() error { return r.Checks.Err() }

// pass records a check. A failure gets code unless it has a code already.
func (r *Report) pass(name, code, evidence string, err error) bool {
	if err != nil {
		r.DID = ""
		if _, coded := err.(*Error); !coded { //nolint:errorlint // only the outermost error is ours
			err = &Error{code, err}
		}
	}
	return r.Checks.Pass(name, evidence, err)
}
