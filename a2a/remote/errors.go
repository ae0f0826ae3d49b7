package remote

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/secret"
)

// readRefusal reads a reply that has an HTTP error status. errors.Is finds A2A's
// errors in the result.
func readRefusal(resp *http.Response) *decode.HTTPError {
	var secrets secret.Set
	secrets.AddResponse(resp)
	refusal := decode.Refusal(resp, &secrets)
	if err := errorInBody(refusal.Body); err != nil {
		refusal.Cause = err
		refusal.Reason = oneLine(err.Error())
	}
	switch resp.StatusCode {
	case http.StatusUnauthorized:
		refusal.Cause = a2a.ErrUnauthenticated
	case http.StatusForbidden:
		refusal.Cause = a2a.ErrUnauthorized
	}
	return refusal
}

// readErrorEvent reads the data of a server-sent event whose name is "error".
func readErrorEvent(data []byte) error {
	if err := errorInBody(data); err != nil {
		return err
	}
	return decode.Verbatim(fmt.Sprintf("%.500s", oneLine(string(data))))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// errorInBody returns the A2A error in a body, or nil if it has none.
func errorInBody(body []byte) error {
	var reply any
	_ = decode.JSON(body, &reply) // A body that is not JSON has none.
	failure := fieldsOf(reply)["error"]
	if fieldsOf(failure)["message"] == nil {
		return nil
	}
	return readError(failure)
}

// errorsByCode has the JSON-RPC code of each of A2A's errors.
var errorsByCode = map[string]error{
	"-32700": a2a.ErrParseError,
	"-32600": a2a.ErrInvalidRequest,
	"-32601": a2a.ErrMethodNotFound,
	"-32602": a2a.ErrInvalidParams,
	"-32603": a2a.ErrInternalError,
	"-32000": a2a.ErrServerError,
	"-32001": a2a.ErrTaskNotFound,
	"-32002": a2a.ErrTaskNotCancelable,
	"-32003": a2a.ErrPushNotificationNotSupported,
	"-32004": a2a.ErrUnsupportedOperation,
	"-32005": a2a.ErrUnsupportedContentType,
	"-32006": a2a.ErrInvalidAgentResponse,
	"-32007": a2a.ErrExtendedCardNotConfigured,
	"-32008": a2a.ErrExtensionSupportRequired,
	"-32009": a2a.ErrVersionNotSupported,
	"-31401": a2a.ErrUnauthenticated,
	"-31403": a2a.ErrUnauthorized,
}

// readError reads the "error" field of a JSON-RPC or REST reply, which is an object
// or a string. It returns nil if that is empty, as it may be beside a result.
func readError(failure any) error {
	fields := fieldsOf(failure)
	message, _ := failure.(string)
	if len(fields) == 0 && message == "" {
		return nil
	}
	kind, ok := errorsByCode[textOf(fields["code"])]
	if !ok {
		kind = a2a.ErrInternalError
	}
	// REST names the error in its details, as in "TASK_NOT_FOUND".
	details, _ := fields["details"].([]any)
	for _, detail := range details {
		for _, candidate := range errorsByCode {
			if fieldsOf(detail)["reason"] == a2a.ErrorReason(candidate) {
				kind = candidate
			}
		}
	}
	message += textOf(fields["message"])
	// Many agents send a standard message, and the real reason as "data".
	if reason, ok := fields["data"].(string); ok {
		message += ": " + reason
	}
	if message == "" {
		return kind
	}
	return a2a.NewError(kind, fmt.Sprintf("%.2000s", message))
}

// invalid marks err as the fault of the agent's reply.
func invalid(err error) error {
	return fmt.Errorf("%w: %w", a2a.ErrInvalidAgentResponse, err)
}

// causeOr returns the reason why ctx ended, if it has, and otherwise err.
func causeOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
