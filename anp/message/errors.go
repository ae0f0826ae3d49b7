package message

import (
	"errors"
	"fmt"

	"example.com/protocols/anp/agent"
)

// A Code is the number of a JSON-RPC error that ANP-09 defines.
type Code int

// The codes that this module sends.
const (
	InvalidRequestID           Code = 1000
	UnsupportedProfile         Code = 1001
	UnsupportedSecurityProfile Code = 1002
	InvalidParamsShape         Code = 1003
	BatchNotSupported          Code = 1004
	Unauthorized               Code = 1005
	Forbidden                  Code = 1006
	TargetNotFound             Code = 1007
	IdempotencyConflict        Code = 1008
	UnsupportedContentType     Code = 1009
	DeliveryRejected           Code = 1010
	RateLimited                Code = 1011
	InvalidTargetBinding       Code = 1014
	RecipientUnreachable       Code = 2000
	InvalidPayloadShape        Code = 2002
	InvalidOriginProof         Code = 2005
	OriginDIDMismatch          Code = 2006
)

var names = map[Code]string{
	InvalidRequestID:           "anp.invalid_request_id",
	UnsupportedProfile:         "anp.unsupported_profile",
	UnsupportedSecurityProfile: "anp.unsupported_security_profile",
	InvalidParamsShape:         "anp.invalid_params_shape",
	BatchNotSupported:          "anp.batch_not_supported",
	Unauthorized:               "anp.unauthorized",
	Forbidden:                  "anp.forbidden",
	TargetNotFound:             "anp.target_not_found",
	IdempotencyConflict:        "anp.idempotency_conflict",
	UnsupportedContentType:     "anp.unsupported_content_type",
	DeliveryRejected:           "anp.delivery_rejected",
	RateLimited:                "anp.rate_limited",
	InvalidTargetBinding:       "anp.invalid_target_binding",
	RecipientUnreachable:       "direct.recipient_unreachable",
	InvalidPayloadShape:        "direct.invalid_payload_shape",
	InvalidOriginProof:         "direct.invalid_origin_proof",
	OriginDIDMismatch:          "direct.origin_did_mismatch",
}

// Errorf is [fmt.Errorf] with a code. In the result, errors.As finds an
// [*agent.Error] that has the code and the spec's name for it.
func (c Code) Errorf(format string, args ...any) error {
	data := map[string]any{
		"anp_code":  names[c],
		"retryable": c == RateLimited || c == RecipientUnreachable,
	}
	reason := fmt.Errorf(format, args...)
	return &localError{reason: reason, rpc: &agent.Error{Code: int(c), Message: reason.Error(), Data: data}}
}

// A localError is a JSON-RPC error that this program made. It has its reason as
// a Go error, while one that a peer sent has only text.
type localError struct {
	reason error
	rpc    *agent.Error // what a peer is sent
}

func (e *localError) Error() string {
	return fmt.Sprintf("%v (JSON-RPC error %d)", e.reason, e.rpc.Code)
}

func (e *localError) Unwrap() error      { return e.reason }
func (e *localError) As(target any) bool { return errors.As(e.rpc, target) }

// CodeOf returns the code of the JSON-RPC error in err, or 0 if it has none.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*agent.Error](err); ok {
		return Code(e.Code)
	}
	return 0
}
