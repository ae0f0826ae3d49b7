package hub_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

// An internet is several hubs on loopback, and the DID documents of their agents.
type internet struct {
	t         *testing.T
	documents sync.Map // the agents'; a hub's is fetched from the hub
	resolver  *did.Resolver
}

func newInternet(t *testing.T) *internet {
	return &internet{t: t, resolver: did.NewResolver(fetch.Local(), nil)}
}

func (n *internet) Resolve(ctx context.Context, id string) (*did.Document, error) {
	if doc, ok := n.documents.Load(id); ok {
		return doc.(*did.Document), nil
	}
	return n.resolver.Resolve(ctx, id)
}

func (n *internet) Forget(id string) { n.resolver.Forget(id) }

// A domain is a hub and the server that it runs on.
type domain struct {
	origin   string
	server   *httptest.Server
	hub      atomic.Pointer[hub.Hub]
	identity *did.Identity // the hub's, so that a test can post as the hub
	posts    atomic.Int32  // requests from other hubs
}

func localOrigin(server *httptest.Server) string {
	return strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
}

func (n *internet) domain(opts hub.Options) *domain {
	d := &domain{}
	d.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			d.posts.Add(1)
		}
		d.hub.Load().ServeHTTP(w, r)
	}))
	n.t.Cleanup(d.server.Close)
	d.origin = localOrigin(d.server)
	n.start(d, opts)
	return d
}

// start gives d a new hub, with a new key.
func (n *internet) start(d *domain, opts hub.Options) {
	opts.Key = must(did.New("localhost")).Key
	opts.Resolver = n
	if opts.Client == nil {
		opts.Client = fetch.Local()
	}
	d.identity = must(did.Parse(must(hub.MessageService(d.origin)).ServiceDID)).WithKey(opts.Key)
	h := hub.New(d.origin, &opts)
	d.hub.Store(h)
	n.t.Cleanup(h.Close)
}

// identity returns an identity whose document names the hub at hubURL, if any.
func (n *internet) identity(hubURL string) *did.Identity {
	id := must(did.New("agents.example"))
	var services []did.Service
	if hubURL != "" {
		services = append(services, must(hub.MessageService(hubURL)))
	}
	n.documents.Store(id.DID, must(did.Verify(id.DID, id.Document(services...))))
	return id
}

func (n *internet) join(d *domain, id *did.Identity, work hub.Handler) *hub.Agent {
	a := must(hub.Join(n.t.Context(), d.origin, id, &hub.AgentOptions{Resolver: n, Skills: map[string]hub.Handler{"work": work}}))
	n.t.Cleanup(a.Close)
	return a
}

// post sends a frame to d as the hub from, and returns d's answer.
func (n *internet) post(from *did.Identity, d *domain, frame string) error {
	response, err := fetch.Post(n.t.Context(), auth.NewClient(from, fetch.Local()), d.origin, []byte(frame), hub.MaxFrame)
	if err != nil {
		return err
	}
	_, err = agent.ReadResponse(d.origin, response, []byte(`"1"`))
	return err
}

func counting(runs *atomic.Int32) hub.Handler {
	return func(ctx context.Context, caller, text string) (string, error) {
		runs.Add(1)
		return echo(ctx, caller, text)
	}
}

func wantEcho(t *testing.T, caller *hub.Agent, to, text string) {
	t.Helper()
	answer, err := caller.CallAgent(t.Context(), to, "work", text)
	if err != nil || answer.Text != "re: "+text || answer.From != to {
		t.Errorf("got %.100v, %v", answer, err)
	}
}

func TestCallAcrossHubs(t *testing.T) {
	n := newInternet(t)
	here := n.domain(hub.Options{})
	there := n.domain(hub.Options{})
	bob := n.identity(there.origin)
	n.join(there, bob, echo)
	alice := n.join(here, n.identity(here.origin), echo)
	var calls sync.WaitGroup
	for i := range 50 {
		calls.Go(func() { wantEcho(t, alice, bob.DID, fmt.Sprint("你好 ", i)) })
	}
	calls.Wait()
	wantEcho(t, alice, bob.DID, strings.Repeat("<", hub.MaxFrame-1200))

	_, err := alice.CallAgent(t.Context(), bob.DID, "math", "hi")
	wantError(t, err, `no skill "math"; it has ["work"]`)

	// The other hub has cached this one's old key.
	here.hub.Load().Close()
	n.start(here, hub.Options{})
	wantEcho(t, alice, bob.DID, "after a restart")
}

