package hub

import (
	"slices"
	"time"

	"example.com/protocols/anp/message"
)

// A Choice is a way to pick among the agents that have a skill. ANP has no
// registry and no such choice: both are ours.
type Choice int

// The choices.
const (
	RoundRobin Choice = iota // each in turn
	LeastLoad                // the one with the fewest unanswered questions; in turn among equals
)

// An agent that let a question time out is picked last for this long, or until
// it is heard from, so that it does not hold up one caller after another.
const benchTime = time.Minute

// A pool is the agents that have one skill, in the order they joined.
type pool struct {
	members []*member
	next    int // whose turn it is
}

// Agents returns the DIDs of the agents that have skill now.
func (h *Hub) Agents(skill string) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var ids []string
	if p := h.skills[skill]; p != nil {
		for _, m := range p.members {
			ids = append(ids, m.did)
		}
	}
	return ids
}

func (h *Hub) pick(want pickParams) (pickResult, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p := h.skills[want.Skill]
	if p == nil {
		return pickResult{}, message.TargetNotFound.Errorf("no agent has the skill %.64q", want.Skill)
	}
	now := time.Now()
	best, lowest := -1, 0
	for turn := range p.members {
		i := (p.next + turn) % len(p.members)
		m := p.members[i]
		if slices.Contains(want.Except, m.did) {
			continue
		}
		if cost := m.cost(h.opts.Choice, now); best < 0 || cost < lowest {
			best, lowest = i, cost
		}
		if lowest == 0 {
			break
		}
	}
	if best < 0 {
		return pickResult{}, message.TargetNotFound.Errorf("no other agent has the skill %.64q", want.Skill)
	}
	p.next = best + 1
	return pickResult{p.members[best].did}, nil
}

// cost ranks m for a pick: the lowest wins. The caller holds the hub's mu.
func (m *member) cost(choice Choice, now time.Time) int {
	switch {
	case now.Before(m.benched):
		return 1 << 30
	case choice == LeastLoad:
		return m.load
	}
	return 0
}

// register and unregister need h.mu.
func (h *Hub) register(m *member) {
	h.members[m.did] = m
	for _, skill := range m.skills {
		if h.skills[skill] == nil {
			h.skills[skill] = &pool{}
		}
		h.skills[skill].members = append(h.skills[skill].members, m)
	}
}

func (h *Hub) unregister(m *member) {
	delete(h.members, m.did)
	for _, skill := range m.skills {
		p := h.skills[skill]
		i := slices.Index(p.members, m)
		if p.members = slices.Delete(p.members, i, i+1); len(p.members) == 0 {
			delete(h.skills, skill)
		}
		if i < p.next {
			p.next-- // nobody loses a turn
		}
	}
}
