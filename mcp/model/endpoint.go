package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

const (
	maxReply     = 4 << 20 // bytes
	maxRetries   = 3
	maxRetryWait = time.Minute
)

// send posts a request. Nothing tells us whether a model takes images. So if a request
// that has some is refused, it goes again without them: each result's text names them.
func (c *Chat) send(ctx context.Context, request host.Request, tools *offeredTools) ([]byte, error) {
	hasImages := slices.ContainsFunc(request.Messages, func(message host.Message) bool { return len(imagesIn(message)) > 0 })
	if hasImages {
		isWorthRetrying := func(refusal *decode.HTTPError) bool { return isBusy(refusal) && !mayRefuseImages(refusal) }
		body, err := c.postWithRetries(ctx, c.requestFields(request, tools, true), isWorthRetrying)
		refusal, ok := errors.AsType[*decode.HTTPError](err)
		if !ok || !mayRefuseImages(refusal) {
			return body, err
		}
		if c.OnImagesRefused != nil {
			c.OnImagesRefused(refusal)
		}
	}
	return c.postWithRetries(ctx, c.requestFields(request, tools, false), isBusy)
}

// mayRefuseImages reports whether the status is one with which endpoints refuse an image.
func mayRefuseImages(refusal *decode.HTTPError) bool {
	switch refusal.StatusCode {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError:
		return true
	}
	return false
}

// postWithRetries asks a busy endpoint again. It waits for as long as the
// endpoint says, or else for 1, 2 and 4 seconds.
func (c *Chat) postWithRetries(ctx context.Context, fields object, isWorthRetrying func(*decode.HTTPError) bool) ([]byte, error) {
	for retries := 0; ; retries++ {
		body, err := c.post(ctx, fields)
		refusal, ok := errors.AsType[*decode.HTTPError](err)
		if !ok || !isWorthRetrying(refusal) || retries == maxRetries {
			return body, err
		}
		wait := time.Second << retries
		seconds, parseErr := strconv.ParseUint(refusal.Header.Get("Retry-After"), 10, 32)
		if parseErr == nil {
			wait = time.Duration(seconds) * time.Second
		}
		if wait > maxRetryWait {
			return nil, err
		}
		if c.OnRetry != nil {
			c.OnRetry(refusal, wait)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func isBusy(refusal *decode.HTTPError) bool {
	if refusal.StatusCode == http.StatusTooManyRequests {
		return !IsOutOfCredit(refusal)
	}
	return refusal.StatusCode >= http.StatusInternalServerError
}

// IsOutOfCredit reports whether an endpoint has refused because the account must be paid.
// OpenAI and Zhipu say that with 429, which otherwise means "too fast".
func IsOutOfCredit(refusal *decode.HTTPError) bool {
	var body struct{ Error struct{ Code, Type any } }
	_ = json.Unmarshal(refusal.Body, &body) // Any other body says something else.
	noCredit := []string{"insufficient_quota", "1113"}
	isNamed := slices.Contains(noCredit, fmt.Sprint(body.Error.Code)) || slices.Contains(noCredit, fmt.Sprint(body.Error.Type))
	return isNamed || refusal.StatusCode == http.StatusPaymentRequired
}

func (c *Chat) post(ctx context.Context, fields object) ([]byte, error) {
	req, err := c.newRequest(ctx, fields)
	if err != nil {
		return nil, err
	}
	timeout := c.Timeout
	if timeout == 0 {
		timeout = DefaultModelTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, limit.TimeoutError{Limit: timeout})
	defer cancel()
	var client http.Client
	if c.HTTPClient != nil {
		client = *c.HTTPClient
	}
	client.Transport = limit.Transport{Next: client.Transport, MaxBytes: maxReply}

	resp, err := client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	c.secrets.AddResponse(resp)
	if resp.StatusCode != http.StatusOK {
		return nil, decode.Refusal(resp, &c.secrets)
	}
	if decode.IsEventStream(resp.Header) {
		return nil, errors.New("it answered with an event stream, which was not asked for")
	}
	return io.ReadAll(resp.Body)
}

func (c *Chat) newRequest(ctx context.Context, fields object) (*http.Request, error) {
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	endpoint, err := httpserve.ParseURL(c.BaseURL)
	if err != nil {
		return nil, err
	}
	const path = "/chat/completions"
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), path) + path
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	return req, nil
}

// WithKey returns a transport that sends an API key. Whatever wraps it, such as
// a log of the traffic, never sees the key.
func WithKey(key string, next http.RoundTripper) http.RoundTripper {
	if key == "" {
		return next
	}
	return httpserve.TransportFunc(func(req *http.Request) (*http.Response, error) {
		isRedirect := req.Response != nil
		if !isRedirect { // The key must not go wherever a redirect leads.
			req = req.Clone(req.Context())
			req.Header.Set("Authorization", "Bearer "+key)
		}
		return next.RoundTrip(req)
	})
}
