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
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Timeout is how long [Get] waits if its context has no deadline.
const Timeout = 10 * time.Second

// MaxDepth is how deeply the JSON of a peer may be nested. Some JSON libraries
// take seconds, or fail, on a small text with thousands of levels.
const MaxDepth = 100

// maxReason is how much of a refusal's body is kept, in bytes.
const maxReason = 1024

// A StatusError is a reply other than 200 OK.
type StatusError struct {
	URL        string
	StatusCode int
	Header     http.Header
	Body       string // the start of the body, which often gives the reason
}

func (e *StatusError) Error() string {
	answer := fmt.Sprintf("%d %s", e.StatusCode, http.StatusText(e.StatusCode))
	body := strings.Join(strings.Fields(e.Body), " ")
	reason := cmp.Or(e.Header.Get("WWW-Authenticate"), e.Header.Get("Location"), body)
	if reason != "" {
		answer += fmt.Sprintf(": %.400s", reason)
	}
	return fmt.Sprintf("%s answered %s", e.URL, answer)
}

// Get returns the JSON document at url, which may be up to limit bytes long.
func Get(ctx context.Context, client *http.Client, url string, limit int) ([]byte, error) {
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, Timeout)
		defer cancel()
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return Do(client, req, limit)
}

// Post sends a JSON body to url, and returns the reply as [Do] does.
func Post(ctx context.Context, client *http.Client, url string, body []byte, limit int) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	return Do(client, req, limit)
}

// Do sends req and returns the body of a 200 reply. The body may be up to limit
// bytes long, and up to [MaxDepth] levels deep.
func Do(client *http.Client, req *http.Request, limit int) ([]byte, error) {
	req.Header.Set("Accept", "application/json, application/*+json")
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	url := req.URL.Redacted()
	if resp.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(io.LimitReader(resp.Body, maxReason)) // The status is the error either way.
		return nil, &StatusError{URL: url, StatusCode: resp.StatusCode, Header: resp.Header, Body: string(reason)}
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("reading the reply from %s: %w", url, err)
	}
	if len(body) > limit {
		return nil, fmt.Errorf("the reply from %s is over the limit of %d bytes", url, limit)
	}
	if err := CheckDepth(body); err != nil {
		return nil, fmt.Errorf("reading the reply from %s: %w", url, err)
	}
	return body, nil
}

// CheckDepth refuses JSON that is nested deeper than [MaxDepth]. It does not
// report invalid JSON: the parser that runs next does that.
func CheckDepth(data []byte) error {
	brackets := bytes.Count(data, []byte("[")) + bytes.Count(data, []byte("{"))
	if brackets <= MaxDepth {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for decoder.StackDepth() <= MaxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			return nil
		}
	}
	return fmt.Errorf("the JSON is nested over the limit of %d levels", MaxDepth)
}

// NoRedirects returns a copy of client that treats a redirect as the reply.
func NoRedirects(client *http.Client) *http.Client {
	c := *client
	c.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &c
}
