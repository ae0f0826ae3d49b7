package hub

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/protocols/anp/message"
)

// A member is the hub's end of one agent's connection.
//
// No goroutine waits for another member's socket. It puts the frame into that
// member's outbox. A goroutine writes the outbox, and ends when it is empty.
type member struct {
	// Fixed before the member is registered.
	hub          *Hub
	did          string
	skills       []string
	repeatable   []string // those of its skills that are safe to repeat
	limiter      *rate.Limiter
	leaveCluster func()

	// Set once by attach. They stay nil if the upgrade fails.
	socket *socket
	conn   Conn // socket, or what wraps it

	writing    sync.Mutex   // held by the one goroutine that writes to conn
	background atomic.Int32 // requests that are waiting for another replica or hub

	// Guarded by hub.mu.
	outbox         [][]byte                       // nil stands for a ping
	queued         int                            // bytes in outbox
	open           map[string]map[string]question // asked of this agent: by the caller's DID, then message id
	load           int                            // questions in open
	forwarded      map[messageKey]time.Time       // asked by this agent of agents on other hubs, and when
	penalizedUntil time.Time                      // picked last until then
	dropped        bool                           // the hub has decided to end the connection
}

// A question is one that the hub has accepted and that has no reply yet. From
// these the hub knows each agent's load, and whom to tell when an agent is gone.
type question struct {
	asked  time.Time
	digest string
}

// attach gives m its connection. The caller holds m.writing.
func (m *member) attach(s *socket) {
	m.conn = s
	if m.hub.opts.Wrap != nil {
		m.conn = m.hub.opts.Wrap(m.did, s)
	}
	m.hub.mu.Lock()
	m.socket = s
	dropped := m.dropped
	m.hub.mu.Unlock()
	if dropped {
		s.close()
	}
}

// drop ends the connection, now or as soon as there is one. It does not wait.
func (m *member) drop() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	m.dropLocked()
}

// dropLocked is drop for a caller that holds hub.mu.
func (m *member) dropLocked() {
	m.dropped = true
	if m.socket != nil && m.hub.ctx.Err() == nil {
		m.hub.running.Go(m.socket.close)
	}
}

// readLoop reads and answers the agent's frames until its connection ends.
func (m *member) readLoop() {
	defer m.socket.close()
	for {
		data, err := m.conn.ReadMessage()
		if err != nil {
			m.hub.remove(m, err)
			return
		}
		wasReply := m.hub.handle(m, data)
		if !wasReply { // A worker that is asked a lot must be able to reply a lot.
			m.throttle()
		}
	}
}

// throttle makes the reading goroutine wait if the agent sends too fast.
func (m *member) throttle() { _ = m.limiter.Wait(m.hub.ctx) }

// respond answers one of the agent's requests. It blocks if the agent does not
// read, so call it only on a goroutine that works for this agent.
func (m *member) respond(id []byte, result any, err error) {
	m.write(encodeResponse(id, result, err))
}

var errTooManyRemote = message.RateLimited.Errorf("you have %d requests on their way to other hubs", MaxRemote)

// respondInBackground is for a request that needs another replica or hub. The
// agent's other requests must not wait for that. It reports whether work was started.
func (m *member) respondInBackground(id []byte, work func() (any, error)) bool {
	if m.background.Load() >= MaxRemote {
		m.respond(id, nil, errTooManyRemote)
		return false
	}
	m.background.Add(1)
	m.hub.running.Go(func() {
		defer m.background.Add(-1)
		result, err := work()
		m.respond(id, result, err)
	})
	return true
}

// enqueue puts a frame in the outbox. The caller holds hub.mu.
func (m *member) enqueue(frame []byte) {
	if m.hub.ctx.Err() != nil {
		return
	}
	m.outbox = append(m.outbox, frame)
	m.queued += len(frame)
	if len(m.outbox) == 1 {
		m.hub.running.Go(m.writeOutbox)
	}
}

// writeOutbox writes until the outbox is empty. A frame stays in the outbox while
// it is being written, so enqueue starts no second goroutine.
func (m *member) writeOutbox() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	for len(m.outbox) > 0 {
		frame := m.outbox[0]
		m.hub.mu.Unlock()
		m.write(frame)
		m.hub.mu.Lock()
		m.outbox[0] = nil
		m.outbox = m.outbox[1:]
		m.queued -= len(frame)
	}
	m.outbox = nil
}

// write sends one frame. After a failure, readLoop ends and removes the member.
func (m *member) write(frame []byte) {
	m.writing.Lock()
	defer m.writing.Unlock()
	if m.socket == nil {
		return
	}
	var err error
	if frame == nil {
		err = m.socket.ping()
	} else {
		err = m.conn.WriteMessage(frame)
	}
	if err != nil {
		m.socket.close()
	}
}

// addQuestion records a question that m was asked. The caller holds hub.mu.
func (m *member) addQuestion(caller, id string, q question) {
	if m.open == nil {
		m.open = map[string]map[string]question{}
	}
	if m.open[caller] == nil {
		m.open[caller] = map[string]question{}
	}
	m.open[caller][id] = q
	m.load++
}

// removeQuestion forgets a question, and reports whether it was open. The caller
// holds hub.mu.
func (m *member) removeQuestion(caller, id string) bool {
	if _, ok := m.open[caller][id]; !ok {
		return false
	}
	m.load--
	delete(m.open[caller], id)
	if len(m.open[caller]) == 0 {
		delete(m.open, caller)
	}
	return true
}
