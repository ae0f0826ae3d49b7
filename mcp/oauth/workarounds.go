package oauth

// The login of go-sdk v1.9.1 always fetches the metadata itself, and ignores a
// document whose resource is not exactly the server's URL. The Python and
// JavaScript clients also accept a parent of that URL, or a trailing slash. So we
// fetch and check the metadata first, and this file hands it to the SDK. The SDK also
// stops at the first address that has a web page, where it should try the next.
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

	"example.com/protocols/mcp/decode"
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
		reply, err = readMetadata(resp)
		if err != nil {
			return nil, err
		}
		c.replies[req.URL.String()] = reply
	}
	body := io.NopCloser(bytes.NewReader(reply.body))
	return &http.Response{StatusCode: reply.status, Header: reply.header, Body: body, Request: req}, nil
}

// readMetadata reads the reply to a request for metadata. Many sites answer every path
// with their home page, or with an error that has status 200. That counts as "not found".
func readMetadata(resp *http.Response) (cachedReply, error) {
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return cachedReply{status: resp.StatusCode, header: resp.Header}, nil
	}
	body, err := io.ReadAll(resp.Body)
	body = bytes.TrimSpace(decode.TrimBOM(body))
	isPage := bytes.HasPrefix(body, []byte("<")) // It may well be over our size limit.
	if err != nil && !isPage {
		return cachedReply{}, err
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(body, &fields) // What is not a JSON object has no fields.
	if fields["issuer"] == nil && fields["resource"] == nil && fields["authorization_servers"] == nil {
		return cachedReply{status: http.StatusNotFound}, nil
	}
	return jsonReply(body), nil
}

func jsonReply(body []byte) cachedReply {
	return cachedReply{status: http.StatusOK, header: http.Header{"Content-Type": {"application/json"}}, body: body}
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
	c.replies[address] = jsonReply(document)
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
