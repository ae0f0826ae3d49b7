package check

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The checks of an A2A card: its fields, and whether what it says is true.

func (a *a2aRun) cardPath(context.Context) error {
	return Reply{Body: oldCardPath}.Expect(!a.oldPath, CardPath)
}

func (a *a2aRun) cardFields(context.Context) error {
	card := a.Card
	endpoint := card.Has("url: string", "protocolVersion: string")
	if !a.old() || card.Get("supportedInterfaces").Exists() {
		endpoint = cmp.Or(card.Has("supportedInterfaces.0: object"), each(card.Items("supportedInterfaces"), func(r Reply) error {
			return r.Has("url: string", "protocolBinding: string", "protocolVersion: string")
		}))
	}
	texts, objects := ".0: string", ".0: object" // since 1.0 a required array may not be empty
	if a.old() {
		texts, objects = ": array", ": array"
	}
	err := cmp.Or(endpoint,
		card.Has("name: string", "description: string", "version: string", "capabilities: object",
			"defaultInputModes"+texts, "defaultOutputModes"+texts, "skills"+objects),
		each(card.Items("skills"), func(skill Reply) error {
			return skill.Has("id: string", "name: string", "description: string", "tags"+texts)
		}))
	switch {
	case card.Get("supported_interfaces").Exists() || card.Get("default_input_modes").Exists():
		return WithCause(SnakeCase, err)
	case endpoint != nil && !a.old() && card.Get("url").Exists():
		return WithCause(OldCard, err)
	}
	return err
}

func (a *a2aRun) cardURL(ctx context.Context) error {
	a.unusable = errNoInterface
	if a.Binding == "" {
		return a.unusable
	} else if a.Binding != jsonRPC && (a.Binding != httpJSON || a.old()) {
		a.unusable = unchecked(Binding, "", a.Binding)
		return a.unusable
	}
	link := Reply{Sent: a.Card.Sent, Body: "url = " + encode(a.URL)}
	u, err := url.Parse(a.URL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return link.Expect(false, "url = http(s)://…")
	}
	want := "url = " + a.site.Scheme + "://" + a.site.Host + "/…"
	if ip, _ := netip.ParseAddr(u.Hostname()); ip.IsUnspecified() || u.Hostname() == "" || isLocal(u.Hostname()) && !isLocal(a.site.Hostname()) {
		return WithCause(ListenAddress, link.Expect(false, want))
	}
	r := a.getTask(ctx, a.Version)
	if causeOf(r.Err) == Elsewhere {
		if isLocal(u.Hostname()) && a.closed(ctx, u) {
			return WithCause(WrongPort, link.Expect(false, want))
		}
		return soften(WithCause(OtherOrigin, link.Expect(false, want)))
	}
	answered := r.Get("error").IsObject() || r.Get("jsonrpc").Exists() || a.Binding == httpJSON && r.Get("@this").IsObject()
	if err = r.Expect(answered, a.Binding); err == nil {
		a.lookup, a.unusable = r, nil
	}
	return blameHangUp(err)
}

// closed reports whether nothing listens at a local agent's other port. It is
// the one step past the [RestrictOrigins], so it only knocks, and sends no byte.
func (a *a2aRun) closed(ctx context.Context, u *url.URL) bool {
	ctx, cancel := a.probe.wait(ctx)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme)))
	if err == nil {
		conn.Close()
	}
	return err != nil && ctx.Err() == nil
}

// cardVersion tells a wrong version from an agent that only lacks GetTask.
func (a *a2aRun) cardVersion(ctx context.Context) error {
	if a.unusable != nil {
		return a.unusable
	}
	code := a.lookup.Get("error.code").Int()
	if code != -32009 && code != -32601 && !strings.Contains(a.lookup.Body, "VERSION_NOT_SUPPORTED") {
		return nil
	}
	err, other := a.errorIs(a.lookup, -32001, http.StatusNotFound), "0.3"
	if a.old() {
		other = "1.0"
	}
	switch otherCode := a.getTask(ctx, other).Get("error.code").Int(); {
	case otherCode == -32001:
		err = a.lookup.Expect(false, "protocolVersion = "+encode(other))
	case code == -32601 && (otherCode == -32601 || otherCode == -32009):
		return inconclusive(WithCause(NoGetTask, err))
	}
	a.unusable = errNoInterface
	return err
}
