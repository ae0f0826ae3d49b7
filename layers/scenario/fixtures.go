package scenario

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/anp/hub"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
)

// slowCalculator is the real calculator, except that each call waits until the
// scene allows it. This lets a scene act while a task is running, without sleeping.
type slowCalculator struct {
	stage   *stage
	calls   chan context.Context // one for each call that has arrived
	allowed chan struct{}
}

func (s *stage) slowCalculator() *slowCalculator {
	return &slowCalculator{stage: s, calls: make(chan context.Context, 8), allowed: make(chan struct{}, 8)}
}

// allow lets one more call through.
func (c *slowCalculator) allow() { c.allowed <- struct{}{} }

// waitForCall waits until the nth call has arrived, and returns that call's context.
func (c *slowCalculator) waitForCall(ctx context.Context, n int) (call context.Context, err error) {
	for range n {
		call, err = receive(ctx, c.calls)
		if err != nil {
			return nil, err
		}
	}
	return call, nil
}

// connect starts the calculator in this process. It is a [mathagent.Connect].
func (c *slowCalculator) connect(ctx context.Context) (*host.Session, error) {
	running, stop := context.WithCancel(context.Background())
	c.stage.onClose(func() error { stop(); return nil })
	server := calculator.New()
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(call context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "tools/call" {
				c.calls <- call
				if _, err := receive(running, c.allowed); err != nil {
					return nil, err
				}
			}
			return next(call, method, req)
		}
	})
	clientEnd, serverEnd := net.Pipe()
	go mcpserve.Stdio(running, server, serverEnd, serverEnd, nil) //nolint:errcheck // The client sees any failure.
	context.AfterFunc(running, func() { serverEnd.Close() })

	pipe := c.stage.recorder.Pipe(wire.Link{Protocol: wire.MCP, From: "math", To: "calculator"}, clientEnd)
	client := mcp.NewClient(&mcp.Implementation{Name: "math-agent", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, &mcp.IOTransport{Reader: pipe, Writer: pipe}, nil)
	return &host.Session{ClientSession: session}, err
}

// delayConnect makes connect wait until begin is called. An agent cannot start
// its work before it has connected to its calculator.
func delayConnect(connect mathagent.Connect) (_ mathagent.Connect, begin func()) {
	begun := make(chan struct{})
	return func(ctx context.Context) (*host.Session, error) {
		if _, err := receive(ctx, begun); err != nil {
			return nil, err
		}
		return connect(ctx)
	}, func() { close(begun) }
}

// webhook passes on the events that an A2A agent posts to it.
func webhook(heard chan<- a2a.Event) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body a2a.StreamResponse
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		heard <- body.Event
	})
}

// closeNow wraps a Close method so that it does not wait for running work.
func closeNow(closeServer func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		return closeServer(ctx)
	}
}

// A deliveryPause holds each direct.incoming until the scene resumes it. One hub
// delivers a message while the other is still telling the sender "accepted". The
// pause puts the two in the same order in every run.
type deliveryPause struct {
	ctx     context.Context
	reached chan struct{} // never closed
	resume  chan struct{} // never closed
}

type pausedConn struct {
	hub.Conn
	pause *deliveryPause
}

func (c pausedConn) WriteMessage(data []byte) error {
	if bytes.Contains(data, []byte(`"method":"direct.incoming"`)) {
		select {
		case c.pause.reached <- struct{}{}:
		case <-c.pause.ctx.Done():
			return c.pause.ctx.Err()
		}
		if _, err := receive(c.pause.ctx, c.pause.resume); err != nil {
			return err
		}
	}
	return c.Conn.WriteMessage(data)
}
