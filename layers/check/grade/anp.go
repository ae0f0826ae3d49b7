package grade

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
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

func anpExercises() []Exercise {
	const resolving, base, nonce, paging = "ANP-03 § 2.5.2", "RFC 9421 § 2.5", "ANP-02 § 3.2.1", "ANP-08"
	return []Exercise{
		{"11.3", "did", true, nil, []rule{
			{"did.domain", resolving, locates(false, 0)},
			{"did.path", resolving, locates(false, 1, 3)},
			{"did.port", resolving, locates(true, 0, 2)},
		}},
		{"11.3", "sign", false, nil, []rule{
			{"sign.post", base, buildsBase(http.MethodPost, "@method", "@target-uri", "@authority", "content-digest")},
			{"sign.get", base, buildsBase(http.MethodGet, "@target-uri", "@method")},
		}},
		{"11.3", "replay", false, asServer, []rule{
			{"replay.new", nonce, pays(payment{"alice", "1", http.StatusOK}, payment{"alice", "2", http.StatusOK})},
			{"replay.again", nonce, pays(payment{"alice", "1", http.StatusOK}, payment{"alice", "2", http.StatusOK}, payment{"alice", "1", http.StatusUnauthorized})},
			{"replay.others", nonce, pays(payment{"mallory", "1", http.StatusOK}, payment{"alice", "1", http.StatusOK})},
		}},
		{"11.3", "crawl", false, nil, []rule{
			{"crawl.pages", paging, crawls(false)},
			{"crawl.loop", "", crawls(true)},
		}},
		{"11.3", "hub", false, nil, []rule{
			{"hub.answers", "", callsThroughHub(true)},
			{"hub.stranger", "", callsThroughHub(false)},
		}},
	}
}

// locates asks for the URLs of DIDs with these numbers of path segments.
func locates(port bool, segments ...int) step {
	return func(ctx context.Context, t *trial) error {
		var ids, urls []string
		for _, n := range segments {
			id := did.DID{Method: "wba", Host: word() + ".example"}
			if port {
				id.Host += fmt.Sprint(":", 1024+rand.N(9000))
			}
			for range n {
				id.Path = append(id.Path, word())
			}
			ids, urls = append(ids, id.String()), append(urls, id.URL())
		}
		return t.answersEach(ctx, ids, func(i int, r probe.Reply) error { return prints(r, urls[i]) })
	}
}

// buildsBase really signs a request, and expects the text that its verifier would check.
func buildsBase(method string, components ...string) step {
	return func(ctx context.Context, t *trial) error {
		id, err := did.New(word() + ".example")
		if err != nil {
			return err
		}
		m := auth.Message{Method: method, TargetURI: "https://" + word() + ".example/rpc"}
		if method == http.MethodPost {
			m.Body = []byte(word())
		}
		m.Proof = auth.Signer{Identity: id, Nonce: word}.Sign(m, components...)
		signature, err := auth.Parse(m)
		if err != nil {
			return err
		}
		input, _ := json.Marshal(probe.Object{"method": method, "url": m.TargetURI, "body": string(m.Body), // Strings always marshal.
			"components": components, "params": strings.TrimPrefix(m.Proof.SignatureInput, "sig1=")})
		r, want := t.run(ctx, string(input)), string(signature.Base)
		got := strings.ReplaceAll(r.Body, "\r\n", "\n") // as a text stream is written on Windows
		if err = r.Expect(got == want, want); strings.TrimSpace(got) == want {
			return check.WithCause(Newline, err)
		}
		return err
	}
}

// identity makes a DID, and publishes its document on localhost.
func (t *trial) identity(name string) (*did.Identity, error) {
	mux := http.NewServeMux()
	id, err := did.New(strings.Replace(t.serve(mux), "http://127.0.0.1", "localhost", 1), name)
	if err == nil {
		mux.Handle(id.DocumentPath(), id.Handler())
	}
	return id, err
}

// A payment is a signed request, and the status that it should get.
type payment struct {
	sender, nonce string
	status        int
}

