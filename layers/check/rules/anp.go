package rules

// This file has the checks of an ANP agent.

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/secret"
)

// anpChecks has few MUSTs, because documents 07 and 08 of the spec have few.
var anpChecks = []check.Check[*anpAgent]{
	{ID: "anp.discovery", Severity: check.Should, Run: discoveryPage, Spec: "ANP-08 § Discovery Document Format"},
	{ID: "anp.description", Severity: check.Must, Run: agentDescription, Spec: "ANP-07 § Agent Description Document"},
	{ID: "anp.did", Severity: check.Must, Run: didResolves, Spec: "ANP-03 § 2.5.2"},
	{ID: "anp.did-proof", Severity: check.Must, Run: didProof, Spec: "ANP-03 § 2.5.2, 2.5.5"},
	{ID: "anp.did-key", Severity: check.Must, Run: didKey, Spec: "ANP-03 § 2.5 DID Document Description"},
	{ID: "anp.interface", Severity: check.Should, Run: readableInterface, Spec: "ANP-07 § OpenRPC Interface Description Document"},
	{ID: "anp.forgery", Severity: check.Should, Run: refusesForgery, Spec: "ANP-02 § 3.2.1, 3.2.4.1"},
}

// An anpStart is where the user began. One of its fields is set.
type anpStart struct {
	pageURL        string // of a discovery page
	descriptionURL string
	did            string
}

// An anpAgent holds the documents of an ANP agent. They are all fetched before
// any check runs, by following the links that a caller would follow.
type anpAgent struct {
	probe.Probe
	anpStart // with the links that were found added

	page        probe.Reply
	pageErr     error // from our own ANP client, reading the page
	description probe.Reply
	didReply    probe.Reply
	didErr      error // why the DID's document was not even asked for
	document    *did.Document
	steps       did.Checks // how far the document was verified
	methods     []agent.Method
	methodsErr  error
}

// anpStartAt reports whether a document is one of ANP's, and which.
func anpStartAt(address string, r probe.Reply) (start anpStart, ok bool) {
	u, _ := url.Parse(address) // It has just been fetched, so it parses.
	path, isDID := strings.CutSuffix(u.Path, "/did.json")
	switch {
	case !r.Get("@this").IsObject():
		return anpStart{}, false
	case isDID:
		d := did.DID{Method: "wba", Host: strings.Replace(u.Host, "127.0.0.1", "localhost", 1)}
		if strings.HasPrefix(r.Get("id").Str, "did:web:") {
			d.Method = "web"
		}
		if path != "/.well-known" {
			d.Path = strings.Split(path, "/")[1:]
		}
		return anpStart{did: d.String()}, true
	case u.Path == agent.DiscoveryPath || r.Get(`\@type`).Str == "CollectionPage":
		return anpStart{pageURL: address}, true
	case strings.HasSuffix(u.Path, "/ad.json") || r.Get("protocolType").Str == "ANP" || r.Get(`\@type`).Str == "ad:AgentDescription":
		return anpStart{descriptionURL: address}, true
	}
	return anpStart{}, false
}

func inspectANP(ctx context.Context, address string, start anpStart, opts *Options) Report {
	a := &anpAgent{Probe: opts.Probe, anpStart: start}
	if start.did != "" { // A DID links to its description, and a description to its DID.
		a.fetchDIDDocument(ctx)
		a.fetchDescription(ctx)
	} else {
		a.fetchPage(ctx)
		a.fetchDescription(ctx)
		a.fetchDIDDocument(ctx)
	}
	a.fetchMethods(ctx)
	return Report{Protocol: wire.ANP, URL: address, Results: run(ctx, a, anpChecks, opts, &resultSet{})}
}

// fetchPage goes on with the first agent that the page lists.
func (a *anpAgent) fetchPage(ctx context.Context) {
	if a.pageURL == "" {
		return
	}
	a.page = a.Get(ctx, a.pageURL)
	ctx, cancel := a.WithTimeout(ctx)
	defer cancel()
	for item, err := range agent.NewClient(nil, a.Client).Discover(ctx, a.pageURL) {
		a.descriptionURL = item.URL
		a.pageErr = clientProblem(a.pageURL, err)
		break
	}
}

