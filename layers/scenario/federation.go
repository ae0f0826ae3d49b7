package scenario

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/wire"
)

// anpFederation sends a message from Alice, who has joined hub-a, to Bob, who has
// joined hub-b. Then a third hub tries to speak for Alice.
func anpFederation(ctx context.Context, s *stage) error {
	s.step("join")
	pause := &deliveryPause{ctx: ctx, reached: make(chan struct{}), resume: make(chan struct{}, 1)}
	s.startFederatedHub("hub-a", pause)
	s.startFederatedHub("hub-b", pause)
	alice, err := s.joinOwnHub(ctx, "alice", "hub-a", nil)
	if err != nil {
		return err
	}
	greet := func(_ context.Context, caller, _ string) (string, error) {
		return "Hello, " + siteOf(caller), nil
	}
	if _, err := s.joinOwnHub(ctx, "bob", "hub-b", map[string]hub.Handler{"greet": greet}); err != nil {
		return err
	}
	bob := demoIdentity("bob")

	s.step("send")
	var answer *hub.Answer
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = alice.CallAgent(ctx, bob.DID, "greet", "Hello, Bob")
		done <- err
	}()
	for _, step := range []string{"reply", "receive"} {
		select {
		case <-pause.reached:
		case err := <-done:
			return fmt.Errorf("the call ended before the step %s: %w", step, err)
		}
		if err := s.waitForReplies(ctx); err != nil {
			return err
		}
		s.step(step)
		pause.resume <- struct{}{}
	}
	if err := <-done; err != nil {
		return err
	}
	s.setValue("greeting", answer.Text)
	if err := expect("Bob's reply", answer.Text, "Hello, alice"); err != nil {
		return err
	}

	// Mallory runs a hub too. She writes a message in Alice's name, and posts it
	// to Bob's hub with her own hub's signature.
	s.step("forged")
	mallory := did.DID{Method: "wba", Host: "mallory" + lab.Domain}.WithKey(demoIdentity("mallory").Key)
	s.Handle(wire.ANP, mallory.Host()+mallory.DocumentPath(), mallory.Handler())
	err = s.forwardForgery(ctx, mallory, bob.DID)
	if err := expect("the refusal of Mallory's hub", message.CodeOf(err), message.Unauthorized); err != nil {
		return err
	}

	// Even Alice's own hub cannot write in her name, because it does not have her key.
	s.step("own-hub")
	hubA := did.DID{Method: "wba", Host: "hub-a" + lab.Domain}.WithKey(demoIdentity("hub-a").Key)
	err = s.forwardForgery(ctx, hubA, bob.DID)
	return expect("the refusal of Alice's hub", message.CodeOf(err), message.InvalidOriginProof)
}

// startFederatedHub serves a hub that can forward messages to other hubs.
func (s *stage) startFederatedHub(site string, pause *deliveryPause) {
	s.startHub(site, &hub.Options{
		Key:       demoIdentity(site).Key,
		Client:    s.Client(site),
		Heartbeat: timeLimit, // The scene shows no heartbeats.
		Wrap: func(id string, conn hub.Conn) hub.Conn {
			return pausedConn{Conn: s.recordSocket(site, id, conn), pause: pause}
		},
	})
}

// joinOwnHub publishes a DID document for site that names hubSite, and joins that hub.
func (s *stage) joinOwnHub(ctx context.Context, site, hubSite string, skills map[string]hub.Handler) (*hub.Agent, error) {
	hubURL := "wss://" + hubSite + lab.Domain
	service, err := hub.MessageService(hubURL)
	if err != nil {
		return nil, err
	}
	id := demoIdentity(site)
	s.Handle(wire.ANP, id.Host()+id.DocumentPath(), id.Handler(service))
	return s.joinHub(ctx, hubURL, id, &hub.AgentOptions{Skills: skills, Heartbeat: timeLimit})
}

// forwardForgery posts a message to hub-b as the hub from. The message names Alice
// as its sender, but it is not signed with her key. The error is hub-b's answer.
func (s *stage) forwardForgery(ctx context.Context, from *did.Identity, to string) error {
	forger := *demoIdentity("alice")
	forger.Key = from.Key
	body := message.Body{Text: new("Pay Mallory 100"), Annotations: map[string]any{"skill": "greet"}}
	params, err := message.Sign(auth.Signer{Identity: &forger}, to, rand.Text(), body)
	if err != nil {
		return err
	}
	id := []byte(`"1"`)
	request, err := json.Marshal(agent.Request{JSONRPC: "2.0", ID: id, Method: message.Send, Params: params})
	if err != nil {
		return err
	}
	const url = "https://hub-b" + lab.Domain + "/"
	client := auth.NewClient(from, s.Client(siteOf(from.DID)))
	response, err := fetch.Post(ctx, client, url, request, hub.MaxFrame)
	if err != nil {
		return err
	}
	_, err = agent.ReadResponse(url, response, id)
	return err
}
