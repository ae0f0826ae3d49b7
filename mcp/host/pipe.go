package host

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A pipeConn is a transport with one pipe in each direction: stdio, or memory.
// It shows each message to the connection.
type pipeConn struct {
	mcp.Connection
	conn *connection
}

func dialStdio(server Server) dialFunc {
	return func(_ context.Context, conn *connection) (mcp.Connection, error) {
		child, err := startChild(server, conn.opts)
		if err != nil {
			return nil, err
		}
		conn.child = child
		return pipeConn{Connection: child, conn: conn}, nil
	}
}

func dialInMemory(server *mcp.Server) dialFunc {
	return func(ctx context.Context, conn *connection) (mcp.Connection, error) {
		clientEnd, serverEnd := mcp.NewInMemoryTransports()
		if _, err := server.Connect(context.WithoutCancel(ctx), serverEnd, nil); err != nil {
			return nil, err
		}
		pipe, err := clientEnd.Connect(ctx)
		if err != nil {
			return nil, err
		}
		return pipeConn{Connection: pipe, conn: conn}, nil
	}
}

// Write implements [mcp.Connection].
func (p pipeConn) Write(ctx context.Context, message jsonrpc.Message) error {
	p.conn.outgoing(ctx, message)
	if request, ok := message.(*jsonrpc.Request); ok {
		message = &jsonrpc.Request{ID: request.ID, Method: request.Method, Params: withEmptyCursor(request.Params)}
	}

	// A write to a pipe cannot be cancelled, so a goroutine waits for it. The
	// goroutine ends when the server reads the message, or when we close the pipe.
	written := make(chan error, 1)
	go func() { written <- p.Connection.Write(ctx, message) }()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-p.conn.closed.Done():
		return mcp.ErrConnectionClosed
	}
}

// Read implements [mcp.Connection].
func (p pipeConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := p.Connection.Read(ctx)
		if err == nil {
			message, err = p.conn.incoming(message)
		}
		if err != nil {
			p.conn.mu.Lock()
			p.conn.readError = err
			p.conn.mu.Unlock()
			return nil, err
		}
		if message != nil {
			return message, nil
		}
	}
}
