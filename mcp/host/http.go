package host

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
)

// openHTTP tries both HTTP transports, since a URL does not say which one
// its server speaks.
func openHTTP(ctx context.Context, opts Options, rawURL string) (*Session, error) {
	endpoint, err := httpserve.ParseURL(rawURL)
	if err != nil {
		return nil, err
	}
	order := []dialFunc{dialStreamable(endpoint), dialSSE(endpoint)}
	if strings.HasSuffix(endpoint.Path, "/sse") {
		slices.Reverse(order)
	}

	session, err := open(ctx, opts, order[0])
	if err != nil && mayBeWrongTransport(err) {
		var secondErr error
		session, secondErr = open(ctx, opts, order[1])
		if secondErr == nil || isAuthRefusal(secondErr) || isDeadEndpoint(secondErr) {
			err = secondErr
		}
	}
	if err != nil {
		return nil, fmt.Errorf("connecting to the server: %w", err)
	}
	return session, nil
}

func dialStreamable(endpoint *url.URL) dialFunc {
	return func(ctx context.Context, conn *connection) (mcp.Connection, error) {
		sdk := &mcp.StreamableClientTransport{
			Endpoint:             endpoint.String(),
			HTTPClient:           newHTTPClient(&roundTripper{endpoint: endpoint, conn: conn}),
			MaxEventSize:         -1,                     // Our client limits the size.
			DisableStandaloneSSE: !conn.opts.Elicitation, // We need the GET stream only for questions.
		}
		return sdk.Connect(ctx)
	}
}

func dialSSE(endpoint *url.URL) dialFunc {
	return func(ctx context.Context, conn *connection) (mcp.Connection, error) {
		sdk := &mcp.SSEClientTransport{
			Endpoint:     endpoint.String(),
			HTTPClient:   newHTTPClient(&roundTripper{endpoint: endpoint, conn: conn, isSSE: true}),
			MaxEventSize: -1,
		}
		return sdk.Connect(ctx)
	}
}

// mayBeWrongTransport reports whether the other HTTP transport is worth a try.
func mayBeWrongTransport(err error) bool {
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return refusal.StatusCode < http.StatusTooManyRequests && !isAuthRefusal(err) && !isDeadEndpoint(err)
	}
	_, unreachable := errors.AsType[*url.Error](err)
	return !unreachable && !isUnreadable(err) && !errors.Is(err, context.DeadlineExceeded)
}

func isDeadEndpoint(err error) bool {
	_, ok := errors.AsType[*EndpointError](err)
	return ok
}

func isAuthRefusal(err error) bool {
	return hasStatus(err, http.StatusUnauthorized) || hasStatus(err, http.StatusForbidden)
}
