// Package host is the application's side of MCP: it connects to a server and
// lets a model use the server's tools.
//
// [Connect] reaches any server, by command or by URL and in any protocol
// revision. A [Conversation] is the loop that every host runs: a [Model] picks a
// tool, the host calls it, and the result goes back to the model. [WithCallbacks]
// lets a running tool report progress and ask the user a question. A real model is
// in package model.
//
// Read ask.go first, then message.go, toolbox.go and host.go. The other files deal
// with limits, timeouts, and servers that behave oddly.
//
// Sampling and roots are left out, because MCP has deprecated them.
package host

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// A Server says how to reach an MCP server. Set one of Command, URL and InProcess.
type Server struct {
	Command []string // the program and its arguments; we talk to it over stdio
	Env     []string // NAME=value; little of our own environment is passed on
	Dir     string

	URL string // Streamable HTTP or HTTP+SSE, whichever answers

	InProcess *mcp.Server // a server in this program, reached through memory
}

// Connect starts or dials server. The session outlives ctx; close it when done.
// The options may be nil.
func Connect(ctx context.Context, server Server, options *Options) (*Session, error) {
	opts := withDefaults(options)
	opts.addSecretsOf(server)
	ctx, cancel := context.WithTimeoutCause(ctx, opts.Timeout, limit.TimeoutError{Limit: opts.Timeout})
	defer cancel()

	switch {
	case server.InProcess != nil:
		return open(ctx, opts, dialInMemory(server.InProcess))
	case len(server.Command) > 0:
		return open(ctx, opts, dialStdio(server))
	}
	return openHTTP(ctx, opts, server.URL)
}

// connectClient runs the SDK's client on c. The client tells the server its name
// and its capabilities, which are the optional parts of MCP that it supports.
func (c *connection) connectClient(ctx context.Context) (*mcp.ClientSession, error) {
	options := &mcp.ClientOptions{
		Capabilities: &mcp.ClientCapabilities{}, // The SDK's default would declare roots.
		Logger:       c.opts.Logger,
	}
	if c.opts.Elicitation { // The server may ask the user questions.
		options.Capabilities.Elicitation = &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{},
			URL:  &mcp.URLElicitationCapabilities{},
		}
		options.ElicitationHandler = c.answerQuestion
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "protocols-host", Version: "1.0.0"}, options)
	c.addTimeoutsAndWorkarounds(client)
	return client.Connect(ctx, c, &mcp.ClientSessionOptions{ProtocolVersion: c.opts.Revision})
}
