package scenario

import (
	"context"
	"encoding/json"
	"net"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/mcpserve"
)

// slowCalculator is the real calculator, except that each call waits until the
// scene allows it. So a scene can act in mid-task, with no race and no sleep.
type slowCalculator struct {
	stage   *stage
	calls   chan context.Context // one for each call that has arrived
	allowed chan struct{}
}

func (s *stage) slowCalculator() *slowCalculator {
	return &slowCalculator{s, make(chan context.Context, 8), make(chan struct{}, 8)}
}

// allow lets one more call through.
func (c *slowCalculator) allow() { c.allowed <- struct{}{} }

// waiting returns the context of the nth call, once that has arrived.
func (c *slowCalculator) waiting(ctx context.Context, n int) (call context.Context, err error) {
	for ; n > 0 && err == nil; n-- {
		call, err = receive(ctx, c.calls)
	}
	return call, err
}

func (c *slowCalculator) connect(ctx context.Context) (*host.Session, error) {
	running, stop := context.WithCancel(context.Background())
	c.stage.keep(func() error { stop(); return nil })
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
	near, far := net.Pipe()
	go mcpserve.Stdio(running, server, far, far, nil) //nolint:errcheck // The client sees any failure.
	context.AfterFunc(running, func() { far.Close() })

	pipe := c.stage.recorder.Pipe(wire.Link{Protocol: wire.MCP, From: "math", To: "calculator"}, near)
	client := mcp.NewClient(&mcp.Implementation{Name: "math-agent", Version: "1.0.0"}, nil)
	session, err := client.Connect(ctx, &mcp.IOTransport{Reader: pipe, Writer: pipe}, nil)
	return &host.Session{ClientSession: session}, err
}

// held keeps an agent from its calculator, and so from starting work, until begin is called.
func held(connect mathagent.Connect) (_ mathagent.Connect, begin func()) {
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

// abandon turns a graceful close into one that waits for nothing.
func abandon(drain func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithCancel(context.Background())
		cancel()
		return drain(ctx)
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return value, err
}
