package grade

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// The exercises of 11.3, except for the hub.

const (
	resolveSpec = "ANP-03 § 2.5.2"
	baseSpec    = "RFC 9421 § 2.5"
	nonceSpec   = "ANP-02 § 3.2.1"
)

// newIdentity makes a DID, and publishes its document on localhost. All the DIDs
// of an attempt have one host, so a program cannot tell them apart by that.
func (a *attempt) newIdentity(name string) *did.Identity {
	if a.didSite == nil {
		a.didSite = http.NewServeMux()
		a.didHost = strings.Replace(a.serve(a.didSite), "http://127.0.0.1", "localhost", 1)
	}
	id, err := did.New(a.didHost, name)
	if err != nil {
		panic(err) // The host and the name are our own.
	}
	a.didSite.Handle(id.DocumentPath(), id.Handler())
	return id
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
	Section: "11.3", ID: "replay", start: startWithClock,
	rules: []rule{
		{id: "replay.new", spec: nonceSpec, run: replayNew},
		{id: "replay.again", spec: nonceSpec, run: replayAgain},
		{id: "replay.others", spec: nonceSpec, run: replayOthers},
		{id: "replay.later", spec: nonceSpec, run: replayLater},
		{id: "replay.minutes", spec: nonceSpec, run: replayMinutes},
	},
}

// startWithClock names a file. Once that exists, the program adds four minutes to
// its clock, so we need not wait for them.
func startWithClock(ctx context.Context, a *attempt) error {
	file, err := a.tempFile("clock")
	if err != nil {
		return err
	}
	a.clockFile = file
	a.setenv("CLOCK_FILE", file)
	return startServer(ctx, a)
}

// A payment is a signed request, and the status that it should get.
type payment struct {
	sender string
	nonce  string
	amount int
	status int

	movesClock bool // the program's clock jumps before this payment is sent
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

// replayMinutes sends a copy after four minutes, when its signature is still valid.
func replayMinutes(ctx context.Context, a *attempt) error {
	first := accepted("alice")
	later := accepted("alice")
	later.movesClock = true
	return a.pay(ctx, first, later, replayed(first))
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
			senders[p.sender] = a.newIdentity(p.sender)
		}
		if p.movesClock {
			if err := os.WriteFile(a.clockFile, nil, 0o600); err != nil {
				return err
			}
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
// the last page repeats an agent of the first and one of its own, and links back
// to the second.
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
				page.Items = append([]agent.Item{agents[0], agents[len(agents)-1]}, page.Items...)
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
