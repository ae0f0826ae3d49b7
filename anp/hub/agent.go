package hub

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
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
	// Repeatable names the skills that do no harm if they run twice, such as a
	// lookup. Only a call of those moves to another agent when this one fails.
	Repeatable []string
	// Resolver finds other agents' documents. By default it fetches from public
	// HTTPS addresses, and from localhost if the agent's own DID is there.
	Resolver auth.Resolver
	// Dialer reaches the hub; by default, [websocket.DefaultDialer].
	Dialer *websocket.Dialer
	// Header is added to the request that joins, for example for a proxy.
	Header http.Header
	// Wrap, if set, wraps each connection to the hub.
	Wrap func(Conn) Conn
	// Nonces, if set, records each question before it runs, so that it is not run
	// again after a restart. Without it, the agent refuses a question that was
	// signed before it joined.
	Nonces auth.NonceStore
	// Logger is told of lost connections and of messages that were refused.
	Logger *slog.Logger

	Heartbeat time.Duration // the hub's; 5 seconds
}

func (o *AgentOptions) setDefaults(id *did.Identity) {
	o.Heartbeat = cmp.Or(o.Heartbeat, defaultHeartbeat)
	o.Dialer = cmp.Or(o.Dialer, websocket.DefaultDialer)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	if o.Resolver == nil {
		o.Resolver = did.NewResolver(fetch.For(id.Host()), nil)
	}
}

// An Agent is a member of a hub. It answers for its skills, calls other
// agents, and joins again whenever its connection is lost. It is safe for
// concurrent use.
type Agent struct {
	// Fixed at construction.
	signer   auth.Signer
	started  time.Time
	url      string // of the hub, with http or https and our skills
	opts     AgentOptions
	ctx      context.Context // ends at Kill
	cancel   context.CancelFunc
	running  sync.WaitGroup // all of the agent's goroutines
	handlers chan struct{}  // a semaphore, never closed
	answers  answerCache

	mu          sync.Mutex
	session     *session      // nil while there is no connection
	lastErr     error         // why there is none
	reconnected chan struct{} // closed when there is one again
}

// Join connects to the hub at hubURL, such as "wss://hub.example", as id, whose
// document must be published. ctx bounds the joining only. opts may be nil.
func Join(ctx context.Context, hubURL string, id *did.Identity, opts *AgentOptions) (*Agent, error) {
	a := &Agent{signer: auth.Signer{Identity: id}, started: time.Now(), handlers: make(chan struct{}, maxHandlers)}
	if opts != nil {
		a.opts = *opts
	}
	a.opts.setDefaults(id)

	u, err := parseHubURL(hubURL)
	if err != nil {
		return nil, err
	}
	skills := slices.Sorted(maps.Keys(a.opts.Skills))
	for _, skill := range a.opts.Repeatable {
		if a.opts.Skills[skill] == nil {
			return nil, fmt.Errorf("the repeatable skill %q is not one of the agent's skills", skill)
		}
	}
	u.RawQuery = url.Values{"skill": skills, "repeatable": a.opts.Repeatable}.Encode()
	a.url = u.String()

	a.session, err = a.dial(ctx)
	if err != nil && strings.Contains(err.Error(), auth.ErrOlderThanRecord.Error()) {
		// We signed while the hub was starting. It has answered, so now it is ready.
		a.session, err = a.dial(ctx)
	}
	if err != nil {
		return nil, err
	}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	a.running.Go(a.reconnectLoop)
	return a, nil
}

// Kill ends the agent as a crash would: it tells the hub nothing, and does not
// reply to its open questions. Kill does not wait, so a [Handler] may call it.
func (a *Agent) Kill() { a.cancel() }

// Close is [Agent.Kill], and returns when all is finished. The hub tells
// whoever was waiting for a reply. It is safe to repeat.
func (a *Agent) Close() {
	a.Kill()
	a.running.Wait()
}
