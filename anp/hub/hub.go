package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// Options tune a [Hub]. The zero value gives the defaults.
type Options struct {
	// DID is the hub's own, which it names in its capabilities. The default is
	// that of its domain, such as did:wba:hub.example. You publish the document.
	DID string
	// Resolver finds agents' documents. By default it caches them and fetches
	// from public HTTPS addresses only.
	Resolver auth.Resolver
	// Allow decides who may join. By default anyone with a DID may.
	Allow func(id string) bool
	// Choice picks among the agents that have a skill; [RoundRobin] by default.
	Choice Choice
	// Wrap, if set, may stand between the hub and each agent that joins.
	Wrap func(id string, conn Conn) Conn
	// Logger is told who joins, leaves or is refused.
	Logger *slog.Logger

	Heartbeat     time.Duration // 5 seconds; give the agents the same
	AnswerTimeout time.Duration // 20 seconds, checked once a heartbeat
	MaxAgents     int           // 20,000
	MaxQueue      int           // bytes waiting for one agent; 32 MiB, of which one caller can fill a quarter
	Rate          int           // frames a second from one agent, beside its replies; 2,000
}

// A Hub passes messages between the agents that have joined it. It is an
// [http.Handler], and may be served at any path.
type Hub struct {
	// Fixed at construction.
	opts    Options
	handler http.Handler
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	running sync.WaitGroup // all of the hub's goroutines

	mu      sync.Mutex
	members map[string]*member // by DID
	skills  map[string]*pool
}

// New returns a hub that agents know as origin, such as "https://hub.example".
// opts may be nil. Close it when you are done.
func New(origin string, opts *Options) *Hub {
	o := *cmp.Or(opts, &Options{})
	o.Heartbeat, o.AnswerTimeout = cmp.Or(o.Heartbeat, defaultHeartbeat), cmp.Or(o.AnswerTimeout, 20*time.Second)
	o.MaxAgents, o.MaxQueue, o.Rate = cmp.Or(o.MaxAgents, 20_000), cmp.Or(o.MaxQueue, 32<<20), cmp.Or(o.Rate, 2000)
	_, host, _ := strings.Cut(strings.TrimSuffix(origin, "/"), "://")
	o.DID = cmp.Or(o.DID, did.DID{Method: "wba", Host: host}.String())
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(nil, nil)
	}
	h := &Hub{opts: o, members: map[string]*member{}, skills: map[string]*pool{}}
	verifier := auth.NewVerifier(origin, &auth.Options{Resolver: o.Resolver, Allow: o.Allow, Observe: h.logRefusal})
	h.handler = verifier.Middleware(http.HandlerFunc(h.join))
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.running.Go(h.beat)
	return h
}

// ServeHTTP lets an agent join, if its request is signed.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.handler.ServeHTTP(w, r) }

// Close hangs up on every agent and returns when all is finished. An
// [http.Server] does not close WebSockets itself. It is safe to repeat.
func (h *Hub) Close() {
	h.mu.Lock()
	h.cancel() // under mu, so that nobody is admitted after it
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) logRefusal(_ context.Context, r *auth.Report) {
	if r.Err() != nil {
		h.opts.Logger.Warn("refused", "error", r.Err())
	}
}

var upgrader = websocket.Upgrader{ReadBufferSize: readBuffer, WriteBufferPool: &writeBuffers, HandshakeTimeout: 10 * time.Second}

func (h *Hub) join(w http.ResponseWriter, r *http.Request) {
	m := &member{
		hub:     h,
		did:     auth.Caller(r.Context()),
		skills:  slices.Compact(slices.Sorted(slices.Values(r.URL.Query()["skill"]))),
		limiter: rate.NewLimiter(rate.Limit(h.opts.Rate), h.opts.Rate),
	}
	// Register first, so that an agent can be picked as soon as it knows that
	// it has joined. Anything sent to it meanwhile waits for this lock.
	m.writing.Lock()
	defer m.writing.Unlock()
	if status, err := h.admit(m); err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	defer h.running.Done()
	ws, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		h.remove(m, err) // Upgrade has answered
		return
	}
	m.socket = newSocket(ws, h.opts.Heartbeat, m.throttle)
	m.conn = m.socket
	if h.opts.Wrap != nil {
		m.conn = h.opts.Wrap(m.did, m.conn)
	}
	h.opts.Logger.Info("joined", "did", m.did, "skills", m.skills)
	h.running.Go(m.serve) // returning frees net/http's buffers and stack
}

// admit registers m and counts its handler as running, or says why not.
func (h *Hub) admit(m *member) (status int, err error) {
	if len(m.skills) > MaxSkills || slices.ContainsFunc(m.skills, func(s string) bool { return s == "" || len(s) > MaxSkill }) {
		return http.StatusBadRequest, fmt.Errorf("an agent may have %d skills, each of 1 to %d bytes", MaxSkills, MaxSkill)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ctx.Err() != nil:
		return http.StatusServiceUnavailable, errors.New("the hub is shutting down")
	case h.members[m.did] != nil:
		return http.StatusConflict, errors.New("this DID has joined already; each agent needs its own")
	case len(h.members) >= h.opts.MaxAgents:
		return http.StatusServiceUnavailable, fmt.Errorf("the hub is full, at %d agents", h.opts.MaxAgents)
	}
	h.register(m)
	h.running.Add(1)
	return 0, nil
}

// remove forgets m, and tells everyone who is waiting for it.
func (h *Hub) remove(m *member, cause error) {
	h.mu.Lock()
	h.unregister(m)
	if h.ctx.Err() == nil { // at Close nobody has failed: callers will ask the same agent again
		h.abandon(m, "left", func(question) bool { return true })
	}
	h.mu.Unlock()
	h.opts.Logger.Info("left", "did", m.did, "cause", cause)
}

// beat pings every agent, and gives up on questions that are overdue.
func (h *Hub) beat() {
	ticker := time.NewTicker(h.opts.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-h.ctx.Done():
			return
		case now := <-ticker.C:
			h.mu.Lock()
			for _, m := range h.members {
				if h.abandon(m, "timed out", func(q question) bool { return now.Sub(q.asked) > h.opts.AnswerTimeout }) {
					m.benched = now.Add(benchTime)
				}
				m.push(nil)
			}
			h.mu.Unlock()
		}
	}
}
