package scenario

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/stack"
	"example.com/protocols/layers/wire"
)

var anpSection = Section{
	ID:        "11.3",
	Revisions: []string{"ANP 1.2"},
	Source:    "anp/auth/sign.go",
	Diagram:   "call",
	Scenes: []Scene{
		{ID: "identity", Core: true, play: anpIdentity},
		{ID: "call", Core: true, Question: "123 + 456", Answer: "579", play: anpCall},
		{ID: "refuse", play: anpRefuse},
		{ID: "network", Core: true, play: anpNetwork},
	},
}

func anpIdentity(ctx context.Context, s *stage) error {
	s.step("make")
	alice := s.publish("alice")
	name, err := did.Parse(alice.DID)
	if err != nil {
		return err
	}
	s.exhibit("name", alice.DID+"\n"+name.URL())

	s.step("resolve")
	document, err := s.resolver("math").Fetch(ctx, alice.DID)
	if err != nil {
		return err
	}
	if _, err := did.Verify(alice.DID, document); err != nil {
		return err
	}
	// Alice's web host puts in a key of its own, and signs the document anew.
	_, checks := did.Inspect(alice.DID, impostor(alice).Document())
	last := checks[len(checks)-1]
	s.set("check", last.Name)
	return errors.Join(expect("a forgery passing", last.Err == nil, false), expect("the check that failed", last.Name, "fingerprint"))
}

func anpCall(ctx context.Context, s *stage) error {
	s.step("discover")
	var signed []byte
	math, err := s.openANP(ctx, auth.Options{Observe: func(_ context.Context, report *auth.Report) {
		if report.Signature != nil {
			signed = report.Signature.Base
		}
	}})
	if err != nil {
		return err
	}

	s.step("call")
	answer, err := s.askANP(ctx, math)
	if err != nil {
		return err
	}
	s.step("signed")
	s.exhibit("base", string(signed))
	return s.conclude(answer)
}

func anpRefuse(ctx context.Context, s *stage) error {
	alice, mallory := s.publish("alice"), s.publish("mallory")
	s.step("honest")
	if err := s.serveANP(ctx, auth.Options{Allow: auth.AllowList(alice.DID)}); err != nil {
		return err
	}
	const url = "https://math.example/rpc"
	ask := func(question string) []byte {
		return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":1,"method":"ask","params":{"question":%q}}`, question)
	}
	sign := func(as *did.Identity) auth.Proof {
		return auth.Signer{Identity: as}.Sign(auth.Message{Method: http.MethodPost, TargetURI: url, Body: ask("1 + 1")})
	}
	overheard := sign(alice)
	for _, try := range []struct {
		step, sender, question string
		proof                  auth.Proof
		refusal                string
	}{
		{"honest", "alice", "1 + 1", overheard, ""},
		{"changed", "mallory", "9 + 9", overheard, auth.InvalidContentDigest},
		{"replay", "mallory", "1 + 1", overheard, auth.InvalidNonce},
		{"impostor", "mallory", "1 + 1", sign(impostor(alice)), auth.InvalidSignature},
		{"stranger", "mallory", "1 + 1", sign(mallory), auth.ForbiddenDID},
	} {
		s.step(try.step)
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(ask(try.question)))
		if err != nil {
			return err
		}
		req.Header.Set("Content-Type", "application/json")
		try.proof.SetHeaders(req.Header)
		resp, err := s.Client(try.sender).Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if err := expect("the refusal", auth.Challenge(resp.Header)["error"], try.refusal); err != nil {
			return err
		}
	}
	return nil
}

// demoIdentity returns the DID of a site. Anyone can work out its key from this
// file: that keeps transcripts alike from run to run, and suits nothing else.
func demoIdentity(site string) *did.Identity {
	seed := sha256.Sum256([]byte("demo key of " + site))
	id, err := did.FromKey(ed25519.NewKeyFromSeed(seed[:]), site+lab.Domain)
	if err != nil {
		panic(err) // The names are constants of this package.
	}
	return id
}

// impostor claims victim's DID, with another key.
func impostor(victim *did.Identity) *did.Identity {
	fake := *victim
	fake.Key = demoIdentity("mallory").Key
	return &fake
}

// publish gives a site a DID, and serves its document there.
func (s *stage) publish(site string) *did.Identity {
	id := demoIdentity(site)
	s.Handle(wire.ANP, id.Host()+id.DocumentPath(), id.Handler())
	return id
}

func (s *stage) resolver(caller string) *did.Resolver {
	// Documents are cached, so an open connection to each of 1,000 sites would only use up files.
	transport := &http.Transport{DialTLSContext: s.Dialer(caller), MaxIdleConnsPerHost: -1}
	return did.NewResolver(&http.Client{Transport: transport}, nil)
}

// serveANP puts an agent with the method "ask" at math.example.
func (s *stage) serveANP(ctx context.Context, options auth.Options) error {
	calculator, err := s.calculator(ctx, "math", "")
	if err != nil {
		return err
	}
	options.Resolver = s.resolver("math")
	profile := agent.Profile{Name: "Math agent", Description: "Does arithmetic", Methods: []agent.Method{stack.Ask(calculator)}}
	s.Handle(wire.ANP, "math.example/", agent.New(demoIdentity("math"), profile, &agent.Options{Auth: &options}))
	return nil
}

// discover returns the first agent that math.example lists, and Alice's client.
func (s *stage) discover(ctx context.Context, alice *did.Identity) (*agent.Client, agent.Item, error) {
	client := agent.NewClient(alice, s.Client("alice"))
	for item, err := range client.Discover(ctx, "math.example") {
		return client, item, err
	}
	return nil, agent.Item{}, errors.New("math.example lists no agent")
}

// openANP starts the agent, and has Alice follow the links from its domain to its methods.
func (s *stage) openANP(ctx context.Context, options auth.Options) (*agent.Remote, error) {
	if err := s.serveANP(ctx, options); err != nil {
		return nil, err
	}
	client, item, err := s.discover(ctx, s.publish("alice"))
	if err != nil {
		return nil, err
	}
	return client.Open(ctx, item.URL)
}

func (s *stage) askANP(ctx context.Context, math *agent.Remote) (string, error) {
	var result stack.Answer
	err := math.Call(ctx, "ask", map[string]string{"question": s.question}, &result)
	return result.Answer, err
}
