package rules

// This file has the subject of the A2A checks, and the checks of whether its
// card tells the truth.

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
)

// An a2aAgent is an A2A agent under inspection.
type a2aAgent struct {
	client  *probe.A2A
	opts    *Options
	site    *url.URL // what the user named
	cardURL string   // where the card was found

	// What tryInterface found, before any check runs.
	lookup     probe.Reply // to GetTask for a task that does not exist
	urlErr     error       // what is wrong with the URL in the card
	versionErr error       // what is wrong with the version in the card
	unusable   error       // why no other request is worth sending

	unanswered unanswered
	messages   resultSet // what the message checks have found
}

func newA2AAgent(ctx context.Context, site *url.URL, cardURL string, card probe.Reply, opts *Options) *a2aAgent {
	a := &a2aAgent{client: opts.A2A(card), opts: opts, site: site, cardURL: cardURL}
	a.messages.add(judge(Message{Protocol: wire.A2A, Revision: a.client.Version, Method: AgentCard}, card)...)
	a.tryInterface(ctx)
	return a
}

func inspectA2A(ctx context.Context, site *url.URL, cardURL string, card probe.Reply, opts *Options) Report {
	a := newA2AAgent(ctx, site, cardURL, card, opts)
	results := run(ctx, a, a2aChecks(a.client.Version), opts, &a.messages)
	return Report{Protocol: wire.A2A, Revision: a.client.Version, Transport: a.client.Binding, URL: cardURL, Results: results}
}

// use makes one JSON-RPC exchange, and runs the message checks on what comes back.
func (a *a2aAgent) use(exchange func() probe.Reply) probe.Reply {
	if a.unanswered >= maxUnanswered {
		return probe.Reply{Err: errGone}
	}
	r := exchange()
	a.unanswered.note(r)
	message := Message{
		Protocol: wire.A2A,
		Revision: a.client.Version,
		Method:   probe.Reply{Body: r.Request}.Get("method").Str,
	}
	for _, event := range r.Events[:min(len(r.Events), probe.MaxItems)] {
		a.messages.add(judge(message, probe.Reply{Sent: r.Sent, Request: r.Request, Body: event})...)
	}
	if r.Err == nil && !r.IsStream() && r.IsResponse() {
		a.messages.add(judge(message, r)...)
	}
	return unlessNeedsExtension(r)
}

// call calls a method by its 1.0 name.
func (a *a2aAgent) call(ctx context.Context, method string, params probe.Object) probe.Reply {
	return unlessMalformed(a.use(func() probe.Reply { return a.client.Call(ctx, method, params) }))
}

// getUnknownTask asks for a task that does not exist, which is safe and shows much.
func (a *a2aAgent) getUnknownTask(ctx context.Context, version string) probe.Reply {
	client := *a.client
	client.Version = version
	if client.Binding == probe.JSONRPC {
		return a.use(func() probe.Reply { return client.Call(ctx, "GetTask", probe.Object{"id": noSuchTask}) })
	}
	address, _ := url.JoinPath(client.URL, client.Tenant, "tasks", noSuchTask) // tryURL has parsed it.
	return unlessNeedsExtension(a.opts.Do(ctx, probe.Request{URL: address, Header: map[string]string{"A2A-Version": version}}))
}

// expectError expects an A2A error, in the form of the binding.
func (a *a2aAgent) expectError(r probe.Reply, code, status int) error {
	if a.client.Binding == probe.HTTPJSON {
		return r.HasStatus(status)
	}
	r = unlessMalformed(r)
	return excuseOwnError(r, a2aCodes, r.Equal("error.code", code))
}

var bindings = []string{probe.JSONRPC, probe.HTTPJSON, "GRPC"}

// tryInterface finds out whether the URL and the version in the card work.
func (a *a2aAgent) tryInterface(ctx context.Context) {
	noInterface := check.CouldNotCheck(check.NoInterface, "", "")
	binding := a.client.Binding
	isSpoken := binding == probe.JSONRPC || binding == probe.HTTPJSON && !a.client.IsOld()
	switch {
	case binding == "", a.client.URL == "": // a2a.card-fields reports it.
		a.unusable = noInterface
		a.urlErr = noInterface
	case !slices.Contains(bindings, binding) && !strings.Contains(binding, ":"): // A binding of one's own is named by a URI.
		a.unusable = noInterface
		a.urlErr = check.AsWarning(check.WithCause(UnknownBinding, probe.Reply{Body: binding}.Expect(false, strings.Join(bindings, " | "))))
	case !isSpoken:
		a.unusable = check.CouldNotCheck(check.Binding, "", binding)
		a.urlErr = check.Amend(a.unusable, func(p *check.Problem) { p.Want = probe.JSONRPC + " | " + probe.HTTPJSON })
	default:
		a.urlErr = a.tryURL(ctx)
		if a.urlErr != nil {
			a.unusable = noInterface
		}
	}
	if a.unusable != nil {
		a.versionErr = a.unusable
		return
	}
	if check.CauseOf(a.lookup.Err) == NeedsExtension {
		a.versionErr = a.lookup.Err
		return
	}
	a.versionErr = a.tryVersion(ctx)
	if a.versionErr != nil && check.CauseOf(a.versionErr) != check.NoGetTask {
		a.unusable = noInterface
	}
}

