// Package remote finds and calls other agents, whether they speak A2A 1.0 or
// 0.3, over JSON-RPC or REST.
//
// [Find] reads an agent's card and [Agent.Ask] gets an answer from it;
// [Agent.Send] shows each event on the way. A [Directory] picks an agent by
// skill. Read find.go first, then call.go.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// Limits on reading a card.
const (
	MaxCard     = 1 << 20 // bytes
	cardTimeout = 15 * time.Second
)

// ErrNoCard is the error of looking for an agent where a server has none.
var ErrNoCard = errors.New("no agent card")

// Agent is another agent. The SDK's client, which it embeds, has its card and
// a method for each call of the protocol.
type Agent struct {
	*a2aclient.Client
}

// Find reads the card at address, which is an agent's base URL or that of the
// card itself, and returns the agent. A nil client is [http.DefaultClient].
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
	client = guard(client)
	sdk, err := a2aclient.NewFromCard(ctx, card,
		a2aclient.WithJSONRPCTransport(client),
		a2aclient.WithRESTTransport(client),
		a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{Client: client}),
		a2av0.WithRESTTransport(a2av0.RESTTransportConfig{Client: client}),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot call %q: %w", card.Name, err)
	}
	return &Agent{sdk}, nil
}

// ReadCard returns the card at address, in 1.0's shape and as it was sent.
func ReadCard(ctx context.Context, client *http.Client, address string) (*a2a.AgentCard, []byte, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, nil, fmt.Errorf("%q is not a URL like http://127.0.0.1:8080", address)
	}
	var places []*url.URL
	if strings.HasSuffix(base.Path, ".json") {
		places = append(places, base)
	} else {
		// Before 0.3 the card was agent.json. And the address may be an endpoint
		// of an agent whose card is at the root of the site.
		for _, path := range []string{a2asrv.WellKnownAgentCardPath, "/.well-known/agent.json"} {
			places = append(places, base.JoinPath(path))
		}
		if strings.Trim(base.Path, "/") != "" {
			places = append(places, base.ResolveReference(&url.URL{Path: a2asrv.WellKnownAgentCardPath}))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, cardTimeout)
	defer cancel()
	var first error
	for _, place := range places {
		card, body, err := fetchCard(ctx, guard(client), place)
		if !errors.Is(err, ErrNoCard) {
			return card, body, err
		}
		first = cmp.Or(first, err)
	}
	return nil, nil, first
}

func fetchCard(ctx context.Context, client *http.Client, place *url.URL) (*a2a.AgentCard, []byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, place.String(), nil)
	if err != nil {
		return nil, nil, err
	}
	req.Header.Set(a2a.SvcParamVersion, string(a2a.Version))
	resp, err := client.Do(req)
	if err != nil {
		return nil, nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, nil, fmt.Errorf("%w at %s: %s", ErrNoCard, place.Redacted(), resp.Status)
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, MaxCard+1))
	if err != nil {
		return nil, nil, err
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	card, err := ParseCard(body)
	if err != nil {
		return nil, nil, fmt.Errorf("%w at %s: %w", ErrNoCard, place.Redacted(), err)
	}
	return card, body, nil
}

// ParseCard reads a card of either version into 1.0's shape.
func ParseCard(body []byte) (*a2a.AgentCard, error) {
	if len(body) > MaxCard {
		return nil, fmt.Errorf("it is over %d bytes", MaxCard)
	}
	card, err := a2av0.NewAgentCardParser()(body)
	if err != nil {
		return nil, err
	}
	// In 0.3 a URL with no preferredTransport is JSON-RPC, which the SDK misses.
	var old struct{ URL, PreferredTransport string }
	if json.Unmarshal(body, &old) == nil && old.URL != "" && old.PreferredTransport == "" {
		card.SupportedInterfaces = append(card.SupportedInterfaces,
			&a2a.AgentInterface{URL: old.URL, ProtocolBinding: a2a.TransportProtocolJSONRPC, ProtocolVersion: a2av0.Version})
	}
	if len(card.SupportedInterfaces) == 0 || slices.Contains(card.SupportedInterfaces, nil) {
		return nil, errors.New(`it does not say where to call ("supportedInterfaces", or "url" in 0.3)`)
	}
	return card, nil
}
