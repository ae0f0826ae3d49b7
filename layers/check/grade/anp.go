package grade

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// The exercises of 11.3.

const (
	resolveSpec = "ANP-03 § 2.5.2"
	baseSpec    = "RFC 9421 § 2.5"
	nonceSpec   = "ANP-02 § 3.2.1"
)

// newIdentity makes a DID, and publishes its document on localhost.
func (a *attempt) newIdentity(name string) (*did.Identity, error) {
	mux := http.NewServeMux()
	host := strings.Replace(a.serve(mux), "http://127.0.0.1", "localhost", 1)
	id, err := did.New(host, name)
	if err != nil {
		return nil, err
	}
	mux.Handle(id.DocumentPath(), id.Handler())
	return id, nil
}

var didExercise = Exercise{
	Section: "11.3", ID: "did", Core: true,
	rules: []rule{
		{id: "did.domain", spec: resolveSpec, run: didDomain},
		{id: "did.path", spec: resolveSpec, run: didPath},
		{id: "did.port", spec: resolveSpec, run: didPort},
	},
}

func randomDomain() string { return randomWord() + ".example" }

func wba(host string, path ...string) did.DID { return did.DID{Method: "wba", Host: host, Path: path} }

func didDomain(ctx context.Context, a *attempt) error {
	// The second host starts with letters of "did:wba:", which lstrip would remove.
	return a.expectURLs(ctx, wba(randomDomain()), wba("bad."+randomDomain()))
}

func didPath(ctx context.Context, a *attempt) error {
	return a.expectURLs(ctx,
		wba(randomDomain(), randomWord()),
		wba(randomDomain(), "user", randomWord(), "e1_Ab-"+randomWord()),
		wba(randomDomain(), "2027", randomWord()), // This number is a path segment, not a port.
	)
}

func didPort(ctx context.Context, a *attempt) error {
	host := fmt.Sprint(randomDomain(), ":", 1024+rand.N(9000))
	return a.expectURLs(ctx, wba(host), wba(host, "user", randomWord()))
}

func (a *attempt) expectURLs(ctx context.Context, ids ...did.DID) error {
	var inputs []string
	for _, id := range ids {
		inputs = append(inputs, id.String())
	}
	replies, err := a.runLines(ctx, inputs)
	if err != nil {
		return err
	}
	for i, r := range replies {
		if err := expectLines(r, ids[i].URL()); err != nil {
			return err
		}
	}
	return nil
}

var signExercise = Exercise{
	Section: "11.3", ID: "sign",
	rules: []rule{
		{id: "sign.post", spec: baseSpec, run: expectBase(http.MethodPost, "@method", "@target-uri", "@authority", "content-digest")},
		{id: "sign.get", spec: baseSpec, run: expectBase(http.MethodGet, "@target-uri", "@method")},
	},
}

// expectBase really signs a request, and expects the signature base that a verifier would build.
func expectBase(method string, components ...string) step {
	return func(ctx context.Context, a *attempt) error {
		id, err := did.New(randomDomain())
		if err != nil {
			return err
		}
		message := auth.Message{Method: method, TargetURI: "https://" + randomDomain() + ":8443/rpc?q=a%20B"}
		if method == http.MethodPost {
			message.Body = []byte(randomWord())
		}
		message.Proof = auth.Signer{Identity: id, Nonce: randomWord}.Sign(message, components...)
		signature, err := auth.Parse(message)
		if err != nil {
			return err
		}
		input := probe.Encode(probe.Object{
			"method":     method,
			"url":        message.TargetURI,
			"body":       string(message.Body),
			"components": components,
			"params":     strings.TrimPrefix(message.Proof.SignatureInput, "sig1="),
		})

		r := a.run(ctx, input)
		got := strings.ReplaceAll(r.Body, "\r\n", "\n") // Windows writes \r\n.
		want := string(signature.Base)
		err = r.Expect(got == want, want)
		if strings.TrimSpace(got) == want {
			return check.WithCause(Newline, err)
		}
		return err
	}
}

var replayExercise = Exercise{
	Section: "11.3", ID: "replay", start: startServer,
	rules: []rule{
		{id: "replay.new", spec: nonceSpec, run: replayNew},
		{id: "replay.again", spec: nonceSpec, run: replayAgain},
		{id: "replay.others", spec: nonceSpec, run: replayOthers},
		{id: "replay.later", spec: nonceSpec, run: replayLater},
	},
}

