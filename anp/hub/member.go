package hub

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/message"
)

// A member is the hub's end of one agent's connection.
//
// Nobody waits for another member's socket. Frames for it go into its outbox,
// which a goroutine empties; that goroutine exists only while there is work.
type member struct {
	// Fixed at construction.
	hub     *Hub
	did     string
	skills  []string
	limiter *rate.Limiter

	// Set at the upgrade, while writing is held. Nil if the upgrade failed.
	socket *socket
	conn   Conn // socket, or what wraps it

	writing sync.Mutex // held by the one goroutine that writes to conn

	// Guarded by hub.mu.
	outbox  [][]byte                       // nil stands for a ping
	queued  int                            // bytes in outbox
	open    map[string]map[string]question // by caller's DID, then message id
	load    int                            // questions in open
	benched time.Time                      // picked last until then
}

// serve reads and answers the agent's frames until its connection ends.
func (m *member) serve() {
	defer context.AfterFunc(m.hub.ctx, m.socket.close)()
	defer m.socket.close()
	for {
		data, err := m.conn.ReadMessage()
		if err != nil {
			m.hub.remove(m, err)
			return
		}
		m.respond(data)
	}
}

func (m *member) respond(data []byte) {
	id, o, err := m.hub.handle(m, data)
	response := agent.Response{JSONRPC: "2.0", ID: id}
	if err != nil {
		response.Error = rpcError(err)
	} else {
		response.Result = encode(o.result)
	}
	// An agent that does not read is stopped here, on its own goroutine.
	m.write(encode(response))

	if o.to != nil {
		m.hub.mu.Lock()
		o.to.push(o.incoming)
		m.hub.mu.Unlock()
	}
	if !o.reply || err != nil { // a worker is not to blame for being asked a lot
		m.throttle()
	}
}

// throttle holds up the reading goroutine of an agent that sends too fast.
func (m *member) throttle() { _ = m.limiter.Wait(m.hub.ctx) }

// accepts says whether the outbox has room for a message. It needs hub.mu.
func (m *member) accepts(frame []byte) error {
	if m.queued+len(frame) > m.hub.opts.MaxQueue {
		return message.RecipientUnreachable.Errorf("%s is not reading its messages", m.did)
	}
	return nil
}

// push puts a frame in the outbox. It needs hub.mu.
func (m *member) push(frame []byte) {
	m.outbox, m.queued = append(m.outbox, frame), m.queued+len(frame)
	if len(m.outbox) == 1 {
		m.hub.running.Go(m.flush)
	}
}

// flush writes until the outbox is empty. A frame stays in it while it is
// being written, so push starts no second flush.
func (m *member) flush() {
	m.hub.mu.Lock()
	defer m.hub.mu.Unlock()
	for len(m.outbox) > 0 {
		frame := m.outbox[0]
		m.hub.mu.Unlock()
		m.write(frame)
		m.hub.mu.Lock()
		m.outbox[0] = nil
		m.outbox, m.queued = m.outbox[1:], m.queued-len(frame)
	}
	m.outbox = nil
}

// write sends one frame. After a failure, serve ends and removes the member.
func (m *member) write(frame []byte) {
	m.writing.Lock()
	defer m.writing.Unlock()
	var err error
	switch {
	case m.socket == nil:
	case frame == nil:
		err = m.socket.ping()
	default:
		err = m.conn.WriteMessage(frame)
	}
	if err != nil {
		m.socket.close()
	}
}

// await notes a question put to m. It needs hub.mu.
func (m *member) await(caller, id string, q question) {
	if m.open == nil {
		m.open = map[string]map[string]question{}
	}
	if m.open[caller] == nil {
		m.open[caller] = map[string]question{}
	}
	m.open[caller][id] = q
	m.load++
}

// settle forgets a question, and reports whether it was open. It needs hub.mu.
func (m *member) settle(caller, id string) bool {
	if _, open := m.open[caller][id]; !open {
		return false
	}
	m.load--
	if delete(m.open[caller], id); len(m.open[caller]) == 0 {
		delete(m.open, caller)
	}
	return true
}
