// Package a2aserve serves any A2A agent over HTTP, safely.
//
// [New] takes the agent and its card, and returns an [http.Handler]. At one URL
// it speaks A2A 1.0 as JSON-RPC and as REST, and A2A 0.3 as JSON-RPC. gRPC is
// left out.
//
// The SDK implements the protocol. This package adds what a server needs before
// strangers can use it. Read server.go first; a request then passes through:
//
//	http.go         picks the binding, and limits the request's size
//	card.go         serves a card with a URL that works
//	validator.go    refuses a bad call, with the reason
//	handler.go      lets only a task's owner follow or cancel it
//	repeats.go      answers a message that is sent again with its first task
//	executor.go     runs the agent once its task is stored, and makes sure that it ends
//	queues.go       passes events on, without waiting for a slow reader
//	webhooks.go     stores webhooks, and checks their addresses
//	push.go         posts events to webhooks, and retries
//	workarounds.go  makes up for defects of the SDK
package a2aserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"reflect"
	"runtime/debug"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// Options configures a [Server]. The zero value suits an agent on loopback.
type Options struct {
	// PublicURL is the address that the card gives. By default it is the address
	// at which the card was requested, which is right except behind a proxy.
	PublicURL string
	// Store keeps the tasks. The default keeps them in memory, and store.Open
	// returns one that keeps them in a file. The server does not close it.
	Store Store
	// Auth identifies callers. Without it only this machine may call, and all
	// callers share one set of tasks.
	Auth *Auth
	// Push says where push notifications may go, if the card offers them.
	Push Push
	// WriteTimeout is how long a caller may leave a reply unread before it is
	// disconnected. The default is 30 seconds.
	WriteTimeout time.Duration
	// Secrets, if set, holds the agent's own credentials. They are hidden in the
	// message of a task that fails, since that often quotes another server.
	Secrets *secret.Set
	// Logger records failures of the agent and of webhooks. The default is no log.
	Logger *slog.Logger
}

// A Store keeps tasks and their webhooks. Each method that takes a context must
// act only on the tasks of [tasks.Owner]. [memory.Store] documents the methods.
// Only one server may use a store at a time.
type Store interface {
	taskstore.Store
	Webhooks(ctx context.Context, task a2a.TaskID) ([]tasks.Webhook, error)
	SaveWebhook(ctx context.Context, webhook tasks.Webhook) error
	DeleteWebhook(ctx context.Context, task a2a.TaskID, id string) error
	MarkNotified(ctx context.Context, task a2a.TaskID, id string, state a2a.TaskState) error
	PendingWebhooks() []tasks.Webhook
}

// Auth is a way to identify callers. The card stays public.
type Auth struct {
	// Require is middleware that refuses a request without good credentials.
	Require func(http.Handler) http.Handler
	// Caller names the sender of a request that Require has let through. A task
	// belongs to the caller who started it.
	Caller func(context.Context) string
	// The card lists Scheme under Name, to tell callers what to send.
	Name   a2a.SecuritySchemeName
	Scheme a2a.SecurityScheme
}

// Bearer admits the callers who have one of the tokens. If there are no tokens,
// it admits anyone on this machine.
func Bearer(tokens httpserve.Tokens) *Auth {
	auth := &Auth{Require: tokens.Require, Caller: httpserve.Caller}
	if len(tokens) > 0 {
		auth.Name = "bearer"
		auth.Scheme = a2a.HTTPAuthSecurityScheme{Scheme: "Bearer"}
	}
	return auth
}

// Server is an agent's HTTP handler.
type Server struct {
	opts       Options
	card       *a2a.AgentCard
	publicPath string // the path of Options.PublicURL
	started    time.Time

	calls    a2asrv.RequestHandler
	executor *executor
	pusher   *pusher

	everything    http.Handler // checks Origin and Host, then calls route
	authenticated http.Handler // checks credentials, then calls serveAPI
	jsonrpc       http.Handler
	rest          http.Handler
	legacy        http.Handler // A2A 0.3

	// Close goes through three stages, and ends one of these contexts at each.
	accepting stage // new messages are accepted
	working   stage // running tasks may go on
	sending   stage // streams and webhooks get events
}

// A stage is a context with the function that ends it.
type stage struct {
	context.Context
	end context.CancelFunc
}

func newStage() stage {
	ctx, cancel := context.WithCancel(context.Background())
	return stage{Context: ctx, end: cancel}
}

