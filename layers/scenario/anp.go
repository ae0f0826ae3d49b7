package scenario

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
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
		{ID: "federation", Core: true, play: anpFederation},
		{ID: "network", UsesAgents: true, play: anpNetwork},
	},
}

func anpIdentity(ctx context.Context, s *stage) error {
	s.step("make")
	alice := s.publishDID("alice")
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
	// Suppose that Alice's web host puts in its own key, and signs the document again.
	_, checks := did.Inspect(alice.DID, impostor(alice).Document())
	last := checks[len(checks)-1]
	s.setValue("check", last.Name)
	if last.Err == nil {
		return errors.New("a forged document should be refused")
	}
	return expect("the check that failed", last.Name, "fingerprint")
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
	return s.checkAnswer(answer)
}

func anpRefuse(ctx context.Context, s *stage) error {
	alice := s.publishDID("alice")
	mallory := s.publishDID("mallory")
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
	copied := sign(alice) // Mallory finds these headers in a log.
	attempts := []struct {
		step, sender, question string
		proof                  auth.Proof
		refusal                string
	}{
		{step: "honest", sender: "alice", question: "1 + 1", proof: copied},
		{step: "changed", sender: "mallory", question: "9 + 9", proof: copied, refusal: auth.InvalidContentDigest},
		{step: "replay", sender: "mallory", question: "1 + 1", proof: copied, refusal: auth.InvalidNonce},
		{step: "impostor", sender: "mallory", question: "1 + 1", proof: sign(impostor(alice)), refusal: auth.InvalidSignature},
		{step: "stranger", sender: "mallory", question: "1 + 1", proof: sign(mallory), refusal: auth.ForbiddenDID},
	}
	for _, attempt := range attempts {
		s.step(attempt.step)
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(ask(attempt.question)))
		if err != nil {
			return err
		}
		req.Header.Set("Content-Type", "application/json")
		attempt.proof.SetHeaders(req.Header)
		resp, err := s.Client(attempt.sender).Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if err := expect("the refusal", auth.Challenge(resp.Header)["error"], attempt.refusal); err != nil {
			return err
		}
	}
	return nil
}

// discover returns the first agent that math.example lists, and Alice's client.
func (s *stage) discover(ctx context.Context, alice *did.Identity) (*agent.Client, agent.Item, error) {
	client := agent.NewClient(alice, s.Client("alice"))
	for item, err := range client.Discover(ctx, "math.example") {
		return client, item, err
	}
	return nil, agent.Item{}, fmt.Errorf("%s lists no agent", "math.example")
}

// openANP starts the agent, and has Alice follow the links from its domain to its methods.
func (s *stage) openANP(ctx context.Context, options auth.Options) (*agent.Remote, error) {
	if err := s.serveANP(ctx, options); err != nil {
		return nil, err
	}
	client, item, err := s.discover(ctx, s.publishDID("alice"))
	if err != nil {
		return nil, err
	}
	return client.Open(ctx, item.URL)
}
