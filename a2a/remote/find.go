// Package remote finds and calls other agents, whether they speak A2A 1.0 or
// 0.3, over JSON-RPC or REST.
//
// [Find] reads an agent's card, and [Agent.Ask] gets an answer from it.
// [Agent.Send] also shows each event on the way. A [Directory] picks an agent by
// skill. Read find.go first, then call.go.
//
// The SDK sends each call and decodes its reply. Agents write their replies in many
// ways, so transport.go and mend.go first mend what the SDK cannot read. Then it
// accepts whatever the official Python and JavaScript clients accept.
//
// Each function takes an [http.Client], which may be nil. The client's Timeout is
// the longest wait for each reply, or for each event of a stream. The default is
// [DefaultTimeout].
package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// ErrNoCard is the error of looking for an agent where a server has none.
var ErrNoCard = errors.New("no agent card")

// Agent is another agent. The embedded SDK client has the agent's card, and a
// method for each call of the protocol.
type Agent struct {
	*a2aclient.Client
	timeout time.Duration
}

// Find reads the card at address and returns the agent. The address is the
// agent's base URL, or the URL of the card itself.
func Find(ctx context.Context, client *http.Client, address string) (*Agent, error) {
	card, _, err := ReadCard(ctx, client, address)
	if err != nil {
		return nil, err
	}
	return New(ctx, client, card)
}

// New returns the agent that a card describes. Calls go to the first of its
// interfaces that has the newest version.
func New(ctx context.Context, client *http.Client, card *a2a.AgentCard) (*Agent, error) {
	interfaces, err := usableInterfaces(card)
	if err != nil {
		return nil, fmt.Errorf("cannot call %q: %w", card.Name, err)
	}
	usable := *card
	usable.SupportedInterfaces = interfaces
	sdk, err := a2aclient.NewFromCard(ctx, &usable, sdkOptions(client)...)
	if err != nil {
		return nil, fmt.Errorf("cannot call %q: %w", card.Name, err)
	}
	return &Agent{Client: sdk, timeout: timeoutOf(client)}, nil
}

// ReadCard returns the card at address twice: in the shape of A2A 1.0, and as it
// was sent.
func ReadCard(ctx context.Context, client *http.Client, address string) (*a2a.AgentCard, []byte, error) {
	base, err := httpserve.ParseURL(address)
	if err != nil {
		return nil, nil, fmt.Errorf("%q is not a URL like http://127.0.0.1:8080", secret.URL(address))
	}
	var failures []error
	for _, location := range cardLocations(base) {
		card, body, err := fetchCard(ctx, limited(client, MaxCard), location)
		if err == nil {
			return card, body, nil
		}
		if !errors.Is(err, ErrNoCard) {
			return nil, nil, err // The server cannot be reached, so other paths will not help.
		}
		failures = append(failures, err)
	}
	// A broken card or a refusal says more than "not found" does.
	for _, err := range failures {
		refusal, ok := errors.AsType[*decode.HTTPError](err)
		if !ok || (refusal.StatusCode != http.StatusNotFound && refusal.StatusCode != http.StatusMethodNotAllowed) {
			return nil, nil, err
		}
	}
	return nil, nil, failures[0]
}

// cardLocations returns the URLs at which to look for a card, in order.
func cardLocations(address *url.URL) []*url.URL {
	if strings.HasSuffix(address.Path, ".json") {
		return []*url.URL{address}
	}
	locations := []*url.URL{
		address.JoinPath(a2asrv.WellKnownAgentCardPath),
		address.JoinPath("/.well-known/agent.json"), // its name before 0.3
	}
	if strings.Trim(address.Path, "/") == "" {
		return locations
	}
	// The address may be the card itself, or an endpoint of an agent whose card
	// is at the root of the site.
	return append(locations, address, address.ResolveReference(&url.URL{Path: a2asrv.WellKnownAgentCardPath}))
}

func fetchCard(ctx context.Context, client *http.Client, location *url.URL) (*a2a.AgentCard, []byte, error) {
	noCard := func(reason error) error {
		return fmt.Errorf("%w at %s: %w", ErrNoCard, secret.URL(location.String()), reason)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, nil, secret.Error(err)
	}
	req.Header.Set(a2a.SvcParamVersion, string(a2a.Version))
	resp, err := client.Do(req)
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return nil, nil, noCard(refusal)
	}
	if err != nil {
		return nil, nil, secret.Error(err)
	}
	defer resp.Body.Close()
	if decode.IsEventStream(resp.Header) {
		return nil, nil, noCard(errors.New("it is an event stream"))
	}

	body, err := io.ReadAll(resp.Body)
	if errors.Is(err, limit.ErrExceeded) {
		return nil, nil, noCard(err)
	}
	if err != nil {
		return nil, nil, err
	}
	body = decode.TrimBOM(body)
	card, err := ParseCard(body)
	if err != nil {
		return nil, nil, noCard(err)
	}
	for _, endpoint := range card.SupportedInterfaces {
		endpoint.URL = resolve(location, endpoint.URL)
	}
	return card, body, nil
}

// resolve repairs two common mistakes in a card's URL: it is relative, or its
// host is 0.0.0.0, the address that the server listens on.
func resolve(cardLocation *url.URL, endpoint string) string {
	u, err := url.Parse(endpoint)
	if err != nil {
		return endpoint
	}
	if strings.HasPrefix(endpoint, "/") {
		return cardLocation.ResolveReference(u).String()
	}
	ip, err := netip.ParseAddr(u.Hostname())
	if err != nil || !ip.IsUnspecified() {
		return endpoint
	}
	port := u.Port()
	u.Host = strings.TrimSuffix(cardLocation.Host, ":"+cardLocation.Port())
	if port != "" {
		u.Host += ":" + port
	}
	return u.String()
}

// A Directory is the agents at a list of addresses. A2A defines cards but no
// registry, so such a list is this package's own way to know whose cards to read.
type Directory struct {
	Agents  []*Agent // in the order of their addresses
	Missing []error  // one for each address at which no agent was found
}

// Discover reads the cards at the addresses, all at the same time.
func Discover(ctx context.Context, client *http.Client, addresses []string) *Directory {
	agents := make([]*Agent, len(addresses))
	failures := make([]error, len(addresses))
	var reads sync.WaitGroup
	for i, address := range addresses {
		reads.Go(func() { agents[i], failures[i] = Find(ctx, client, address) })
	}
	reads.Wait()
	return &Directory{
		Agents:  slices.DeleteFunc(agents, func(agent *Agent) bool { return agent == nil }),
		Missing: slices.DeleteFunc(failures, func(err error) bool { return err == nil }),
	}
}

// WithSkill returns the first agent that has a skill with this id or tag.
func (d *Directory) WithSkill(name string) (*Agent, error) {
	matches := func(skill a2a.AgentSkill) bool { return skill.ID == name || slices.Contains(skill.Tags, name) }
	for _, agent := range d.Agents {
		if slices.ContainsFunc(agent.Card().Skills, matches) {
			return agent, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("no agent offers the skill %q", name), errors.Join(d.Missing...))
}