// A payment is a signed request, and the status that it should get.
type payment struct {
	sender string
	nonce  string
	amount int
	status int
}

// accepted returns a payment with a new nonce.
func accepted(sender string) payment {
	return payment{sender: sender, nonce: randomWord(), amount: 100, status: http.StatusOK}
}

// replayed returns an exact copy of a payment, which must be refused.
func replayed(p payment) payment {
	p.status = http.StatusUnauthorized
	return p
}

func replayNew(ctx context.Context, a *attempt) error {
	return a.pay(ctx, accepted("alice"), accepted("alice"))
}

func replayAgain(ctx context.Context, a *attempt) error {
	first := accepted("alice")
	otherAmount := replayed(first)
	otherAmount.amount++
	return a.pay(ctx, first, accepted("alice"), replayed(first), replayed(first), otherAmount)
}

func replayOthers(ctx context.Context, a *attempt) error {
	fromMallory := accepted("mallory")
	fromAlice := fromMallory
	fromAlice.sender = "alice"
	return a.pay(ctx, fromMallory, fromAlice, replayed(fromMallory))
}

// replayLater sends a copy after more payments than the usual sizes of a cache.
func replayLater(ctx context.Context, a *attempt) error {
	payments := []payment{accepted("alice")}
	for range 1100 {
		payments = append(payments, accepted("alice"))
	}
	return a.pay(ctx, append(payments, replayed(payments[0]))...)
}

// pay sends the payments in order. It first sends a few others, so that a
// program cannot know the right status by counting requests.
func (a *attempt) pay(ctx context.Context, payments ...payment) error {
	var others []payment
	for range rand.N(8) {
		others = append(others, accepted("bob"))
	}
	senders := map[string]*did.Identity{}
	now := time.Now()
	for _, p := range append(others, payments...) {
		if senders[p.sender] == nil {
			id, err := a.newIdentity(p.sender)
			if err != nil {
				return err
			}
			senders[p.sender] = id
		}
		// With Ed25519, the same sender, nonce, time and body give the same signature.
		signer := auth.Signer{
			Identity: senders[p.sender],
			Nonce:    func() string { return p.nonce },
			Now:      func() time.Time { return now },
		}
		request := signedPost(signer, a.url+"/pay", fmt.Sprintf(`{"amount":%d}`, p.amount))
		if err := expectStatus(a.Do(ctx, request), p.status); err != nil {
			return err
		}
	}
	return nil
}

func signedPost(signer auth.Signer, url, body string) probe.Request {
	proof := signer.Sign(auth.Message{Method: http.MethodPost, TargetURI: url, Body: []byte(body)})
	return probe.Request{URL: url, Body: body, Header: map[string]string{
		"Content-Digest":  proof.ContentDigest,
		"Signature-Input": proof.SignatureInput,
		"Signature":       proof.Signature,
	}}
}

var crawlExercise = Exercise{
	Section: "11.3", ID: "crawl",
	rules: []rule{
		{id: "crawl.pages", spec: "ANP-08", run: servePages(false)},
		{id: "crawl.loop", run: servePages(true)},
	},
}

// servePages serves some discovery pages, of which the third is empty. With loop,
// the last page repeats an agent of the first, and links back to the second.
func servePages(loop bool) step {
	return func(ctx context.Context, a *attempt) error {
		const maxRequests = 100 // after so many, the program is going in circles
		var requests atomic.Int32
		mux := http.NewServeMux()
		site := a.serve(mux)
		paths := []string{agent.DiscoveryPath}
		for range 3 + rand.N(3) {
			paths = append(paths, "/"+randomWord())
		}

		var agents []agent.Item
		var want []string
		for i, path := range paths {
			page := agent.Page{Type: "CollectionPage", URL: site + path, Items: []agent.Item{}}
			for i != 2 && len(page.Items) < 2 {
				// Agents may share a name. Only the URL tells them apart.
				item := agent.Item{Type: "ad:AgentDescription", Name: "Helper", URL: site + "/" + randomWord() + "/ad.json"}
				page.Items = append(page.Items, item)
				agents = append(agents, item)
				want = append(want, item.URL)
			}
			if i+1 < len(paths) {
				page.Next = site + paths[i+1]
			} else if loop {
				page.Next = site + paths[1]
				page.Items = append([]agent.Item{agents[0]}, page.Items...)
			}
			mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
				if requests.Add(1) > maxRequests {
					w.WriteHeader(http.StatusLoopDetected)
					return
				}
				writeJSON(w, page)
			})
		}

		r := a.run(ctx, site+paths[0])
		if requests.Load() > maxRequests {
			counted := probe.Reply{Sent: r.Sent, Body: fmt.Sprint("GET × ", maxRequests)}
			return check.WithCause(Circling, counted.Expect(false, fmt.Sprint("GET × ", len(paths))))
		}
		return expectLines(r, want...)
	}
}

