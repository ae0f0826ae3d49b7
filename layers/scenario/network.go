package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync/atomic"

	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/stack"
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
	s.startHub("hub", &hub.Options{
		Wrap: func(id string, conn hub.Conn) hub.Conn { return s.recordSocket("hub", id, conn) },
	})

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
		joined, err := s.joinNetwork(ctx, fmt.Sprint("w", i+1), map[string]hub.Handler{"math": answer})
		if err != nil {
			return err
		}
		worker.Store(joined)
	}
	alice, err := s.joinNetwork(ctx, "alice", nil)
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

// joinNetwork gives a site a DID and connects it to the hub.
func (s *stage) joinNetwork(ctx context.Context, site string, skills map[string]hub.Handler) (*hub.Agent, error) {
	return s.joinHub(ctx, "wss://hub.example", s.publishDID(site), &hub.AgentOptions{
		Skills:     skills,
		Repeatable: slices.Collect(maps.Keys(skills)), // Doing a sum twice changes nothing.
	})
}
