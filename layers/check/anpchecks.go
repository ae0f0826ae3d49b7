package check

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// An anpRun is one inspection of an ANP agent. It follows the links that a
// caller would, from wherever the user began; each check finds the next link.
type anpRun struct {
	Probe
	pageURL string // of the discovery page, if the user began there
	adURL   string // of the agent's description
	did     string
	server  string // where its methods are called

	document Reply      // of the DID
	steps    did.Checks // how far that was verified
}

// anpChecks has few MUSTs, because documents 07 and 08 of the spec have few.
// A DID leads to its description, and a description to its DID.
func anpChecks(fromDID bool) []Check[*anpRun] {
	identity := []Check[*anpRun]{
		{"anp.did", "ANP-03 § 2.5.2", must, (*anpRun).resolves},
		{"anp.did-proof", "ANP-03 § 2.5.2, 2.5.5", must, (*anpRun).proof},
		{"anp.did-key", "ANP-03 § 2.5 DID Document Description", must, (*anpRun).key},
	}
	description := []Check[*anpRun]{
		{"anp.discovery", "ANP-08 § Discovery Document Format", should, (*anpRun).discovery},
		{"anp.description", "ANP-07 § Agent Description Document", must, (*anpRun).description},
	}
	if fromDID {
		description, identity = identity, description
	}
	return append(append(description, identity...),
		Check[*anpRun]{"anp.interface", "ANP-07 § OpenRPC Interface Description Document", should, (*anpRun).methods},
		Check[*anpRun]{"anp.forgery", "ANP-02 § 3.2.1, 3.2.4.1", should, (*anpRun).forgery})
}

// anpEntry returns a run that begins at a document, or nil if it is none of ANP's.
func anpEntry(address string, r Reply) *anpRun {
	u, _ := url.Parse(address) // it has just been fetched
	switch path, isDID := strings.CutSuffix(u.Path, "/did.json"); {
	case !r.Get("@this").IsObject():
		return nil
	case isDID:
		d := did.DID{Method: "wba", Host: strings.Replace(u.Host, "127.0.0.1", "localhost", 1)}
		if strings.HasPrefix(r.Get("id").Str, "did:web:") {
			d.Method = "web"
		}
		if path != "/.well-known" {
			d.Path = strings.Split(path, "/")[1:]
		}
		return &anpRun{did: d.String()}
	case u.Path == agent.DiscoveryPath || r.Get(`\@type`).Str == "CollectionPage":
		return &anpRun{pageURL: address}
	case strings.HasSuffix(u.Path, "/ad.json") || r.Get("protocolType").Str == "ANP":
		return &anpRun{adURL: address}
	}
	return nil
}

func documentURL(id string) (string, error) {
	d, err := did.Parse(id)
	return fetch.Origin(d.Host) + d.DocumentPath(), err
}

// unreadable is for an error that our own ANP client met at address.
func unreadable(address string, err error) error {
	_, untrusted := errors.AsType[*agent.UntrustedError](err)
	if err == nil || causeOf(err) == Elsewhere {
		return err
	} else if untrusted || errors.Is(err, agent.ErrNoIdentity) {
		return unchecked(Refused, "GET "+shown(address), err.Error())
	}
	return &Problem{Evidence: Evidence{Sent: "GET " + shown(address), Got: err.Error()}}
}

// discovery goes on with the first agent that is listed.
func (a *anpRun) discovery(ctx context.Context) error {
	if a.pageURL == "" {
		return ErrNotApplicable
	}
	page := a.Get(ctx, a.pageURL)
	shape := cmp.Or(page.Equal(`\@type`, "CollectionPage"), page.Has("items.0: object"),
		each(page.Items("items"), func(item Reply) error { return item.Has(`\@id: string`, "name: string") }))
	ctx, cancel := a.wait(ctx)
	defer cancel()
	for item, err := range agent.NewClient(nil, a.Client).Discover(ctx, a.pageURL) {
		a.adURL = item.URL
		return cmp.Or(shape, unreadable(a.pageURL, err))
	}
	return shape
}

func (a *anpRun) description(ctx context.Context) error {
	if a.adURL == "" {
		return ErrNotApplicable
	}
	r := a.Get(ctx, a.adURL)
	if id := cmp.Or(r.Get("did").Str, r.Get("identifier").Str); a.did == "" && strings.HasPrefix(id, "did:") {
		a.did = id
	}
	if err := r.HasStatus(http.StatusOK); err != nil {
		a.adURL = ""
		return soften(WithCause(DeadLink, err))
	}
	// The official SDK writes the last three in a way of its own, so callers have to cope.
	return cmp.Or(r.Equal("protocolType", "ANP"), r.Has("protocolVersion: string", "name: string"),
		soften(cmp.Or(r.Equal("type", "AgentDescription"), r.Has("securityDefinitions: object", "security: string"))))
}

