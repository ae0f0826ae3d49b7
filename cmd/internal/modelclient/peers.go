package modelclient

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"

	"example.com/protocols/a2a/assistant"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/identity"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// Peers returns the agents of --agent, for use until ctx ends. If an agent's card asks for
// a DID, its calls are signed as the identity in idFile, or else as the user's own.
func (m *Flags) Peers(ctx context.Context, idFile string) ([]*assistant.Peer, error) {
	client := m.server.Client
	if m.server.Program.MayUseHTTP() { // Then --header is for that server, and a token must go to one place.
		client = client.WithoutHeaders()
	}
	if len(m.AgentURLs) > 1 && len(client.Header()) > 0 {
		return nil, cli.Usagef("with several agents, it is not clear which one --header is for")
	}
	var peers []*assistant.Peer
	for _, address := range m.AgentURLs {
		shown := secret.URL(address)
		if _, err := httpserve.ParseURL(address); err != nil {
			return nil, cli.Usagef("%q is not a URL like http://127.0.0.1:8080", shown)
		}
		m.app.Secrets.AddURL(address)
		plain := &http.Client{Transport: client.Transport(wire.A2A, address, pooledTransport()), Timeout: m.server.Timeout}
		find := func(findCtx context.Context) (*remote.Agent, error) {
			card, _, err := remote.ReadCard(findCtx, plain, address)
			if err != nil {
				return nil, err
			}
			if !identity.IsAskedFor(card, client.Header()) {
				return remote.New(findCtx, plain, card)
			}
			signing, err := identity.SigningClient(ctx, m.app, idFile, address, plain)
			if err != nil {
				return nil, err
			}
			return remote.New(findCtx, signing, card)
		}
		peers = append(peers, &assistant.Peer{
			ID:      fmt.Sprintf("agent-%.6x", sha256.Sum256([]byte(shown))),
			Find:    find,
			Secrets: &m.app.Secrets,
			OnError: func(err error) { m.app.Say("mcphost.ask.agent_failed", "url", shown, "reason", m.app.ErrorText(err)) },
		})
	}
	return peers, nil
}
