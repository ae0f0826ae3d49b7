package a2aserve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Push says where push notifications may go. A caller chooses the webhook, so
// by default it must be a public address: otherwise any caller could make the
// agent post to the machines behind its firewall.
type Push struct {
	// Origins, such as "http://127.0.0.1:9000", replace that rule: these are
	// allowed, and no others. One without a port allows each port of its host.
	Origins []string
	// Client posts to Origins. The default is a plain client.
	Client *http.Client
}

// An addressGuard keeps to what [Push] says. The SDK's sender has a guard too,
// but that is all or nothing, and refuses only after the caller has gone.
type addressGuard struct {
	origins []string
	client  http.Client
}

func newAddressGuard(opts Push) (*addressGuard, error) {
	g := &addressGuard{}
	for _, origin := range opts.Origins {
		u, err := url.Parse(origin)
		if err != nil || !isWebURL(u) || strings.Trim(u.Path, "/") != "" {
			return nil, fmt.Errorf("webhook origin %q is not like http://127.0.0.1:9000", origin)
		}
		g.origins = append(g.origins, originOf(u))
	}
	if len(g.origins) > 0 {
		g.client = *cmp.Or(opts.Client, http.DefaultClient)
	} else {
		// A name may resolve to another address by the time that it is called.
		dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
			peer, err := netip.ParseAddrPort(address)
			return cmp.Or(err, checkPublic(peer.Addr()))
		}}
		g.client.Transport = &http.Transport{DialContext: dialer.DialContext, IdleConnTimeout: time.Minute}
	}
	g.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return g, nil
}

func originOf(u *url.URL) string { return u.Scheme + "://" + strings.ToLower(u.Host) }

// check says why a webhook will not be called, if it will not.
func (g *addressGuard) check(ctx context.Context, webhook string) error {
	u, err := url.Parse(webhook)
	if err != nil || !isWebURL(u) {
		return errors.New("it is not an http or https URL")
	}
	if len(g.origins) > 0 {
		origin := originOf(u)
		if !slices.Contains(g.origins, origin) && !slices.Contains(g.origins, strings.TrimSuffix(origin, ":"+u.Port())) {
			return fmt.Errorf("%s is not among the origins that it allows", origin)
		}
		return nil
	}
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	if err != nil || slices.ContainsFunc(addresses, func(a netip.Addr) bool { return checkPublic(a) != nil }) {
		return fmt.Errorf("%s is not a public address", u.Hostname())
	}
	return nil
}

// reserved are blocks that netip counts as global, and that may yet lead inside.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", // this network, carrier NAT
	"192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "fec0::/10", // special uses, often put to private ones
	"::/96", "64:ff9b::/32", "2001::/32", "2002::/16", // IPv4 within IPv6
}

func checkPublic(address netip.Addr) error {
	address = address.Unmap().WithZone("")
	inside := slices.ContainsFunc(reserved, func(block string) bool { return netip.MustParsePrefix(block).Contains(address) })
	if inside || !address.IsGlobalUnicast() || address.IsPrivate() {
		return fmt.Errorf("%s is not a public address", address)
	}
	return nil
}
