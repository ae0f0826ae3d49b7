package hub

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

// Options tune a [Hub]. The zero value gives the defaults.
type Options struct {
	// DID is the hub's own. The default is that of its domain, such as
	// did:wba:hub.example, which is what [MessageService] tells agents to name.
	DID string
	// Key signs the messages that the hub forwards to other hubs. The default is a
	// new key. Replicas that share an origin must share the key.
	Key ed25519.PrivateKey
	// Resolver finds the documents of agents and of other hubs. By default it
	// caches them and fetches from public HTTPS addresses only.
	Resolver auth.Resolver
	// Client reaches other hubs. The default is [fetch.Public].
	Client *http.Client
	// Allow decides who may join, and who may send questions from another hub. By
	// default anyone with a DID may.
	Allow func(id string) bool
	// Nonces remembers the signed HTTP requests that were accepted; see [auth.Options].
	Nonces auth.NonceStore
	// Cluster, if set, makes this hub one of several replicas that act as one.
	Cluster Cluster
	// Choice picks among the agents that have a skill; [RoundRobin] by default.
	Choice Choice
	// Wrap, if set, wraps the connection of each agent that joins.
	Wrap func(id string, conn Conn) Conn
	// Logger is told who joins, leaves or is refused.
	Logger *slog.Logger

	Heartbeat     time.Duration // 5 seconds; give the agents the same
	AnswerTimeout time.Duration // 20 seconds, checked once a heartbeat
	MaxAgents     int           // 20,000
	MaxQueue      int           // bytes waiting for one agent; 32 MiB, of which one caller can fill a quarter
	Rate          int           // frames a second from one agent, not counting its replies; 2,000
}

func (o *Options) setDefaults() {
	o.Heartbeat = cmp.Or(o.Heartbeat, defaultHeartbeat)
	o.AnswerTimeout = cmp.Or(o.AnswerTimeout, 20*time.Second)
	o.MaxAgents = cmp.Or(o.MaxAgents, 20_000)
	o.MaxQueue = cmp.Or(o.MaxQueue, 32<<20)
	o.Rate = cmp.Or(o.Rate, 2000)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Key == nil {
		_, o.Key, _ = ed25519.GenerateKey(nil) // The system's random source cannot fail.
	}
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(nil, nil)
	}
	if o.Nonces == nil {
		o.Nonces = auth.NewMemoryNonces(0)
	}
}

// A Hub passes messages between the agents that have joined it, and to and from
// other hubs. It is an [http.Handler]. Serve it at the root of its origin, so
// that other hubs can also fetch its DID document.
type Hub struct {
	// Fixed at construction.
	opts       Options
	identity   *did.Identity
	operations operationLog
	mux        *http.ServeMux
	client     *http.Client    // signs as identity
	forwards   chan struct{}   // a semaphore for requests to other hubs; never closed
	ctx        context.Context // ends at Close
	cancel     context.CancelFunc
	running    sync.WaitGroup // all of the hub's goroutines

	mu      sync.Mutex
	members map[string]*member // by DID
	skills  map[string]*pool
}

// New returns a hub that agents know as origin, such as "https://hub.example".
// opts may be nil. Close it when you are done.
func New(origin string, opts *Options) *Hub {
	h := &Hub{
		mux:      http.NewServeMux(),
		forwards: make(chan struct{}, maxForwards),
		members:  map[string]*member{},
		skills:   map[string]*pool{},
	}
	if opts != nil {
		h.opts = *opts
	}
	h.opts.setDefaults()
	h.ctx, h.cancel = context.WithCancel(context.Background())

	name, err := did.Parse(h.opts.DID)
	if err != nil { // None was given.
		name = domainDID(origin)
	}
	h.identity = name.WithKey(h.opts.Key)
	h.client = auth.NewClient(h.identity, h.opts.Client)

	// Agents and other hubs both sign their requests. The allow-list is about
	// agents, so it does not apply to the DID of another hub.
	forHubs := auth.Options{Resolver: h.opts.Resolver, Nonces: h.opts.Nonces, Observe: h.noteRefusal}
	forAgents := forHubs
	forAgents.Allow = h.opts.Allow
	h.mux.Handle("GET /", auth.NewVerifier(origin, &forAgents).Middleware(http.HandlerFunc(h.join)))
	verified := auth.NewVerifier(origin, &forHubs).Middleware(http.HandlerFunc(h.serveOtherHub))
	h.mux.Handle("POST /", http.MaxBytesHandler(h.refuseStrangers(origin, verified), MaxFrame))
	h.mux.Handle("GET "+h.identity.DocumentPath(), h.identity.Handler())

	if h.opts.Cluster != nil {
		h.opts.Cluster.Serve(h.answerReplica)
	}
	h.running.Go(h.heartbeatLoop)
	return h
}

