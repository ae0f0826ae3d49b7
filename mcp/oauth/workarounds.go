package oauth

// The login of go-sdk v1.9.1 always fetches the metadata itself, and ignores a
// document whose resource is not exactly the server's URL. The Python and
// JavaScript clients also accept a parent of that URL, or a trailing slash. So we
// fetch and check the metadata first, and this file hands it to the SDK.
//
// No upstream issue is known. workarounds_test.go fails once this is not needed.

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// A metadataCache is a transport that sends each GET only once. It is for one
// login, which makes one request at a time.
type metadataCache struct {
	next    http.RoundTripper
	replies map[string]cachedReply // by URL
}

type cachedReply struct {
	status int
	header http.Header
	body   []byte
}

// addMetadataCache puts a cache in front of client's transport.
func addMetadataCache(client *http.Client) *metadataCache {
	cache := &metadataCache{next: client.Transport, replies: map[string]cachedReply{}}
	client.Transport = cache
	return cache
}

func (c *metadataCache) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method != http.MethodGet {
		return c.next.RoundTrip(req)
	}
	reply, ok := c.replies[req.URL.String()]
	if !ok {
		resp, err := c.next.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if err != nil {
			return nil, err
		}
		reply = cachedReply{status: resp.StatusCode, header: resp.Header, body: body}
		c.replies[req.URL.String()] = reply
	}
	body := io.NopCloser(bytes.NewReader(reply.body))
	return &http.Response{StatusCode: reply.status, Header: reply.header, Body: body, Request: req}, nil
}

// authorize runs the SDK's login for the resource and the issuer that we have
// checked. It shows the SDK a 401 that points into the cache.
func (c *metadataCache) authorize(ctx context.Context, config *auth.AuthorizationCodeHandlerConfig, login *Login) error {
	const address = "https://metadata.invalid/" // It is never fetched.
	// If the SDK disliked any other field, it would silently pick another issuer.
	metadata := oauthex.ProtectedResourceMetadata{Resource: login.Resource, AuthorizationServers: []string{login.Issuer}}
	document, err := json.Marshal(metadata)
	if err != nil {
		return err
	}
	c.replies[address] = cachedReply{
		status: http.StatusOK,
		header: http.Header{"Content-Type": {"application/json"}},
		body:   document,
	}
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, metadata.Resource, nil)
	if err != nil {
		return err
	}
	return handler.Authorize(ctx, req, &http.Response{
		StatusCode: http.StatusUnauthorized,
		Header:     http.Header{"Www-Authenticate": {`Bearer resource_metadata="` + address + `"`}},
		Body:       http.NoBody,
	})
}