var hubExercise = Exercise{
	Section: "11.3", ID: "hub",
	rules: []rule{
		{id: "hub.answers", run: hubAnswers},
		{id: "hub.stranger", run: hubStranger},
	},
}

func hubAnswers(ctx context.Context, a *attempt) error {
	h, err := a.startWithHub(ctx)
	if err != nil {
		return err
	}
	return h.expectShout(ctx)
}

func hubStranger(ctx context.Context, a *attempt) error {
	h, err := a.startWithHub(ctx)
	if err != nil {
		return err
	}
	// The stranger has the friend's name, but on another host and with another key.
	stranger, err := a.newIdentity("friend")
	if err != nil {
		return err
	}
	r, err := h.call(ctx, stranger, randomWord())
	_, refused := errors.AsType[*agent.Error](err)
	if refused && !h.hasWorker() { // Then the error came from the hub.
		return check.WithCause(Left, r.Expect(false, ""))
	}
	return r.Expect(refused, "error: …")
}

// A testHub is a hub that the learner's program has joined.
type testHub struct {
	hub     *hub.Hub
	url     string
	friend  *did.Identity
	timeout time.Duration
}

// startWithHub starts a hub and the program, and waits until the program has joined.
func (a *attempt) startWithHub(ctx context.Context) (*testHub, error) {
	worker, err := a.newIdentity("worker")
	if err != nil {
		return nil, err
	}
	friend, err := a.newIdentity("friend")
	if err != nil {
		return nil, err
	}
	file, err := a.tempFile("identity.json")
	if err != nil {
		return nil, err
	}
	if err := worker.Save(file); err != nil {
		return nil, err
	}

	mux := http.NewServeMux()
	site := a.serve(mux)
	h := &testHub{
		hub:     hub.New(site, &hub.Options{Resolver: did.NewResolver(fetch.Local(), nil)}),
		url:     "ws" + strings.TrimPrefix(site, "http"),
		friend:  friend,
		timeout: a.Timeout,
	}
	a.onClose(h.hub.Close)
	mux.Handle("/", h.hub)

	a.setenv("HUB_URL", h.url)
	a.setenv("IDENTITY", file)
	a.setenv("FRIEND", friend.DID)
	a.server, err = a.Start(ctx, a.program)
	if err != nil {
		return nil, err
	}
	a.onClose(a.server.Close)

	ctx, cancel := context.WithTimeout(ctx, a.Timeout)
	defer cancel()
	for !h.hasWorker() {
		exited := closedWithin(ctx, a.server.Exited(), 10*time.Millisecond)
		if exited || ctx.Err() != nil {
			return nil, check.WithCause(NotJoined, probe.Reply{Sent: "HUB_URL=" + h.url}.Expect(false, "GET /?skill=shout"))
		}
	}
	return h, nil
}

func (h *testHub) hasWorker() bool { return len(h.hub.Agents("shout")) > 0 }

func (h *testHub) expectShout(ctx context.Context) error {
	text := randomWord()
	r, _ := h.call(ctx, h.friend, text) // The reply shows the error too.
	return expectLines(r, strings.ToUpper(text))
}

// call joins the hub as the caller, and asks for the skill shout. The reply
// holds the answer or the error, to show as evidence.
func (h *testHub) call(ctx context.Context, caller *did.Identity, text string) (probe.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, h.timeout)
	defer cancel()
	member, err := hub.Join(ctx, h.url, caller, nil)
	if err != nil {
		return probe.Reply{Err: err}, err
	}
	defer member.Close()

	r := probe.Reply{Sent: caller.DID + "\nshout: " + text}
	answer, err := member.Call(ctx, "shout", text)
	if err != nil {
		r.Body = "error: " + err.Error()
		return r, err
	}
	r.Body = answer.Text
	return r, nil
}