func (a *anpAgent) fetchDescription(ctx context.Context) {
	if a.descriptionURL == "" {
		return
	}
	a.description = a.Get(ctx, a.descriptionURL)
	for _, field := range []string{"did", "identifier"} {
		id := a.description.Get(field).Str
		if a.did == "" && strings.HasPrefix(id, "did:") {
			a.did = id
		}
	}
}

func (a *anpAgent) fetchDIDDocument(ctx context.Context) {
	if a.did == "" {
		return
	}
	isKnownMethod := strings.HasPrefix(strings.ToLower(a.did), "did:wba:") || strings.HasPrefix(a.did, "did:web:")
	if !isKnownMethod || strings.Contains(a.did, ":k1_") {
		a.didErr = check.CouldNotCheck(check.OtherDID, "", a.did)
		return
	}
	address, err := documentURL(a.did)
	if err != nil {
		a.didErr = probe.Reply{Body: err.Error()}.Expect(false, "did:wba:HOST[%3APORT][:PATH…]")
		return
	}
	a.didReply = a.Get(ctx, address)
	if a.didReply.HasStatus(http.StatusOK) != nil {
		return
	}
	a.document, a.steps = did.Inspect(a.did, []byte(a.didReply.Body))
	if a.document != nil && a.descriptionURL == "" {
		a.descriptionURL = a.document.Endpoint("AgentDescription")
	}
}

func (a *anpAgent) fetchMethods(ctx context.Context) {
	if a.description.Status != http.StatusOK {
		return
	}
	ctx, cancel := a.WithTimeout(ctx)
	defer cancel()
	remote, err := agent.NewClient(nil, a.Client).Open(ctx, a.descriptionURL)
	if err != nil {
		a.methodsErr = clientProblem(a.descriptionURL, err)
		return
	}
	a.methods = remote.Methods
	a.methodsErr = clientProblem(a.descriptionURL, remote.Incomplete)
}

func documentURL(id string) (string, error) {
	d, err := did.Parse(id)
	if err != nil {
		return "", err
	}
	return fetch.Origin(d.Host) + d.DocumentPath(), nil
}

// clientProblem gives evidence for an error that our own ANP client met at address.
func clientProblem(address string, err error) error {
	if err == nil || check.CauseOf(err) == check.Elsewhere {
		return err
	}
	sent := "GET " + secret.URL(address)
	got := secret.Error(err).Error()
	_, untrusted := errors.AsType[*agent.UntrustedError](err)
	if untrusted || errors.Is(err, agent.ErrNoIdentity) {
		return check.CouldNotCheck(check.Refused, sent, got)
	}
	return &check.Problem{Evidence: check.Evidence{Sent: sent, Got: got}}
}

func discoveryPage(_ context.Context, a *anpAgent) error {
	if a.pageURL == "" {
		return check.ErrNotApplicable
	}
	errs := []error{a.page.Equal(`\@type`, "CollectionPage"), a.page.Has("items.0: object")}
	for _, item := range a.page.Items("items") {
		errs = append(errs, item.Has(`\@id: string`, "name: string"))
	}
	return check.First(append(errs, a.pageErr)...)
}

func agentDescription(_ context.Context, a *anpAgent) error {
	if a.descriptionURL == "" {
		return check.ErrNotApplicable
	}
	r := a.description
	if err := r.HasStatus(http.StatusOK); err != nil {
		return check.AsWarning(check.WithCause(check.DeadLink, err))
	}
	isOld := strings.HasSuffix(r.Get(`\@type`).Str, "AgentDescription") && !r.Get("protocolType").Exists()
	if isOld { // It was right when it was written, and it names no version.
		return check.AsWarning(check.WithCause(OldDescription, r.Equal("protocolType", "ANP")))
	}
	return check.First(
		r.Equal("protocolType", "ANP"),
		r.Has("protocolVersion: string", "name: string"),
		// The official SDK writes these three in a way of its own, so callers have to cope.
		check.AsWarning(r.Equal("type", "AgentDescription")),
		check.AsWarning(r.Has("securityDefinitions: object", "security: string")),
	)
}

