package unitagent

import (
	"context"
	"errors"
	"net"

	"github.com/a2aproject/a2a-go/v2/log"

	"example.com/protocols/mcp/limit"
)

// withoutAddress returns what our caller may know of a failed call to the helper.
// An error that names the helper's address goes to the log. A nil err stays nil.
func withoutAddress(ctx context.Context, err error) error {
	if timeout, ok := errors.AsType[limit.TimeoutError](err); ok {
		return timeout
	}
	if _, ok := errors.AsType[net.Error](err); ok {
		log.Error(ctx, "calling the helper", err)
		return errors.New("the helper is not answering")
	}
	return err
}
