package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/stack"
	"example.com/protocols/layers/wire"
)

// Limits on [Options.Agents]. The scene kills one worker, so it needs at least two.
const (
	MinAgents = 2
	MaxAgents = 2000

	defaultAgents = 3
	callsEach     = 2
)

func anpNetwork(ctx context.Context, s *stage) error {
	agents := s.options.Agents
	if agents == 0 {
		agents = defaultAgents
	}
	s.setValue("agents", agents)

	s.step("join")
	server := hub.New("https://hub.example", &hub.Options{
		Resolver: s.resolver("hub"),
		Wrap: func(id string, conn hub.Conn) hub.Conn {
			return s.recorder.Socket(wire.Link{Protocol: wire.ANP, From: "hub", To: siteOf(id)}, conn)
		},
	})
	s.onClose(func() error { server.Close(); return nil })
	s.Handle(wire.ANP, "hub.example/", server)

	calculator, err := s.startCalculator(ctx, "workers", "") // All workers share one process.
	if err != nil {
		return err
	}
	var killNext atomic.Bool // If true, the worker that gets the next question is killed.
	for i := range agents {
		if i == 1 {
			s.step("ask") // The step "join" shows only the first worker.
		}
		var worker atomic.Pointer[hub.Agent]
		answer := func(ctx context.Context, _, question string) (string, error) {
			if killNext.CompareAndSwap(true, false) {
				worker.Load().Kill()
				return "", errors.New("killed")
			}
			return stack.Solve(ctx, calculator, question)
		}
		joined, err := s.joinHub(ctx, fmt.Sprint("w", i+1), map[string]hub.Handler{"math": answer})
		if err != nil {
			return err
		}
		worker.Store(joined)
	}
	alice, err := s.joinHub(ctx, "alice", nil)
	if err != nil {
		return err
	}
	double := func(n int) (*hub.Answer, error) {
		question := fmt.Sprint(n, " * 2")
		answer, err := alice.Call(ctx, "math", question)
		if err != nil {
			return nil, err
		}
		return answer, errors.Join(expect(question, answer.Text, strconv.Itoa(2*n)), s.waitForReplies(ctx))
	}
	if _, err := double(21); err != nil {
		return err
	}

	s.step("spread")
	load := map[string]int{}
	for n := range agents * callsEach {
		answer, err := double(n)
		if err != nil {
			return err
		}
		load[siteOf(answer.From)]++
	}
	counts := slices.Sorted(maps.Values(load))
	s.setValue("calls", agents*callsEach)
	s.setValue("least", counts[0])
	s.setValue("most", counts[len(counts)-1])
	if err := expect("the number of workers used", len(load), agents); err != nil {
		return err
	}

	s.step("failover")
	killNext.Store(true)
	answer, err := double(50)
	if err != nil {
		return err
	}
	if err := expect("the number of workers lost", len(answer.Failed), 1); err != nil {
		return err
	}
	s.setValue("dead", siteOf(answer.Failed[0]))
	s.setValue("replacement", siteOf(answer.From))
	return s.checkAnswer(answer.Text)
}

// joinHub gives a site a DID and connects it to the hub.
func (s *stage) joinHub(ctx context.Context, site string, skills map[string]hub.Handler) (*hub.Agent, error) {
	agent, err := hub.Join(ctx, "wss://hub.example", s.publishDID(site), &hub.AgentOptions{
		Skills:     skills,
		Repeatable: slices.Collect(maps.Keys(skills)), // Doing a sum twice changes nothing.
		Resolver:   s.resolver(site),
		Dialer:     &websocket.Dialer{NetDialTLSContext: s.Dialer(site)},
	})
	if err != nil {
		return nil, err
	}
	s.onClose(func() error { agent.Close(); return nil })
	return agent, nil
}

// siteOf returns the short name of a DID's site, such as "alice".
func siteOf(id string) string {
	name, _ := did.Parse(id) // It was verified, so it parses.
	return strings.TrimSuffix(name.Host, lab.Domain)
}
