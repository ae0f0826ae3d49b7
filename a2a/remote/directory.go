package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// A Directory is the agents at a list of addresses. A2A defines cards but no
// registry, so a list is this package's own way to know whose cards to read.
type Directory struct {
	Agents  []*Agent // in the order of their addresses
	Missing []error  // one for each address with no agent to be found
}

// Discover reads the cards at the addresses, all at once.
func Discover(ctx context.Context, client *http.Client, addresses []string) *Directory {
	d := &Directory{Agents: make([]*Agent, len(addresses)), Missing: make([]error, len(addresses))}
	var reads sync.WaitGroup
	for i, address := range addresses {
		reads.Go(func() { d.Agents[i], d.Missing[i] = Find(ctx, client, address) })
	}
	reads.Wait()
	d.Agents = slices.DeleteFunc(d.Agents, func(a *Agent) bool { return a == nil })
	d.Missing = slices.DeleteFunc(d.Missing, func(err error) bool { return err == nil })
	return d
}

// WithSkill returns the first agent that has a skill with this id or tag.
func (d *Directory) WithSkill(skill string) (*Agent, error) {
	offers := func(s a2a.AgentSkill) bool { return s.ID == skill || slices.Contains(s.Tags, skill) }
	for _, agent := range d.Agents {
		if slices.ContainsFunc(agent.Card().Skills, offers) {
			return agent, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("no agent offers the skill %q", skill), errors.Join(d.Missing...))
}
