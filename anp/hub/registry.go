package hub

import (
	"math"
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
// it replies. Otherwise it would make one caller after another wait.
const penaltyTime = time.Minute

// penaltyCost is the cost of such an agent. It is higher than any load.
const penaltyCost = 1 << 30

// A pool is the agents that have one skill, in the order they joined.
type pool struct {
	members []*member
	next    int // whose turn it is
}

// Agents returns the DIDs of the agents that have skill now. A replica knows only
// those that are connected to it.
func (h *Hub) Agents(skill string) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	p, ok := h.skills[skill]
	if !ok {
		return nil
	}
	var ids []string
	for _, m := range p.members {
		ids = append(ids, m.did)
	}
	return ids
}

// A candidate is the agent that one replica would pick.
type candidate struct {
	DID        string `json:"did,omitempty"` // empty if there is none
	Repeatable bool   `json:"repeatable,omitzero"`
	Penalized  bool   `json:"penalized,omitzero"`
}

// pickHere picks among the agents that are connected to this process.
func (h *Hub) pickHere(want pickParams) candidate {
	h.mu.Lock()
	defer h.mu.Unlock()
	p, ok := h.skills[want.Skill]
	if !ok {
		return candidate{}
	}
	now := time.Now()
	best := -1
	lowest := math.MaxInt
	for turn := range p.members {
		i := (p.next + turn) % len(p.members)
		if slices.Contains(want.Except, p.members[i].did) {
			continue
		}
		cost := p.members[i].cost(h.opts.Choice, now)
		if cost < lowest {
			best = i
			lowest = cost
		}
		if lowest == 0 {
			break
		}
	}
	if best < 0 {
		return candidate{}
	}
	p.next = best + 1
	picked := p.members[best]
	return candidate{DID: picked.did, Repeatable: slices.Contains(picked.repeatable, want.Skill), Penalized: lowest == penaltyCost}
}

// result turns the candidate into the answer to x_hub.pick.
func (c candidate) result(want pickParams) (pickResult, error) {
	switch {
	case c.DID != "":
		return pickResult{DID: c.DID, Repeatable: c.Repeatable}, nil
	case len(want.Except) > 0:
		return pickResult{}, message.TargetNotFound.Errorf("no other agent has the skill %.64q", want.Skill)
	}
	return pickResult{}, message.TargetNotFound.Errorf("no agent has the skill %.64q", want.Skill)
}

// cost ranks m for a pick: the lowest wins. The caller holds hub.mu.
func (m *member) cost(choice Choice, now time.Time) int {
	switch {
	case now.Before(m.penalizedUntil):
		return penaltyCost
	case choice == LeastLoad:
		return m.load
	}
	return 0
}

// register adds m to the registry. The caller holds h.mu.
func (h *Hub) register(m *member) {
	h.members[m.did] = m
	for _, skill := range m.skills {
		if h.skills[skill] == nil {
			h.skills[skill] = &pool{}
		}
		h.skills[skill].members = append(h.skills[skill].members, m)
	}
}

// unregister removes m from the registry. The caller holds h.mu.
func (h *Hub) unregister(m *member) {
	delete(h.members, m.did)
	for _, skill := range m.skills {
		p := h.skills[skill]
		i := slices.Index(p.members, m)
		p.members = slices.Delete(p.members, i, i+1)
		if len(p.members) == 0 {
			delete(h.skills, skill)
		}
		if i < p.next {
			p.next-- // The later agents have moved up by one, so none loses its turn.
		}
	}
}