func (a *a2aAgent) tryURL(ctx context.Context) error {
	link := probe.Reply{Sent: a.client.Card.Sent, Body: "url = " + probe.Encode(a.client.URL)}
	wrongLink := link.Expect(false, "url = "+httpserve.Origin(a.site)+"/…")
	u, err := httpserve.ParseURL(a.client.URL)
	if err != nil {
		if strings.HasPrefix(a.client.URL, "http://:") { // as in http://:8080
			return check.WithCause(check.ListenAddress, wrongLink)
		}
		return link.Expect(false, "url = http(s)://…")
	}
	ip, _ := netip.ParseAddr(u.Hostname()) // A name gives the zero address.
	isLocal := probe.IsLocal(u.Hostname())
	if ip.IsUnspecified() || isLocal && !probe.IsLocal(a.site.Hostname()) {
		return check.WithCause(check.ListenAddress, wrongLink)
	}

	r := a.getUnknownTask(ctx, a.client.Version)
	a.lookup = r
	if check.CauseOf(r.Err) == check.Elsewhere {
		if isLocal && a.portIsClosed(ctx, u) {
			return check.WithCause(check.WrongPort, wrongLink)
		}
		return check.AsWarning(check.WithCause(check.OtherOrigin, wrongLink))
	}
	if check.CauseOf(r.Err) == NeedsExtension { // Only an agent says that.
		return nil
	}
	return failIfUnreachable(check.WithCause(NotAnAgent, a.expectAgent(r)))
}

// expectAgent expects an answer in the form of the binding, and not a web server's error page.
func (a *a2aAgent) expectAgent(r probe.Reply) error {
	isError := r.Get("error").IsObject()
	if a.client.Binding == probe.JSONRPC {
		return r.Expect(isError || r.Get("jsonrpc").Exists(), `{"jsonrpc":"2.0","error":{"code":-32001,…},…}`)
	}
	const want = `{"error":{"code":404,…}}`
	return check.First(
		r.Expect(r.Get("@this").IsObject(), want),
		check.AsWarning(r.Expect(isError || r.Status == http.StatusOK, want)), // It may be an agent's error in another form.
	)
}

// portIsClosed reports whether nothing listens at a local agent's other port.
// The user did not name that origin, so it only connects, and sends nothing.
func (a *a2aAgent) portIsClosed(ctx context.Context, u *url.URL) bool {
	ctx, cancel := a.opts.WithTimeout(ctx)
	defer cancel()
	port := u.Port()
	if port == "" {
		port = u.Scheme // The dialer knows the ports of "http" and "https".
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), port))
	if err == nil {
		conn.Close()
	}
	return err != nil && ctx.Err() == nil
}

// tryVersion tells a wrong version from an agent that only lacks GetTask.
func (a *a2aAgent) tryVersion(ctx context.Context) error {
	code := errorCode(a.lookup)
	refusedVersion := code == versionNotSupported || strings.Contains(a.lookup.Body, "VERSION_NOT_SUPPORTED")
	if !refusedVersion && code != methodNotFound {
		return nil
	}
	other := "0.3"
	if a.client.IsOld() {
		other = "1.0"
	}
	otherCode := errorCode(a.getUnknownTask(ctx, other))
	if otherCode == taskNotFound {
		return a.lookup.Expect(false, "protocolVersion = "+probe.Encode(other))
	}
	err := a.expectError(a.lookup, taskNotFound, http.StatusNotFound)
	if code == methodNotFound && (otherCode == methodNotFound || otherCode == versionNotSupported) {
		return check.AsUnchecked(check.WithCause(check.NoGetTask, err))
	}
	return err
}

func cardPath(_ context.Context, a *a2aAgent) error {
	if a.cardURL == a.site.String() && !strings.Contains(a.cardURL, probe.CardPath) {
		return check.ErrNotApplicable // The user named the card, so we did not look for it.
	}
	return probe.Reply{Body: probe.OldCardPath}.Expect(!strings.Contains(a.cardURL, probe.OldCardPath), probe.CardPath)
}

// optionalExtensions warns of a required extension. The spec allows one, but
// a client that does not know it cannot use the agent.
func optionalExtensions(_ context.Context, a *a2aAgent) error {
	extensions := a.client.Card.Items("capabilities.extensions")
	if len(extensions) == 0 {
		return check.ErrNotApplicable
	}
	var errs []error
	for _, extension := range extensions {
		errs = append(errs, at(extension.Get("uri").Str, extension.Expect(extension.Get("required").Type != gjson.True, "required = false")))
	}
	return combine(errs...)
}

func cardURL(_ context.Context, a *a2aAgent) error     { return a.urlErr }
func cardVersion(_ context.Context, a *a2aAgent) error { return a.versionErr }