func TestForwardedMessagesAreChecked(t *testing.T) {
	n := newInternet(t)
	here := n.domain(hub.Options{})
	there := n.domain(hub.Options{})
	other := n.domain(hub.Options{})
	alice := n.identity(here.origin)
	bob := n.identity(there.origin)
	private := n.identity("") // It has joined, but its document names no hub.
	carol := n.identity(other.origin)
	var runs atomic.Int32
	n.join(there, bob, counting(&runs))
	n.join(there, private, counting(&runs))
	n.join(other, carol, counting(&runs))

	good := send(question(alice, bob.DID, "q", "pay 5"))
	for name, c := range map[string]struct {
		from  *did.Identity
		frame string
		want  message.Code
	}{
		"a hub that claims another domain's sender": {from: other.identity, frame: good, want: message.Unauthorized},
		"the sender itself, with no hub":            {from: alice, frame: good, want: message.Unauthorized},
		"a changed message":                         {from: here.identity, frame: strings.Replace(good, "pay 5", "pay 9", 1), want: message.InvalidOriginProof},
		"a recipient on a third hub":                {from: here.identity, frame: send(question(alice, carol.DID, "q", "hi")), want: message.TargetNotFound},
		"a recipient that names no hub":             {from: here.identity, frame: send(question(alice, private.DID, "q", "hi")), want: message.TargetNotFound},
		"a recipient that has not joined": {
			from:  here.identity,
			frame: send(question(alice, n.identity(there.origin).DID, "q", "hi")),
			want:  message.RecipientUnreachable,
		},
		"a reply to no question": {from: here.identity, frame: send(reply(alice, bob.DID, "q", "hi")), want: message.DeliveryRejected},
		"a pick":                 {from: here.identity, frame: `{"jsonrpc":"2.0","id":"1","method":"x_hub.pick"}`, want: agent.CodeMethodNotFound},
		"no JSON":                {from: here.identity, frame: `{`, want: agent.CodeParse},
	} {
		if err := n.post(c.from, there, c.frame); message.CodeOf(err) != c.want {
			t.Errorf("%s: got %v, want %d", name, err, c.want)
		}
	}
	wantError(t, n.post(here.identity, there, good+strings.Repeat(" ", hub.MaxFrame)), "over the limit of 65536 bytes")
	if runs.Load() != 0 || other.posts.Load() != 0 {
		t.Errorf("%d refused messages ran, and %d were relayed", runs.Load(), other.posts.Load())
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestForwardedRequestIsAcceptedOnce(t *testing.T) {
	n := newInternet(t)
	captured := make(chan *http.Request, 100)
	here := n.domain(hub.Options{Client: &http.Client{Transport: roundTripper(func(r *http.Request) (*http.Response, error) {
		captured <- r
		return fetch.Local().Transport.RoundTrip(r)
	})}})
	there := n.domain(hub.Options{})
	bob := n.identity(there.origin)
	var runs atomic.Int32
	n.join(there, bob, counting(&runs))
	alice := n.join(here, n.identity(here.origin), echo)
	wantEcho(t, alice, bob.DID, "pay 5")

	first := <-captured
	replay := first.Clone(t.Context())
	replay.Body = must(first.GetBody())
	_, err := fetch.Do(fetch.Local(), replay, hub.MaxFrame)
	wantError(t, err, "invalid_nonce")

	// With a new signature from the hub it is a retry: accepted, and not run again.
	frame := must(io.ReadAll(must(first.GetBody())))
	if err := n.post(here.identity, there, string(frame)); err != nil {
		t.Error(err)
	}
	wantEcho(t, alice, bob.DID, "another")
	if runs.Load() != 2 {
		t.Errorf("two questions ran %d times", runs.Load())
	}
}

func TestAllowListCoversOtherHubs(t *testing.T) {
	n := newInternet(t)
	var allowed sync.Map
	club := n.domain(hub.Options{Allow: func(id string) bool {
		_, ok := allowed.Load(id)
		return ok
	}})
	open := n.domain(hub.Options{})
	member := n.identity(club.origin)
	stranger := n.identity(open.origin)
	allowed.Store(member.DID, true)
	inside := n.join(club, member, echo)
	outside := n.join(open, stranger, echo)

	_, err := outside.CallAgent(t.Context(), member.DID, "work", "hi")
	wantError(t, err, "not allowed")
	wantEcho(t, inside, stranger.DID, "a stranger may reply")
	allowed.Store(stranger.DID, true)
	wantEcho(t, outside, member.DID, "hi")
}

func TestCallerLearnsWhyAMessageWasNotForwarded(t *testing.T) {
	n := newInternet(t)
	here := n.domain(hub.Options{})
	alice := n.join(here, n.identity(here.origin), echo)
	gone := n.domain(hub.Options{})
	gone.server.Close()
	answering := func(status int, body string) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}))
		t.Cleanup(server.Close)
		return localOrigin(server)
	}
	for hubURL, want := range map[string]string{
		"":                             "names no other hub",
		here.origin:                    "is not connected to the hub",
		gone.origin:                    "could not be reached",
		answering(502, "down"):         "answered 502",
		answering(200, `{"result":1}`): "did not say that it accepted",
		answering(200, strings.Repeat(" ", 1<<20)): "could not be reached",
	} {
		_, err := alice.CallAgent(t.Context(), n.identity(hubURL).DID, "work", "hi")
		wantError(t, err, want)
	}

	_, err := n.join(here, n.identity(""), echo).CallAgent(t.Context(), n.identity(gone.origin).DID, "work", "hi")
	wantError(t, err, "your DID document does not name this hub")
}

