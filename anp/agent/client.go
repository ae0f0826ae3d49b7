package agent

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// A Client finds and calls agents. It is safe for concurrent use.
type Client struct {
	// Trusted are origins that any description may send us to with a
	// signature. Otherwise an agent's calls must go to its own origin, or a
	// description could have us sign a call to somebody else's server.
	Trusted []string

	plain, signing *http.Client
}

// NewClient returns a client that signs as id. With a nil id it can only read
// what is public. It fetches through client, which is [fetch.Public] if nil.
func NewClient(id *did.Identity, client *http.Client) *Client {
	c := &Client{plain: cmp.Or(client, fetch.Public())}
	if id != nil {
		c.signing = auth.NewClient(id, client)
	}
	return c
}

// Describe fetches the description at url. Its links come back absolute.
func (c *Client) Describe(ctx context.Context, url string) (*Description, error) {
	var d struct {
		Description
		Identifier any `json:"identifier"` // where the official server puts the DID
	}
	if err := c.get(ctx, url, url, &d); err != nil {
		return nil, err
	}
	if d.Name == "" {
		return nil, fmt.Errorf("%s is not an agent description: it has no name", url)
	}
	if len(d.Interfaces) > MaxInterfaces {
		return nil, fmt.Errorf("%s lists more than the limit of %d interfaces", url, MaxInterfaces)
	}
	identifier, _ := d.Identifier.(string)
	d.URL, d.DID = url, cmp.Or(d.DID, identifier)
	for i, in := range d.Interfaces {
		d.Interfaces[i].URL = follow(url, in.URL)
	}
	return &d.Description, nil
}

// A Remote is someone else's agent.
type Remote struct {
	Description
	Methods []Method `json:"methods"` // each with the one server that runs it
	// Home is the URL for whose origin calls are signed: the description's. If
	// a stranger's link led there, set it to where you started.
	Home string `json:"-"`

	client *Client
}

// Open fetches the description at url and the OpenRPC documents that it lists.
func (c *Client) Open(ctx context.Context, url string) (*Remote, error) {
	d, err := c.Describe(ctx, url)
	if err != nil {
		return nil, err
	}
	r := &Remote{Description: *d, Home: url, client: c}
	for _, in := range d.Interfaces {
		if !strings.EqualFold(in.Protocol, "openrpc") {
			continue
		}
		var doc OpenRPC
		base := url
		if in.Content != nil {
			err = decode(url, in.Content, &doc)
		} else if base = in.URL; base != "" {
			err = c.get(ctx, url, base, &doc)
		}
		if err != nil {
			return nil, err
		}
		if len(r.Methods)+len(doc.Methods) > MaxMethods {
			return nil, fmt.Errorf("%s has more than the limit of %d methods", url, MaxMethods)
		}
		// As in OpenRPC, a method's own server comes first, and the default is "/".
		shared := firstServer(base, append(doc.Servers, Server{URL: "/"}))
		for _, m := range doc.Methods {
			if m.Servers = firstServer(base, m.Servers); m.Servers == nil {
				m.Servers = shared
			}
			r.Methods = append(r.Methods, m)
		}
	}
	return r, nil
}

// Call runs a method with params, which go by name, and decodes what it
// returns into result, unless that is nil. The agent's own failure is an
// [*Error], and its refusal a [*fetch.StatusError].
func (r *Remote) Call(ctx context.Context, method string, params, result any) error {
	m, unknown := find(r.Methods, method)
	if unknown != nil {
		return unknown
	}
	url := m.Servers[0].URL
	signing, err := r.client.signingFor(r.Home, url)
	if err != nil {
		return err
	}
	call := Request{JSONRPC: "2.0", ID: fmt.Appendf(nil, "%q", rand.Text()), Method: method, Params: []byte(`{}`)}
	if params != nil {
		if call.Params, err = json.Marshal(params); err != nil {
			return err
		}
	}
	body, _ := json.Marshal(call) // its parts are valid JSON
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if body, err = fetch.Do(signing, req, MaxDocument); err != nil {
		return err
	}

	var resp Response
	switch err := decode(url, body, &resp); {
	case err != nil:
		return err
	case resp.Error != nil:
		return resp.Error
	case resp.Result == nil || !bytes.Equal(resp.ID, call.ID):
		return errors.New(url + " did not answer with a result for this call's id")
	case result == nil:
		return nil
	}
	return decode(url, resp.Result, result)
}
