// Package fetch gets documents from addresses that strangers choose.
//
// In ANP anyone can make an agent fetch a URL, by signing with a DID or by
// linking to it from a description. [Public] therefore reaches public HTTPS
// addresses and nothing else, and the other packages of this module use it
// unless they are given another client. [Local] adds one exception, which is
// ours and not ANP's: plain HTTP to localhost, for work on a laptop.
//
// The rules are in guard.go.
package fetch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

// Timeout bounds one call of [Get].
const Timeout = 10 * time.Second

// A StatusError is a reply other than 200 OK.
type StatusError struct {
	URL        string
	StatusCode int
	Header     http.Header
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("%s answered %d %s", e.URL, e.StatusCode, http.StatusText(e.StatusCode))
	if detail := cmp.Or(e.Header.Get("WWW-Authenticate"), e.Header.Get("Location")); detail != "" {
		text += ": " + detail
	}
	return text
}

// Get returns the JSON document at url, which may be up to limit bytes long.
func Get(ctx context.Context, client *http.Client, url string, limit int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return Do(client, req, limit)
}

// Do sends req and returns the body of a 200 reply of up to limit bytes.
func Do(client *http.Client, req *http.Request, limit int) ([]byte, error) {
	req.Header.Set("Accept", "application/json, application/*+json")
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, int64(limit)+1))
	switch url := req.URL.Redacted(); {
	case resp.StatusCode != http.StatusOK:
		return nil, &StatusError{URL: url, StatusCode: resp.StatusCode, Header: resp.Header}
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", url, err)
	case len(body) > limit:
		return nil, fmt.Errorf("%s is over the limit of %d bytes", url, limit)
	}
	return body, nil
}

// NoRedirects returns a copy of client that treats a redirect as the reply.
func NoRedirects(client *http.Client) *http.Client {
	c := *client
	c.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &c
}
