// Package a2aserve serves any A2A agent over HTTP, safely.
//
// [New] takes the agent and its card and returns an [http.Handler] that speaks
// A2A 1.0 as JSON-RPC and as REST, and A2A 0.3 as JSON-RPC, all at one URL.
// gRPC is left out.
//
// The protocol is the SDK's work, and server.go wires it up. Each other file
// closes one gap between the SDK's defaults and a server that can face
// strangers:
//
//	card.go      a card that names a working URL
//	http.go      one URL for all bindings, and limits on a request
//	gate.go      bad calls are refused, with the reason
//	calls.go     only a task's owner follows or cancels it
//	executor.go  every task ends
//	feed.go      no task waits for a reader
//	push.go      no task waits for a webhook
//	address.go   no webhook leads behind the firewall
//	close.go     stopping without losing work
package a2aserve

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
)

// Options configures a [Server]. The zero value suits an agent on loopback.
type Options struct {
	// PublicURL is the address that the card gives. By default that is the
	// one at which the card was asked for, which is right except behind a proxy.
	PublicURL string
	// Store keeps the tasks, by default in memory. The caller closes it.
	Store *store.Store
	// Auth tells callers apart. Without it only this machine may call, and
	// all callers share one set of tasks.
	Auth *Auth
	// Push says where push notifications may go, if the card offers them.
	Push Push
	// WriteTimeout is how long a caller may leave a reply unread before it is
	// dropped. The default is 30 seconds.
	WriteTimeout time.Duration
	// Logger hears of failed agents and webhooks. The default is silence.
	Logger *slog.Logger
}

// Auth is a way to know who calls. The card stays public.
type Auth struct {
	// Require is middleware that refuses a request without good credentials.
	Require func(http.Handler) http.Handler
	// Caller names the sender of a request that Require has let through. A
	// task belongs to the name that started it.
	Caller func(context.Context) string
	// Scheme is how the card tells callers what to send, under Name.
	Name   a2a.SecuritySchemeName
	Scheme a2a.SecurityScheme
}

// Bearer admits those who hold one of the tokens or, if there are none, anyone
// on this machine.
func Bearer(tokens httpserve.Tokens) *Auth {
	auth := &Auth{Require: tokens.Require, Caller: httpserve.Caller}
	if len(tokens) > 0 {
		auth.Name, auth.Scheme = "bearer", a2a.HTTPAuthSecurityScheme{Scheme: "Bearer"}
	}
	return auth
}

// Server is an agent's HTTP handler.
type Server struct {
	opts    Options
	card    *a2a.AgentCard
	prefix  string // the path of the public URL
	started time.Time

	guarded               http.Handler // everything
	api                   http.Handler // everything but the card
	jsonrpc, rest, legacy http.Handler
	executor              *executor
	pusher                *pusher

	closing                atomic.Bool
	stopTasks, stopSending context.CancelFunc
}

// New returns a server for the agent. It fills in the card's interfaces and
// security, on a copy. opts may be nil.
func New(agent a2asrv.AgentExecutor, card *a2a.AgentCard, opts *Options) (*Server, error) {
	o := *cmp.Or(opts, &Options{})
	o.Store = cmp.Or(o.Store, store.Memory())
	o.Auth = cmp.Or(o.Auth, Bearer(nil))
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	o.WriteTimeout = cmp.Or(o.WriteTimeout, 30*time.Second)
	o.PublicURL = strings.TrimRight(o.PublicURL, "/")
	public, err := url.Parse(o.PublicURL)
	if err != nil || o.PublicURL != "" && !isWebURL(public) {
		return nil, fmt.Errorf("public URL %q is not like https://agent.example", o.PublicURL)
	}
	enforcer, err := a2asrv.NewAgentCardEnforcer(card)
	if err != nil {
		return nil, fmt.Errorf("agent card: %w", err)
	}
	guard, err := newAddressGuard(o.Push)
	if err != nil {
		return nil, err
	}

	s := &Server{opts: o, card: card, prefix: public.Path, started: time.Now()}
	feeds := &feeds{tasks: map[a2a.TaskID]*feed{}}
	calls := &calls{store: o.Store, feeds: feeds}
	calls.open, s.stopSending = context.WithCancel(context.Background())
	s.pusher = &pusher{addressGuard: guard, store: o.Store, logger: o.Logger, open: calls.open, backlogs: map[webhookID][]store.Notice{}}
	s.executor = &executor{AgentExecutor: agent, store: o.Store, feeds: feeds, logger: o.Logger}
	s.executor.allowed, s.stopTasks = context.WithCancel(context.Background())
	onPanic := func(cause any) error { // the stack is for the log, not the caller
		o.Logger.Error("panic", "cause", cause, "stack", string(debug.Stack()))
		return a2a.ErrInternalError
	}

	handler := a2asrv.NewHandler(s.executor,
		a2asrv.WithTaskStore(o.Store),
		a2asrv.WithUpdateMaterializer(taskstore.NewFullUpdateMaterializer(tasks.Apply)),
		a2asrv.WithEventQueueManager(feeds),
		a2asrv.WithPushNotifications(o.Store.Webhooks(), s.pusher),
		a2asrv.WithCallInterceptors(gate{server: s}, enforcer),
		a2asrv.WithExecutionPanicHandler(onPanic),
		a2asrv.WithLogger(o.Logger),
	).(*a2asrv.InterceptedHandler)
	calls.RequestHandler, handler.Handler = handler.Handler, calls

	transport := []a2asrv.TransportOption{
		a2asrv.WithTransportKeepAlive(15 * time.Second),
		a2asrv.WithTransportPanicHandler(onPanic),
	}
	s.jsonrpc = a2asrv.NewJSONRPCHandler(handler, transport...)
	s.rest = a2asrv.NewRESTHandler(handler, transport...)
	s.legacy = a2av0.NewJSONRPCHandler(handler, transport...)
	s.api = o.Auth.Require(http.HandlerFunc(s.serveAPI))
	s.guarded = httpserve.Guard(o.PublicURL, http.HandlerFunc(s.route))

	for _, notice := range o.Store.Interrupted() {
		s.pusher.enqueue(notice)
	}
	return s, nil
}

func isWebURL(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}
