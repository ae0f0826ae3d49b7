package hub

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/message"
)

// The errors of a [Cluster].
var (
	ErrAlreadyJoined = errors.New("this DID has joined already; each agent needs its own")
	ErrNotJoined     = errors.New("no such agent has joined")
)

// A Cluster connects the replicas of one hub. It knows which replica each agent
// is connected to, and carries requests between replicas without reading them.
// Package natshub implements it with NATS. This is our design, not ANP's.
//
// Its methods are safe for concurrent use, and each returns within a few seconds.
type Cluster interface {
	// Serve sets the function that answers requests to this replica. The hub
	// calls it once, before any other method. answer does not block.
	Serve(answer func(request []byte) []byte)

	// Register tells all replicas that the agent id is connected to this one,
	// until unregister is called. It returns [ErrAlreadyJoined] if the agent is
	// connected to any replica. The cluster calls lost when it can no longer be
	// sure that this is the only connection of id. lost does not block.
	Register(ctx context.Context, id string, skills []string, lost func()) (unregister func(), err error)

	// AskByAgent asks the replica that the agent id is connected to.
	// It returns [ErrNotJoined] if there is none.
	AskByAgent(ctx context.Context, id string, request []byte) ([]byte, error)

	// AskBySkill asks the replica of a random agent that has skill.
	// It returns [ErrNotJoined] if there is none.
	AskBySkill(ctx context.Context, skill string, request []byte) ([]byte, error)

	// AskAll asks every replica, and yields the answers that arrive in time.
	AskAll(ctx context.Context, request []byte) iter.Seq[[]byte]
}

// A replicaRequest has one of its two members. It is sent as one line of JSON.
// For a delivery, the frame follows that line unchanged.
type replicaRequest struct {
	Pick     *pickParams `json:"pick,omitzero"`
	Delivery *delivery   `json:"delivery,omitzero"`
}

type replicaAnswer struct {
	Candidate candidate    `json:"candidate,omitzero"` // to a pick
	NotJoined bool         `json:"notJoined,omitzero"` // to a delivery
	Error     *agent.Error `json:"error,omitzero"`
}

// answerReplica carries out another replica's request. That replica has verified
// the message, so this one does not.
func (h *Hub) answerReplica(request []byte) []byte {
	line, frame, _ := bytes.Cut(request, []byte("\n"))
	var req replicaRequest
	var answer replicaAnswer
	err := json.Unmarshal(line, &req)
	if err == nil && req.Pick != nil {
		answer.Candidate = h.pickHere(*req.Pick)
	}
	if err == nil && req.Delivery != nil {
		req.Delivery.frame = frame
		err = h.deliverHere(*req.Delivery)
	}
	if errors.Is(err, ErrNotJoined) {
		answer.NotJoined = true
	} else if err != nil {
		answer.Error = agent.ErrorFor(err)
	}
	return encode(answer)
}

// joinCluster registers m with the other replicas, and sets m.leaveCluster.
func (h *Hub) joinCluster(ctx context.Context, m *member) error {
	if h.opts.Cluster == nil {
		m.leaveCluster = func() {}
		return nil
	}
	unregister, err := h.opts.Cluster.Register(ctx, m.did, m.skills, m.drop)
	if errors.Is(err, ErrAlreadyJoined) {
		return err
	}
	if err != nil {
		return h.clusterFailed(err)
	}
	m.leaveCluster = unregister
	return nil
}

// deliverInCluster gives d to the replica that its recipient is connected to. It
// returns [ErrNotJoined] if there is no such replica.
func (h *Hub) deliverInCluster(d delivery) error {
	if h.opts.Cluster == nil {
		return ErrNotJoined
	}
	request := slices.Concat(encode(replicaRequest{Delivery: &d}), []byte("\n"), d.frame)
	data, err := h.opts.Cluster.AskByAgent(h.ctx, d.To, request)
	if errors.Is(err, ErrNotJoined) {
		return err
	}
	var answer replicaAnswer
	if err == nil {
		err = json.Unmarshal(data, &answer)
	}
	switch {
	case err != nil:
		return h.clusterFailed(err)
	case answer.NotJoined:
		return ErrNotJoined
	case answer.Error != nil:
		return answer.Error
	}
	return nil
}

// pickInCluster picks an agent on any replica. The cluster chooses a replica, and
// that replica picks among its own agents by its [Choice].
func (h *Hub) pickInCluster(want pickParams) (pickResult, error) {
	request := encode(replicaRequest{Pick: &want})
	data, err := h.opts.Cluster.AskBySkill(h.ctx, want.Skill, request)
	if errors.Is(err, ErrNotJoined) {
		return candidate{}.result(want)
	}
	best := candidateIn(data)
	if best.DID != "" && !best.Penalized {
		return best.result(want)
	}

	// That replica is down, or its agents have failed. Another may have a better one.
	for data := range h.opts.Cluster.AskAll(h.ctx, request) {
		other := candidateIn(data)
		if other.DID == "" {
			continue
		}
		best = other
		if !best.Penalized {
			break
		}
	}
	if best.DID == "" && err != nil {
		return pickResult{}, h.clusterFailed(err)
	}
	return best.result(want)
}

func candidateIn(data []byte) candidate {
	var answer replicaAnswer
	_ = json.Unmarshal(data, &answer) // A missing or broken answer names no candidate.
	return answer.Candidate
}

// clusterFailed logs the cause, and returns an error that an agent may read.
func (h *Hub) clusterFailed(cause error) error {
	h.opts.Logger.Warn("the other replicas could not be reached", "error", cause)
	return message.RecipientUnreachable.Errorf("the hub cannot reach its other replicas; try again")
}