func pays(payments ...payment) step {
	return func(ctx context.Context, t *trial) (err error) {
		senders, salt, now := map[string]*did.Identity{}, word(), time.Now()
		var others []payment // So that the statuses cannot be known by counting requests.
		for range rand.N(8) {
			others = append(others, payment{"bob", word(), http.StatusOK})
		}
		for _, p := range append(others, payments...) {
			if senders[p.sender] == nil {
				if senders[p.sender], err = t.identity(p.sender); err != nil {
					return err
				}
			}
			// Ed25519 is deterministic, so the same sender and nonce make an exact copy.
			signer := auth.Signer{Identity: senders[p.sender], Nonce: func() string { return salt + p.nonce }, Now: func() time.Time { return now }}
			req := probe.Request{URL: t.url + "/pay", Body: `{"amount":100}`}
			proof := signer.Sign(auth.Message{Method: http.MethodPost, TargetURI: req.URL, Body: []byte(req.Body)})
			req.Header = map[string]string{"Content-Digest": proof.ContentDigest, "Signature-Input": proof.SignatureInput, "Signature": proof.Signature}
			if err := hasStatus(t.Do(ctx, req), p.status); err != nil {
				return err
			}
		}
		return nil
	}
}

// crawls serves a few discovery pages. With loop, the last one repeats an agent and links back.
func crawls(loop bool) step {
	return func(ctx context.Context, t *trial) error {
		const patience = 100 // requests, after which the program is going in circles
		var requests atomic.Int32
		mux := http.NewServeMux()
		site := t.serve(mux)
		paths := []string{agent.DiscoveryPath}
		for range 2 + rand.N(2) {
			paths = append(paths, "/"+word())
		}
		var agents []string
		for i, path := range paths {
			agents = append(agents, site+"/"+word()+"/ad.json", site+"/"+word()+"/ad.json")
			page, listed := agent.Page{Type: "CollectionPage", URL: site + path}, agents[2*i:]
			if i+1 < len(paths) {
				page.Next = site + paths[i+1]
			} else if loop {
				page.Next, listed = site+paths[1], append([]string{agents[0]}, listed...)
			}
			for _, url := range listed {
				page.Items = append(page.Items, agent.Item{Type: "ad:AgentDescription", Name: word(), URL: url})
			}
			mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
				if requests.Add(1) > patience {
					w.WriteHeader(http.StatusLoopDetected)
				} else {
					writeJSON(w, page)
				}
			})
		}
		r := t.run(ctx, site+paths[0])
		if requests.Load() > patience {
			circling := probe.Reply{Sent: r.Sent, Body: "GET × " + strconv.Itoa(patience)}
			return check.WithCause(Circling, circling.Expect(false, "GET × "+strconv.Itoa(len(paths))))
		}
		return prints(r, agents...)
	}
}

// callsThroughHub starts a hub for the program to join, and calls it as its friend or as a stranger.
func callsThroughHub(asFriend bool) step {
	return func(ctx context.Context, t *trial) error {
		worker, err1 := t.identity("worker")
		friend, err2 := t.identity("friend")
		caller, err3 := t.identity("stranger")
		file, err4 := t.tempFile("identity.json")
		if err := errors.Join(err1, err2, err3, err4); err != nil {
			return err
		} else if err := worker.Save(file); err != nil {
			return err
		} else if asFriend {
			caller = friend
		}
		mux := http.NewServeMux()
		site := t.serve(mux)
		h := hub.New(site, &hub.Options{Resolver: did.NewResolver(fetch.Local(), nil)})
		defer h.Close()
		mux.Handle("/", h)
		url := "ws" + strings.TrimPrefix(site, "http")
		t.setenv("HUB_URL", url)
		t.setenv("IDENTITY", file)
		t.setenv("FRIEND", friend.DID)

		program, err := t.Start(ctx, t.prog)
		if err != nil {
			return err
		}
		t.server = program
		t.atEnd(program.Close)
		ctx, cancel := context.WithTimeout(ctx, t.Timeout)
		defer cancel()
		for len(h.Agents("shout")) == 0 {
			if closes(ctx, program.Exited(), 10*time.Millisecond) || ctx.Err() != nil {
				return check.WithCause(NotJoined, probe.Reply{Sent: "HUB_URL=" + url}.Expect(false, "GET /?skill=shout"))
			}
		}
		member, err := hub.Join(ctx, url, caller, nil)
		if err != nil {
			return err
		}
		defer member.Close()
		text := word()
		answer, err := member.Call(ctx, "shout", text)
		r := probe.Reply{Sent: caller.DID + "\nshout: " + text, Body: cmp.Or(answer, &hub.Answer{Text: fmt.Sprint("error: ", err)}).Text}
		if asFriend {
			return prints(r, strings.ToUpper(text))
		}
		_, refused := errors.AsType[*agent.Error](err)
		if refused && len(h.Agents("shout")) == 0 { // The error is the hub's, then.
			return check.WithCause(Left, r.Expect(false, ""))
		}
		return r.Expect(refused, "error: …")
	}
}