func didResolves(_ context.Context, a *anpAgent) error {
	if a.did == "" {
		return check.ErrNotApplicable
	}
	if a.didErr != nil {
		return a.didErr
	}
	if err := a.didReply.HasStatus(http.StatusOK); err != nil {
		return check.WithCause(check.DeadLink, err)
	}
	last := a.steps[len(a.steps)-1]
	if last.Err == nil {
		return nil
	}
	switch last.Name {
	case "active":
		return check.CouldNotCheck(check.OtherDID, a.didReply.Sent, last.Err.Error())
	case "json", "id":
		return probe.Reply{Sent: a.didReply.Sent, Body: last.Err.Error()}.Expect(false, "id = "+probe.Encode(a.did))
	}
	return nil // anp.did-proof reports the later steps.
}

func didProof(_ context.Context, a *anpAgent) error {
	isBoundToKey := slices.ContainsFunc(a.steps, func(step did.Check) bool { return step.Name == "proof-key" })
	if !isBoundToKey {
		return check.ErrNotApplicable
	}
	thumbprint := a.did[strings.LastIndexByte(a.did, ':')+1:]
	outcome := probe.Reply{Sent: a.didReply.Sent, Body: fmt.Sprint(a.steps.Err())}
	return outcome.Expect(a.steps.Err() == nil, "proof: eddsa-jcs-2022, "+thumbprint)
}

func didKey(_ context.Context, a *anpAgent) error {
	if a.steps == nil || a.steps.Err() != nil {
		return check.ErrNotApplicable
	}
	if a.steps[len(a.steps)-1].Name != "proof" {
		hasKey := len(a.document.Authentication) > 0
		if !hasKey && strings.HasPrefix(a.did, "did:web:") { // That method does not ask for one.
			return check.ErrNotApplicable
		}
		return a.didReply.Expect(hasKey, "authentication = […]")
	}
	keyID := a.document.Proof.VerificationMethod
	_, err := a.document.AuthenticationKey(keyID)
	return a.didReply.Expect(err == nil, "authentication = ["+probe.Encode(keyID)+", …]")
}

func readableInterface(_ context.Context, a *anpAgent) error {
	if a.methodsErr == nil && len(a.methods) == 0 {
		return check.ErrNotApplicable
	}
	return a.methodsErr
}

// refusesForgery calls a method that does not exist, with a signature of the
// right form that no key made. It names the agent's own DID, so that the agent
// is not sent to fetch anyone else's.
func refusesForgery(ctx context.Context, a *anpAgent) error {
	if len(a.methods) == 0 || a.steps == nil {
		return check.ErrNotApplicable
	}
	const input = `sig1=("@method" "@target-uri" "content-digest");created=%d;expires=%d;nonce=%q;keyid="%s#key-1"`
	body := probe.JSONRPCRequest("1", noSuchMethod, nil)
	now := time.Now().Unix()
	header := map[string]string{
		"Content-Digest":  auth.Digest([]byte(body)),
		"Signature-Input": fmt.Sprintf(input, now, now+60, rand.Text(), a.did),
		"Signature":       "sig1=:" + strings.Repeat("B", 85) + "A==:",
	}
	r := a.Do(ctx, probe.Request{URL: a.methods[0].Servers[0].URL, Header: header, Body: body})
	if r.Status != http.StatusUnauthorized {
		return r.HasStatus(http.StatusUnauthorized)
	}
	challenge := probe.Reply{Sent: r.Sent, Body: "WWW-Authenticate: " + r.Header.Get("WWW-Authenticate")}
	return challenge.Expect(auth.Challenge(r.Header)["error"] != "", `WWW-Authenticate: DIDWba error="invalid_signature"`)
}
