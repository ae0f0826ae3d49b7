package oauth

// This file makes up for go-sdk v1.9.1. No upstream issue is known for either
// point. workarounds_test.go fails once the SDK no longer needs them.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// authorize runs the SDK's login with the metadata that we have found already.
//
// Left to itself, the SDK ignores metadata whose resource is not exactly the
// server's URL, and goes on to guess at addresses. The Python and JavaScript
// clients also accept a parent of that URL, or a trailing slash.
func authorize(ctx context.Context, config *auth.AuthorizationCodeHandlerConfig, metadata *oauthex.ProtectedResourceMetadata, refusal refusal) error {
	document, err := json.Marshal(metadata)
	if err != nil {
		return err
	}
	client := *config.Client
	client.Transport = knownMetadata{document: document, next: client.Transport}
	config.Client = &client
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}

	req, err := http.NewRequestWithContext(ctx, http.MethodPost, metadata.Resource, nil)
	if err != nil {
		return err
	}
	challenge := fmt.Sprintf("Bearer resource_metadata=%q, scope=%q", knownMetadataURL, refusal.challenge.Scope)
	if refusal.challenge.Scope == "" {
		challenge = fmt.Sprintf("Bearer resource_metadata=%q", knownMetadataURL)
	}
	resp := &http.Response{
		StatusCode: http.StatusUnauthorized,
		Header:     http.Header{"Www-Authenticate": {challenge}},
		Body:       http.NoBody,
	}
	err = handler.Authorize(ctx, req, resp)
	if err == nil {
		return nil
	}
	// The SDK has no error value for this case, only the text.
	if strings.Contains(err.Error(), "no configured client registration methods") {
		return ErrNeedsClientID
	}
	return explainTokenError(err)
}

// knownMetadataURL is never fetched: knownMetadata answers for it.
const knownMetadataURL = "https://metadata.invalid/"

type knownMetadata struct {
	document []byte
	next     http.RoundTripper
}

func (t knownMetadata) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.String() != knownMetadataURL {
		return t.next.RoundTrip(req)
	}
	return &http.Response{
		StatusCode: http.StatusOK,
		Header:     http.Header{"Content-Type": {"application/json"}},
		Body:       io.NopCloser(bytes.NewReader(t.document)),
		Request:    req,
	}, nil
}
