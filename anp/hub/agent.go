package hub

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
)

// AgentOptions tune an [Agent]. The zero value makes one that only calls.
type AgentOptions struct {
	// Skills are what the agent offers, by name.
	Skills map[string]Handler
	// Resolver finds other agents' documents. By default it fetches from public
	// HTTPS addresses, and from localhost if the agent's own DID is there.
	Resolver auth.Resolver
	// Dialer reaches the hub; by default, [websocket.DefaultDialer].
	Dialer *websocket.Dialer
	// Wrap, if set, may stand between the agent and each connection to the hub.
	Wrap func(Conn) Conn
	// Logger is told of lost connections and of messages that were refused.
	Logger *slog.Logger

	Heartbeat time.Duration // the hub's; 5 seconds
}

// An Agent is a member of a hub. It answers for its skills, calls other
// agents, and joins again whenever its connection is lost. It is safe for
// concurrent use.
type Agent struct {
	// Fixed at construction.
	signer   auth.Signer
	url      string // of the hub, with http or https and our skills
	opts     AgentOptions
	ctx      context.Context // ends at Kill
	cancel   context.CancelFunc
	running  sync.WaitGroup // all of the agent's goroutines
	handlers chan struct{}  // a semaphore, never closed
	answers  answers

	mu      sync.Mutex
	session *session      // nil while the hub is lost
	lost    error         // why it is
	back    chan struct{} // closed when it is found again
}

// Join connects to the hub at hubURL, such as "wss://hub.example", as id, whose
// document must be published. ctx bounds the joining only. opts may be nil.
func Join(ctx context.Context, hubURL string, id *did.Identity, opts *AgentOptions) (*Agent, error) {
	o := *cmp.Or(opts, &AgentOptions{})
	o.Heartbeat, o.Logger = cmp.Or(o.Heartbeat, defaultHeartbeat), cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(fetch.For(id.Host()), nil)
	}
	u, err := joinURL(hubURL, slices.Sorted(maps.Keys(o.Skills)))
	if err != nil {
		return nil, err
	}
	a := &Agent{signer: auth.Signer{Identity: id}, url: u, opts: o, handlers: make(chan struct{}, maxHandlers)}
	if a.session, err = a.dial(ctx); err != nil {
		return nil, err
	}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	a.running.Go(a.stay)
	return a, nil
}

// Kill ends the agent as a crash would: with no goodbye, and no reply to the
// questions that it holds. It does not wait, so a [Handler] may call it.
func (a *Agent) Kill() { a.cancel() }

// Close is [Agent.Kill], and returns when all is finished. The hub tells
// whoever was waiting for a reply. It is safe to repeat.
func (a *Agent) Close() {
	a.Kill()
	a.running.Wait()
}