// ServeHTTP serves agents that join, other hubs, and the hub's DID document.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.mux.ServeHTTP(w, r) }

// Close disconnects every agent and returns when all is finished. An
// [http.Server] does not close WebSockets itself. It is safe to repeat.
func (h *Hub) Close() {
	h.mu.Lock()
	for _, m := range h.members {
		m.dropLocked()
	}
	h.cancel() // While holding mu, so that no agent is added after it.
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) noteRefusal(_ context.Context, report *auth.Report) {
	refusal, ok := errors.AsType[*auth.Error](report.Err())
	if !ok {
		return
	}
	h.opts.Logger.Warn("refused", "error", refusal)
	if refusal.Code == auth.InvalidSignature {
		h.forgetDocument(report.Signature.DID) // Another hub may have restarted with a new key.
	}
}

var upgrader = websocket.Upgrader{ReadBufferSize: readBuffer, WriteBufferPool: &writeBuffers, HandshakeTimeout: 10 * time.Second}

// join turns a verified request into an agent's WebSocket connection.
func (h *Hub) join(w http.ResponseWriter, r *http.Request) {
	skills := r.URL.Query()["skill"]
	slices.Sort(skills)
	m := &member{
		hub:        h,
		did:        auth.Caller(r.Context()),
		skills:     slices.Compact(skills),
		repeatable: r.URL.Query()["repeatable"],
		limiter:    rate.NewLimiter(rate.Limit(h.opts.Rate), h.opts.Rate),
	}
	if err := errors.Join(checkSkills(m.skills), checkSkills(m.repeatable)); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}

	// Register before the upgrade, so that an agent can be picked as soon as it
	// knows that it has joined. A message for it waits for this lock until then.
	m.writing.Lock()
	defer m.writing.Unlock()
	err := h.add(r.Context(), m)
	if errors.Is(err, ErrAlreadyJoined) {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	defer h.running.Done()

	ws, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		h.remove(m, err) // Upgrade has sent the response.
		return
	}
	m.attach(newSocket(ws, h.opts.Heartbeat, m.throttle))
	h.opts.Logger.Info("joined", "did", m.did, "skills", m.skills)
	h.running.Go(m.readLoop) // Returning from the handler frees net/http's buffers and stack.
}

func checkSkills(skills []string) error {
	badName := slices.ContainsFunc(skills, func(name string) bool { return name == "" || len(name) > MaxSkill })
	if badName || len(skills) > MaxSkills {
		return fmt.Errorf("an agent may have %d skills, each of 1 to %d bytes", MaxSkills, MaxSkill)
	}
	return nil
}

// add registers m with the other replicas, if there are any, and with this hub.
// If it succeeds, the caller must call h.running.Done.
func (h *Hub) add(ctx context.Context, m *member) error {
	if err := h.joinCluster(ctx, m); err != nil {
		return err
	}
	if err := h.addHere(m); err != nil {
		m.leaveCluster()
		return err
	}
	return nil
}

func (h *Hub) addHere(m *member) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ctx.Err() != nil:
		return errors.New("the hub is shutting down")
	case h.members[m.did] != nil:
		return ErrAlreadyJoined
	case len(h.members) >= h.opts.MaxAgents:
		return fmt.Errorf("the hub is full, at %d agents", h.opts.MaxAgents)
	}
	h.register(m)
	h.running.Add(1)
	return nil
}

// remove forgets m, and tells everyone who is waiting for its reply.
func (h *Hub) remove(m *member, cause error) {
	m.leaveCluster()
	h.mu.Lock()
	h.unregister(m)
	// If the hub ended the connection, the agent has not failed. It will join
	// again, and its callers will ask it again.
	if !m.dropped {
		h.abandon(m, "left", func(question) bool { return true })
	}
	h.mu.Unlock()
	h.opts.Logger.Info("left", "did", m.did, "cause", cause)
}

func (h *Hub) heartbeatLoop() {
	ticker := time.NewTicker(h.opts.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-h.ctx.Done():
			return
		case now := <-ticker.C:
			h.heartbeat(now)
		}
	}
}

// heartbeat pings every agent, and gives up on the questions that are overdue.
func (h *Hub) heartbeat(now time.Time) {
	overdue := func(q question) bool { return now.Sub(q.asked) > h.opts.AnswerTimeout }
	callHasEnded := func(_ messageKey, asked time.Time) bool { return now.Sub(asked) > callTimeout }
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, m := range h.members {
		if h.abandon(m, "timed out", overdue) {
			m.penalizedUntil = now.Add(penaltyTime)
		}
		maps.DeleteFunc(m.forwarded, callHasEnded)
		m.enqueue(nil)
	}
}
