package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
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

// joinURL returns the URL that is signed. On the wire an upgrade is plain
// HTTP, so its scheme is http or https.
func joinURL(hubURL string, skills []string) (string, error) {
	u, err := url.Parse(hubURL)
	if err != nil || u.Host == "" {
		return "", fmt.Errorf("%q is not a hub's URL, such as wss://hub.example", hubURL)
	}
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	if u.Scheme != "https" && (u.Scheme != "http" || !fetch.IsLocalhost(u.Host)) {
		return "", fmt.Errorf("%s: a hub is reached by wss://, or by ws:// on localhost", u.Redacted())
	}
	rest := url.URL{Path: cmp.Or(u.Path, "/"), RawQuery: url.Values{"skill": skills}.Encode()}
	return fetch.OriginOf(u) + rest.String(), nil
}

func (a *Agent) dial(ctx context.Context) (*session, error) {
	header := http.Header{}
	a.signer.Sign(auth.Message{Method: http.MethodGet, TargetURI: a.url}).SetHeaders(header)
	dialer := *cmp.Or(a.opts.Dialer, websocket.DefaultDialer)
	dialer.ReadBufferSize, dialer.WriteBufferPool = readBuffer, &writeBuffers
	address := strings.Replace(a.url, "http", "ws", 1)
	ctx, cancel := context.WithTimeout(ctx, 2*fetch.Timeout) // the hub has our document to fetch
	defer cancel()
	ws, resp, err := dialer.DialContext(ctx, address, header) //nolint:bodyclose // it is in memory
	if errors.Is(err, websocket.ErrBadHandshake) {
		reason, _ := io.ReadAll(resp.Body)
		return nil, fmt.Errorf("%s answered %s: %.300s", address, resp.Status,
			cmp.Or(auth.Challenge(resp.Header)["error_description"], strings.TrimSpace(string(reason))))
	} else if err != nil {
		return nil, fmt.Errorf("joining %s: %w", address, err)
	}
	return newSession(newSocket(ws, a.opts.Heartbeat, func() {}), a.opts.Wrap), nil
}

// stay keeps the agent joined until it is killed.
func (a *Agent) stay() {
	for s := a.session; ; {
		err := s.read(a.ctx, a.receive)
		a.mu.Lock()
		a.session, a.lost, a.back = nil, err, make(chan struct{})
		a.mu.Unlock()
		close(s.done)
		if a.ctx.Err() != nil {
			return
		}
		a.opts.Logger.Warn("lost the hub; joining again", "cause", err)
		if s = a.rejoin(); s == nil {
			return
		}
		a.opts.Logger.Info("joined again")
	}
}

func (a *Agent) rejoin() *session {
	for try := 0; pause(a.ctx, try) == nil; try++ {
		s, err := a.dial(a.ctx)
		a.mu.Lock()
		if a.session, a.lost = s, err; err == nil {
			s.settled = time.Now().Add(2 * maxPause)
			close(a.back)
		}
		a.mu.Unlock()
		if err == nil {
			return s
		}
	}
	return nil
}

var errClosed = errors.New("the agent is closed")

// connected returns the session, waiting for one if the hub is lost.
func (a *Agent) connected(ctx context.Context) (*session, error) {
	for {
		a.mu.Lock()
		s, lost, back := a.session, a.lost, a.back
		a.mu.Unlock()
		switch {
		case a.ctx.Err() != nil:
			return nil, errClosed
		case s != nil:
			return s, nil
		case ctx.Err() != nil:
			return nil, fmt.Errorf("the hub is gone (%s): %w", lost.Error(), ctx.Err())
		}
		select {
		case <-back:
		case <-ctx.Done():
		case <-a.ctx.Done():
		}
	}
}

const maxPause = 2 * time.Second

// pause waits longer with each try, and for a random time, so that the agents
// of a restarted hub do not all come back at once.
func pause(ctx context.Context, try int) error {
	longest := min(20*time.Millisecond<<min(try, 10), maxPause)
	select {
	case <-time.After(longest/2 + rand.N(longest/2)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
