package scenario

import (
	"context"
	"net/http"
	"net/url"

	"golang.org/x/oauth2"

	"example.com/protocols/layers/lab"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/mcpserve"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/oauth"
)

// mcpLogin logs in to one protected server, and shows that its token is of no
// use at another. The authorization server is the lab's, which is not for production.
func mcpLogin(ctx context.Context, s *stage) error {
	issuer := lab.NewIssuer("https://auth.example")
	s.Handle(wire.MCP, "auth.example/", issuer)
	for _, site := range []string{"calculator.example", "other.example"} {
		server := mcpserve.Handler(calculator.New(), &mcpserve.Options{PublicURL: "https://" + site, Logger: discardLog})
		s.Handle(wire.MCP, site+"/", issuer.Protect("https://"+site+"/mcp", server, "calculate"))
	}

	// Nothing listens at this redirect URL: the scene reads the redirect itself.
	login, err := oauth.LogIn(ctx, "https://calculator.example/mcp", "http://127.0.0.1/callback", s.browse, oauth.Options{
		Transport: httpserve.TransportFunc(s.sendLoginRequest),
	})
	if err != nil {
		return err
	}
	withToken := &oauth2.Transport{Source: oauth2.StaticTokenSource(login.Token), Base: s.Client("host").Transport}
	options := &host.Options{HTTPClient: &http.Client{Transport: withToken}, Revision: revision.Stateless}

	s.nextLoginStep("call")
	session, err := s.connect(ctx, host.Server{URL: "https://calculator.example/mcp"}, options)
	if err != nil {
		return err
	}
	if err := addTwoAndThree(ctx, session); err != nil {
		return err
	}

	// This is what a thief, or the first server itself, could try with the token.
	s.nextLoginStep("other")
	status, _, err := oauth.Probe(ctx, options.HTTPClient, "https://other.example/mcp")
	if err != nil {
		return err
	}
	s.Wait()
	return expect("the other server's status", status, http.StatusUnauthorized)
}

// nextLoginStep starts a step, once the last reply of the step before is recorded.
func (s *stage) nextLoginStep(id string) {
	s.Wait()
	s.step(id)
}

// browse plays the user's browser: it opens address, and is redirected.
func (s *stage) browse(ctx context.Context, address string) (url.Values, error) {
	s.nextLoginStep("authorize")
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	resp, err := s.Client("browser").Transport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return oauth.ReadAnswer(address, resp.Header.Get("Location"))
}

// sendLoginRequest starts a step of the scene for each kind of request in a login.
func (s *stage) sendLoginRequest(req *http.Request) (*http.Response, error) {
	switch req.URL.Path {
	case "/mcp":
		s.nextLoginStep("refused")
	case "/register":
		s.nextLoginStep("register")
	case "/token":
		s.nextLoginStep("token")
	default:
		s.nextLoginStep("metadata")
	}
	return s.Client("host").Transport.RoundTrip(req)
}
