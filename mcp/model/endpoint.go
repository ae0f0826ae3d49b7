package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
)

const (
	maxReply     = 4 << 20 // bytes
	maxRetries   = 3
	maxRetryWait = time.Minute
)

// postWithRetries asks a busy endpoint again. It waits for as long as the
// endpoint says, or else for 1, 2 and 4 seconds.
func (c *Chat) postWithRetries(ctx context.Context) ([]byte, error) {
	for retries := 0; ; retries++ {
		body, err := c.post(ctx)
		refusal, ok := errors.AsType[*decode.HTTPError](err)
		if !ok || !isBusy(refusal.StatusCode) || retries == maxRetries {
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

func isBusy(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func (c *Chat) post(ctx context.Context) ([]byte, error) {
	req, err := c.newRequest(ctx)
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

func (c *Chat) newRequest(ctx context.Context) (*http.Request, error) {
	fields := map[string]any{"model": c.Model, "messages": c.messages}
	if len(c.tools.Tools) > 0 {
		fields["tools"] = c.tools.Tools
	}
	for name, value := range c.Fields {
		if fields[name] == nil {
			fields[name] = value
		}
	}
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
