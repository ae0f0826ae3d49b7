package scenario

// This file starts the servers that the scenes call, and connects to them.

import (
	"cmp"
	"context"
	"io"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/gorilla/websocket"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/stack"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/mcpserve/revision"
)

// startCalculator starts the calculator as a child process, and records its stdin
// and stdout as messages from and to caller. wanted is the MCP revision to ask
// for, or "" for the newest.
func (s *stage) startCalculator(ctx context.Context, caller, wanted string) (*host.Session, error) {
	return s.connect(ctx, host.Server{Command: s.options.Calculator}, &host.Options{
		// If no revision is named, the host takes a slow start as a sign of an old server.
		Revision: cmp.Or(wanted, revision.Stateless),
		Tap: func(pipes io.ReadWriteCloser) io.ReadWriteCloser {
			return s.recorder.Pipe(wire.Link{Protocol: wire.MCP, From: caller, To: "calculator"}, pipes)
		},
	})
}

// serveMCP serves an MCP server over HTTP at a site such as "weather.example".
func (s *stage) serveMCP(site string, server *mcp.Server) {
	options := &mcpserve.Options{PublicURL: "https://" + site, Logger: discardLog}
	s.Handle(wire.MCP, site+"/", mcpserve.Handler(server, options))
}

// dialMCP connects the host to an MCP server in the lab.
func (s *stage) dialMCP(ctx context.Context, url string) (*host.Session, error) {
	return s.connect(ctx, host.Server{URL: url}, &host.Options{HTTPClient: s.Client("host")})
}

// connect opens a session that lasts until the scene ends.
func (s *stage) connect(ctx context.Context, server host.Server, options *host.Options) (*host.Session, error) {
	session, err := host.Connect(ctx, server, options)
	if err != nil {
		return nil, err
	}
	s.onClose(session.Close)
	return session, nil
}

// mathCalculator is the math agent's [mathagent.Connect].
func (s *stage) mathCalculator(ctx context.Context) (*host.Session, error) {
	return s.startCalculator(ctx, "math", "")
}

func (s *stage) serveMath(site string, calculator mathagent.Connect) error {
	math := mathagent.New(calculator)
	s.onClose(math.Close)
	return s.serveA2A(site, math, mathagent.Card())
}

func (s *stage) serveA2A(site string, agent a2asrv.AgentExecutor, card *a2a.AgentCard) error {
	return s.serveA2AWith(nil, site, agent, card)
}

// serveA2AWith is for an agent that reads its own tasks from store.
func (s *stage) serveA2AWith(store a2aserve.Store, site string, agent a2asrv.AgentExecutor, card *a2a.AgentCard) error {
	server, err := a2aserve.New(agent, card, &a2aserve.Options{
		Store:     store,
		PublicURL: "https://" + site + lab.Domain,
		Push:      a2aserve.Push{Origins: []string{hookURL}, Client: s.Client(site)},
	})
	if err != nil {
		return err
	}
	s.onClose(closeNow(server.Close))
	s.Handle(wire.A2A, site+lab.Domain+"/", server)
	return nil
}

// serveANP puts an agent with the method "ask" at math.example.
func (s *stage) serveANP(ctx context.Context, options auth.Options) error {
	calculator, err := s.startCalculator(ctx, "math", "")
	if err != nil {
		return err
	}
	options.Resolver = s.resolver("math")
	profile := agent.Profile{Name: "Math agent", Description: "Does arithmetic", Methods: []agent.Method{stack.Ask(calculator)}}
	s.Handle(wire.ANP, "math.example/", agent.New(demoIdentity("math"), profile, &agent.Options{Auth: &options}))
	return nil
}

// startHub serves a hub at a site such as "hub".
func (s *stage) startHub(site string, options *hub.Options) {
	options.Resolver = s.resolver(site)
	server := hub.New("https://"+site+lab.Domain, options)
	s.onClose(func() error { server.Close(); return nil })
	s.Handle(wire.ANP, site+lab.Domain+"/", server)
}

// recordSocket records a hub's WebSocket to the agent with this DID.
func (s *stage) recordSocket(hubSite, id string, conn hub.Conn) hub.Conn {
	return s.recorder.Socket(wire.Link{Protocol: wire.ANP, From: hubSite, To: siteOf(id)}, conn)
}

// joinHub connects id to a hub in the lab, until the scene ends.
func (s *stage) joinHub(ctx context.Context, hubURL string, id *did.Identity, options *hub.AgentOptions) (*hub.Agent, error) {
	site := siteOf(id.DID)
	options.Resolver = s.resolver(site)
	options.Dialer = &websocket.Dialer{NetDialTLSContext: s.Dialer(site)}
	joined, err := hub.Join(ctx, hubURL, id, options)
	if err != nil {
		return nil, err
	}
	s.onClose(func() error { joined.Close(); return nil })
	return joined, nil
}
