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

// Limits on [Options.Agents]. One worker dies, and another must be left.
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
	s.set("agents", agents)

	s.step("join")
	center := hub.New("https://hub.example", &hub.Options{
		Resolver: s.resolver("hub"),
		Wrap: func(id string, conn hub.Conn) hub.Conn {
			return s.recorder.Socket(wire.Link{Protocol: wire.ANP, From: "hub", To: siteOf(id)}, conn)
		},
	})
	s.keep(func() error { center.Close(); return nil })
	s.Handle(wire.ANP, "hub.example/", center)

	calculator, err := s.calculator(ctx, "workers", "") // one process for all, however many
	if err != nil {
		return err
	}
	var doomed atomic.Bool // whoever gets the next question dies
	for i := range agents {
		if i == 1 {
			s.step("ask") // One worker joining is enough to watch.
		}
		var worker atomic.Pointer[hub.Agent]
		answer := func(ctx context.Context, _, question string) (string, error) {
			if doomed.CompareAndSwap(true, false) {
				worker.Load().Kill()
				return "", errors.New("killed")
			}
			return stack.Solve(ctx, calculator, question)
		}
		joined, err := s.join(ctx, fmt.Sprint("w", i+1), map[string]hub.Handler{"math": answer})
		if err != nil {
			return err
		}
		worker.Store(joined)
	}
	alice, err := s.join(ctx, "alice", nil)
	if err != nil {
		return err
	}
	double := func(n int) (*hub.Answer, error) {
		question := fmt.Sprint(n, " * 2")
		answer, err := alice.Call(ctx, "math", question)
		if err != nil {
			return nil, err
		}
		return answer, errors.Join(expect(question, answer.Text, strconv.Itoa(2*n)), s.settle(ctx))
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
	s.set("calls", agents*callsEach)
	s.set("least", counts[0])
	s.set("most", counts[len(counts)-1])
	if err := expect("the number of workers used", len(load), agents); err != nil {
		return err
	}

	s.step("failover")
	doomed.Store(true)
	answer, err := double(50)
	if err != nil {
		return err
	}
	if err := expect("the number of workers lost", len(answer.Failed), 1); err != nil {
		return err
	}
	s.set("dead", siteOf(answer.Failed[0]))
	s.set("heir", siteOf(answer.From))
	return s.conclude(answer.Text)
}

// join gives a site a DID and connects it to the hub.
func (s *stage) join(ctx context.Context, site string, skills map[string]hub.Handler) (*hub.Agent, error) {
	agent, err := hub.Join(ctx, "wss://hub.example", s.publish(site), &hub.AgentOptions{
		Skills:   skills,
		Resolver: s.resolver(site),
		Dialer:   &websocket.Dialer{NetDialTLSContext: s.Dialer(site)},
	})
	if err == nil {
		s.keep(func() error { agent.Close(); return nil })
	}
	return agent, err
}

func siteOf(id string) string {
	name, _ := did.Parse(id) // It was verified, so it parses.
	return strings.TrimSuffix(name.Host, lab.Domain)
}
