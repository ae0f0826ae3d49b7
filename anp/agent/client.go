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
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// A Client finds and calls agents. It is safe for concurrent use.
type Client struct {
	// Trusted lists more origins that we may sign requests for. Without it, an
	// agent's calls must go to the origin of its description. Otherwise a
	// description could make us sign a call to somebody else's server.
	Trusted []string

	plain   *http.Client
	signing *http.Client // nil without an identity
}

// NewClient returns a client that signs as id. With a nil id it can only read
// what is public. It fetches through client, which is [fetch.Public] if nil.
func NewClient(id *did.Identity, client *http.Client) *Client {
	c := &Client{plain: cmp.Or(client, fetch.Public())}
	if id != nil {
		c.signing = auth.NewClient(id, c.plain)
	}
	return c
}

// Describe fetches the description at url. Its links come back absolute.
func (c *Client) Describe(ctx context.Context, url string) (*Description, error) {
	reader := &documentReader{client: c, home: url}
	data, err := reader.read(ctx, url)
	if err != nil {
		return nil, err
	}
	var d struct {
		Description
		Identifier string `json:"identifier"` // where the official server puts the DID

		OldInterfaces []Interface `json:"ad:interfaces"` // their name in early ANP, which used JSON-LD
	}
	if err := decodeDocument(url, data, &d); err != nil {
		return nil, err
	}
	if d.Name == "" {
		return nil, fmt.Errorf("%s is not an agent description: it has no name", url)
	}
	if len(d.Interfaces) == 0 && len(d.OldInterfaces) > 0 {
		d.Interfaces = d.OldInterfaces
	}
	if len(d.Interfaces) > MaxInterfaces {
		return nil, fmt.Errorf("%s lists more than the limit of %d interfaces", url, MaxInterfaces)
	}
	d.URL = url
	d.DID = cmp.Or(d.DID, d.Identifier)
	for i, in := range d.Interfaces {
		d.Interfaces[i].URL = resolveLink(url, in.URL)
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
	// Incomplete is not nil if some OpenRPC documents could not be read. It says
	// why. The methods of the other documents can still be called.
	Incomplete error `json:"-"`

	client *Client
}

// Open fetches the description at url and the OpenRPC documents that it lists.
func (c *Client) Open(ctx context.Context, url string) (*Remote, error) {
	description, err := c.Describe(ctx, url)
	if err != nil {
		return nil, err
	}
	remote := &Remote{Description: *description, Home: url, client: c}
	reader := &documentReader{client: c, home: url}
	for _, in := range description.Interfaces {
		if !strings.EqualFold(in.Protocol, "openrpc") {
			continue
		}
		methods, err := reader.methods(ctx, description, in)
		if err != nil && remote.Incomplete == nil {
			remote.Incomplete = err
		}
		remote.Methods = append(remote.Methods, methods...)
		if len(remote.Methods) > MaxMethods {
			return nil, fmt.Errorf("%s has more than the limit of %d methods", url, MaxMethods)
		}
	}
	if len(remote.Methods) == 0 && remote.Incomplete != nil {
		return nil, remote.Incomplete
	}
	return remote, nil
}

// methods returns the methods of one OpenRPC interface of a description.
func (r *documentReader) methods(ctx context.Context, description *Description, in Interface) ([]Method, error) {
	url := description.URL
	data := []byte(in.Content)
	if jsontext.Value(data).Kind() != '{' { // The document is linked, not embedded.
		if in.URL == "" {
			return nil, nil
		}
		url = in.URL
		var err error
		data, err = r.read(ctx, url)
		if err != nil {
			return nil, err
		}
	}
	var doc OpenRPC
	if err := decodeDocument(url, data, &doc); err != nil {
		return nil, err
	}

	// The nearest list of servers counts: the method's, the document's, or the
	// description's. If there is none, OpenRPC says to use "/".
	shared := firstServer(url, []Server{{URL: "/"}})
	if len(doc.Servers) > 0 {
		shared = firstServer(url, doc.Servers)
	} else if len(description.Servers) > 0 {
		shared = firstServer(description.URL, description.Servers)
	}
	for i := range doc.Methods {
		method := &doc.Methods[i]
		method.Components = doc.Components
		if len(method.Servers) > 0 {
			method.Servers = firstServer(url, method.Servers)
		} else {
			method.Servers = shared
		}
	}
	return doc.Methods, nil
}

// firstServer returns a list of only the first server, with its URL made absolute.
func firstServer(base string, servers []Server) []Server {
	return []Server{{Name: servers[0].Name, URL: resolveLink(base, servers[0].URL)}}
}

// Call runs a method with params, which go by name, and decodes what it
// returns into result, unless that is nil. The agent's own failure is an
// [*Error], and its refusal a [*fetch.StatusError].
func (r *Remote) Call(ctx context.Context, method string, params, result any) error {
	m, notFound := findMethod(r.Methods, method)
	if notFound != nil {
		return errors.Join(notFound, r.Incomplete)
	}
	url := m.Servers[0].URL
	if url == "" {
		return fmt.Errorf("the server of the method %q has no url", method)
	}
	signing, err := r.client.signingFor(r.Home, url)
	if err != nil {
		return err
	}

	call := Request{JSONRPC: "2.0", ID: []byte(strconv.Quote(rand.Text())), Method: method, Params: []byte(`{}`)}
	if params != nil {
		call.Params, err = json.Marshal(params)
		if err != nil {
			return err
		}
	}
	body, err := json.Marshal(call)
	if err != nil {
		return err
	}
	reply, err := fetch.Post(ctx, signing, url, body, MaxDocument)
	if err != nil {
		return err
	}
	value, err := ReadResponse(url, reply, call.ID)
	if err != nil || result == nil {
		return err
	}
	if err := json.Unmarshal(value, result); err != nil {
		return fmt.Errorf("%s did not send the JSON expected: %w", url, err)
	}
	return nil
}

// ReadResponse returns the result in data, which url sent in reply to the
// request with the given id. An error in the response comes back as an [*Error].
//
// Like the official client, it accepts a result without an id, a missing result
// as null, and an error of any shape.
func ReadResponse(url string, data, id []byte) (json.RawMessage, error) {
	var response struct {
		ID     json.RawMessage `json:"id"`
		Result json.RawMessage `json:"result"`
		Error  json.RawMessage `json:"error"`
	}
	if err := decode(url, data, &response); err != nil {
		return nil, err
	}
	if !isNull(response.Error) {
		var failure Error
		err := decode(url, response.Error, &failure)
		if err != nil || failure.Message == "" {
			return nil, &Error{Code: cmp.Or(failure.Code, CodeFailed), Message: string(response.Error)}
		}
		return nil, &failure
	}
	sameID := bytes.Equal(response.ID, id)
	switch {
	case response.Result != nil && (sameID || isNull(response.ID)):
		return response.Result, nil
	case sameID:
		return json.RawMessage("null"), nil
	}
	return nil, fmt.Errorf("%s did not answer with a result for this call's id: %.200s", url, data)
}

// isNull reports whether a member is null or missing.
func isNull(value json.RawMessage) bool { return value == nil || string(value) == "null" }