// New returns a server for the agent. It serves a copy of the card, with the
// interfaces and the security scheme filled in. opts may be nil.
func New(agent a2asrv.AgentExecutor, card *a2a.AgentCard, opts *Options) (*Server, error) {
	s := &Server{
		opts:      withDefaults(opts),
		card:      card,
		started:   time.Now(),
		accepting: newStage(),
		working:   newStage(),
		sending:   newStage(),
	}
	if s.opts.PublicURL != "" {
		public, err := httpserve.ParseURL(s.opts.PublicURL)
		if err != nil {
			return nil, fmt.Errorf("public URL %q is not like https://agent.example", secret.URL(s.opts.PublicURL))
		}
		s.publicPath = public.Path
	}
	// The enforcer refuses what the card does not offer, such as an image.
	enforcer, err := a2asrv.NewAgentCardEnforcer(card)
	if err != nil {
		return nil, fmt.Errorf("agent card: %w", err)
	}
	guard, err := newAddressGuard(s.opts.Push)
	if err != nil {
		return nil, err
	}

	s.pusher = newPusher(s.accepting, s.sending, guard, s.opts.Store, s.opts.Logger)
	webhooks := webhookStore{store: s.opts.Store, pusher: s.pusher}
	queues := newEventQueues(s.opts.Store)
	store := &outlineStore{Store: s.opts.Store}
	s.executor = &executor{
		AgentExecutor: agent,
		store:         store,
		webhooks:      webhooks,
		queues:        queues,
		secrets:       s.opts.Secrets,
		logger:        s.opts.Logger,
		working:       s.working,
	}

	s.executor.sdk = newBareHandler(s.executor,
		a2asrv.WithTaskStore(store),
		a2asrv.WithUpdateMaterializer(taskstore.NewNoOpUpdateMaterializer()), // The store applies each event.
		a2asrv.WithExecutorContextInterceptor(store),
		a2asrv.WithEventQueueManager(queues),
		a2asrv.WithPushNotifications(webhooks, s.pusher),
		a2asrv.WithExecutionPanicHandler(s.logPanic),
	)
	s.calls = &a2asrv.InterceptedHandler{
		Interceptors: []a2asrv.CallInterceptor{repairs{}, validator{server: s}, enforcer},
		Handler:      &handler{RequestHandler: s.executor.sdk, executor: s.executor, store: s.opts.Store, queues: queues, sending: s.sending},
		Logger:       s.opts.Logger,
	}

	transportOptions := []a2asrv.TransportOption{
		a2asrv.WithTransportKeepAlive(15 * time.Second),
		a2asrv.WithTransportPanicHandler(s.logPanic),
	}
	s.jsonrpc = a2asrv.NewJSONRPCHandler(s.calls, transportOptions...)
	s.rest = a2asrv.NewRESTHandler(s.calls, transportOptions...)
	s.legacy = a2av0.NewJSONRPCHandler(s.calls, transportOptions...)
	s.authenticated = s.opts.Auth.Require(http.HandlerFunc(s.serveAPI))
	s.everything = httpserve.Guard(s.opts.PublicURL, http.HandlerFunc(s.route))

	s.pusher.resume()
	return s, nil
}

func withDefaults(given *Options) Options {
	var opts Options
	if given != nil {
		opts = *given
	}
	opts.PublicURL = strings.TrimRight(opts.PublicURL, "/")
	// A nil pointer, such as a nil *store.Store, is not equal to a nil interface.
	store := reflect.ValueOf(opts.Store)
	if opts.Store == nil || (store.Kind() == reflect.Pointer && store.IsNil()) {
		opts.Store = memory.New(nil)
	}
	if opts.Auth == nil {
		opts.Auth = Bearer(nil)
	}
	opts.WriteTimeout = cmp.Or(opts.WriteTimeout, 30*time.Second)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	return opts
}

// logPanic puts the stack in the log, and returns what the caller may see.
func (s *Server) logPanic(cause any) error {
	s.opts.Logger.Error("panic", "cause", cause, "stack", string(debug.Stack()))
	return a2a.ErrInternalError
}

// Calls lets this program call the agent without HTTP. Nobody is authenticated, so
// name the caller with [tasks.WithOwner].
func (s *Server) Calls() a2asrv.RequestHandler { return s.calls }

// Drained returns the context to serve with. When ctx ends, it closes the server,
// giving running tasks five seconds to finish, and then it ends too.
func (s *Server) Drained(ctx context.Context) context.Context {
	drained, done := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		defer done()
		grace, cancel := context.WithTimeout(drained, 5*time.Second)
		defer cancel()
		if err := s.Close(grace); err != nil {
			s.opts.Logger.Warn("stopping", "error", err)
		}
	})
	return drained
}

// Close refuses new messages, and waits for running tasks and their push
// notifications. A task that still runs when ctx ends is failed, with a message
// that says why. Close ends every stream, so call it before
// [http.Server.Shutdown] or at the same time.
func (s *Server) Close(ctx context.Context) error {
	s.accepting.end()
	s.executor.running.wait(ctx)
	s.pusher.running.wait(ctx)

	s.working.end()
	tasksStopped := s.executor.running.waitFor(5 * time.Second)
	s.pusher.running.waitFor(time.Second) // Tell webhooks of the tasks that have just failed.

	s.sending.end()
	s.pusher.running.waitFor(time.Second)
	s.pusher.guard.client.CloseIdleConnections()
	if !tasksStopped {
		return errors.New("a task is still running: the agent ignores its context")
	}
	return nil
}