func TestDefaultClientDoesNotForwardToThisMachine(t *testing.T) {
	n := newInternet(t)
	private := n.domain(hub.Options{})
	public := n.domain(hub.Options{})
	byDefault := hub.New(public.origin, &hub.Options{Resolver: n})
	t.Cleanup(byDefault.Close)
	public.hub.Store(byDefault)

	alice := n.join(public, n.identity(public.origin), echo)
	_, err := alice.CallAgent(t.Context(), n.identity(private.origin).DID, "work", "hi")
	wantError(t, err, "could not be reached")
	if private.posts.Load() != 0 {
		t.Error("the hub posted to a private address")
	}
}

func TestSilentHubDelaysOnlyItsOwnMessages(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	asked := make(chan struct{}, 10)
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		must(io.Copy(io.Discard, r.Body))
		asked <- struct{}{}
		<-r.Context().Done()
	}))
	t.Cleanup(silent.Close)
	here := n.domain(hub.Options{})
	bob := n.identity(here.origin)
	n.join(here, bob, echo)
	alice := n.join(here, n.identity(here.origin), echo)

	failed := make(chan error, 1)
	go func() {
		_, err := alice.CallAgent(t.Context(), n.identity(localOrigin(silent)).DID, "work", "hi")
		failed <- err
	}()
	<-asked
	wantEcho(t, alice, bob.DID, "meanwhile")
	if len(failed) > 0 {
		t.Error("the local call waited for the silent hub")
	}
	wantError(t, <-failed, "did not answer within 10s")
}

func TestCallerLearnsThatARemoteWorkerHasLeft(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	here := n.domain(hub.Options{})
	there := n.domain(hub.Options{})
	bob := n.identity(there.origin)
	var worker atomic.Pointer[hub.Agent]
	worker.Store(n.join(there, bob, func(context.Context, string, string) (string, error) {
		worker.Load().Kill()
		return "never sent", nil
	}))
	_, err := n.join(here, n.identity(here.origin), echo).CallAgent(t.Context(), bob.DID, "work", "hi")
	wantError(t, err, "is not connected to the hub")
}

func TestQuestionIsNotRunAgainAfterTheAgentRestarts(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	dir := t.TempDir()
	alice := n.peer("/")
	bob := n.identity()
	must(0, must(auth.OpenFileNonces(dir, bob.DID)).Close()) // The record is older than the question.
	captured := send(question(alice.Identity, bob.DID, "q", "pay 5"))
	var runs atomic.Int32
	for _, want := range []string{"re: pay 5", "before it restarted"} {
		nonces := must(auth.OpenFileNonces(dir, bob.DID))
		options := &hub.AgentOptions{Skills: map[string]hub.Handler{"work": counting(&runs)}, Resolver: n, Dialer: n.dialer, Nonces: nonces}
		worker := must(hub.Join(t.Context(), n.url, bob, options))
		alice.exchange(captured)
		got := alice.incoming().Params
		if !bytes.Contains(got, []byte(want)) || runs.Load() != 1 {
			t.Errorf("after %d runs, got %s", runs.Load(), got)
		}
		worker.Close()
		must(0, nonces.Close())
		n.hub.Load().Close()
		n.start()
		alice.ws, _ = n.dial("/", n.signed(alice.Identity, "/"))
	}
}

// An error's data is a map, which has no order of its own.
func TestErrorIsAlwaysWrittenTheSameWay(t *testing.T) {
	eve := newNetwork(t, hub.Options{}).peer("/")
	for range 30 {
		must(0, eve.write("[]"))
		_, response, err := eve.ws.ReadMessage()
		if !bytes.Contains(response, []byte(`{"anp_code":"anp.batch_not_supported","retryable":false}`)) {
			t.Fatalf("got %s, %v", response, err)
		}
	}
}