func (a *anpRun) resolves(ctx context.Context) error {
	if a.did == "" {
		return ErrNotApplicable
	}
	address, err := documentURL(a.did)
	if strings.Contains(a.did, ":k1_") || !strings.HasPrefix(strings.ToLower(a.did), "did:wba:") && !strings.HasPrefix(a.did, "did:web:") {
		return unchecked(OtherDID, "", a.did)
	} else if err != nil {
		return Reply{Body: err.Error()}.Expect(false, "did:wba:HOST[%3APORT][:PATH…]")
	}
	a.document = a.Get(ctx, address)
	if err := a.document.HasStatus(http.StatusOK); err != nil {
		return WithCause(DeadLink, err)
	}
	var doc *did.Document
	if doc, a.steps = did.Inspect(a.did, []byte(a.document.Body)); doc != nil && a.adURL == "" {
		a.adURL = doc.Endpoint("AgentDescription")
	}
	switch last := a.steps[len(a.steps)-1]; {
	case last.Err == nil:
	case last.Name == "active":
		return unchecked(OtherDID, a.document.Sent, last.Err.Error())
	case last.Name == "json" || last.Name == "id":
		return Reply{Sent: a.document.Sent, Body: last.Err.Error()}.Expect(false, "id = "+encode(a.did))
	}
	return nil
}

func (a *anpRun) proof(context.Context) error {
	for _, step := range a.steps {
		if step.Name == "proof-key" { // only a DID that is bound to a key gets this far
			return Reply{Sent: a.document.Sent, Body: fmt.Sprint(a.steps.Err())}.Expect(a.steps.Err() == nil,
				"proof: eddsa-jcs-2022, "+a.did[strings.LastIndexByte(a.did, ':')+1:])
		}
	}
	return ErrNotApplicable
}

func (a *anpRun) key(context.Context) error {
	if a.steps == nil || a.steps.Err() != nil {
		return ErrNotApplicable
	}
	doc, _ := did.Inspect(a.did, []byte(a.document.Body))
	if a.steps[len(a.steps)-1].Name != "proof" {
		return a.document.Expect(len(doc.Authentication) > 0 || strings.HasPrefix(a.did, "did:web:"), "authentication = […]")
	}
	_, err := doc.AuthenticationKey(doc.Proof.VerificationMethod)
	return a.document.Expect(err == nil, "authentication = ["+encode(doc.Proof.VerificationMethod)+", …]")
}

func (a *anpRun) methods(ctx context.Context) error {
	if a.adURL == "" {
		return ErrNotApplicable
	}
	ctx, cancel := a.wait(ctx)
	defer cancel()
	remote, err := agent.NewClient(nil, a.Client).Open(ctx, a.adURL)
	if err != nil {
		return unreadable(a.adURL, err)
	} else if len(remote.Methods) == 0 {
		return ErrNotApplicable
	}
	a.server = remote.Methods[0].Servers[0].URL
	return nil
}

// forgery calls a method that does not exist, with a signature of the right
// form that no key made. It names the agent's own DID, so that the agent is
// not sent to fetch anyone else's.
func (a *anpRun) forgery(ctx context.Context) error {
	if a.server == "" || a.steps == nil {
		return ErrNotApplicable
	}
	body, now := request("1", noSuchMethod, nil), time.Now().Unix()
	r := a.Do(ctx, Request{URL: a.server, Body: body, Header: map[string]string{
		"Content-Digest": auth.Digest([]byte(body)),
		"Signature-Input": fmt.Sprintf(`sig1=("@method" "@target-uri" "content-digest");created=%d;expires=%d;nonce=%q;keyid="%s#key-1"`,
			now, now+60, rand.Text(), a.did),
		"Signature": "sig1=:" + strings.Repeat("B", 85) + "A==:",
	}})
	if r.Status != http.StatusUnauthorized {
		return r.HasStatus(http.StatusUnauthorized)
	}
	challenge := Reply{Sent: r.Sent, Body: "WWW-Authenticate: " + r.Header.Get("WWW-Authenticate")}
	return challenge.Expect(auth.Challenge(r.Header)["error"] != "", `WWW-Authenticate: DIDWba error="invalid_signature"`)
}
