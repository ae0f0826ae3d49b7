package mathagent

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/a2aproject/a2a-go/v2/log"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/semaphore"

	"example.com/protocols/mcp/host"
)

// Connect opens a session with any MCP server that has the tools add,
// subtract, multiply and divide. Most are one call of [host.Connect].
type Connect func(context.Context) (*host.Session, error)

// InProcess connects to a server that is part of this program.
func InProcess(server *mcp.Server) Connect {
	return func(ctx context.Context) (*host.Session, error) {
		ctx = context.WithoutCancel(ctx) // the session outlives the task that opens it
		ours, theirs := mcp.NewInMemoryTransports()
		if _, err := server.Connect(ctx, theirs, nil); err != nil {
			return nil, err
		}
		client := mcp.NewClient(&mcp.Implementation{Name: Card().Name, Version: Card().Version}, nil)
		session, err := client.Connect(ctx, ours, nil)
		return &host.Session{ClientSession: session}, err
	}
}

// Connect reaches the calculator now, to learn early of one that is wrongly named.
func (a *Agent) Connect(ctx context.Context) error {
	_, err := a.calculator.replace(ctx, nil)
	return err
}

// Close disconnects from the calculator.
func (a *Agent) Close() error {
	_ = a.calculator.lock.Acquire(context.Background(), 1) // cannot fail
	defer a.calculator.lock.Release(1)
	return a.calculator.disconnect()
}

// callTimeout bounds one try, connecting included, so that a stuck calculator fails its tasks.
const callTimeout = time.Minute

// The cause goes to the log instead: it may name private paths and hosts.
var errUnreachable = errors.New("the calculator is not answering")

// A connection is one MCP session, shared by all tasks and replaced when it
// breaks.
type connection struct {
	connect Connect
	lock    *semaphore.Weighted // a mutex that a canceled task need not wait for
	session *host.Session       // nil until needed
}

// CallTool tries once more on a new session. That is safe here, and not for
// tools in general, because doing a sum twice changes nothing.
func (c *connection) CallTool(ctx context.Context, call *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	var session *host.Session
	var err error
	for range 2 {
		var result *mcp.CallToolResult
		limited, cancel := context.WithTimeout(ctx, callTimeout)
		if session, err = c.replace(limited, session); err == nil {
			result, err = session.CallTool(limited, call)
		}
		cancel()
		if err == nil || ctx.Err() != nil || session != nil && isRefusal(err) {
			return result, err
		}
	}
	log.Error(ctx, errUnreachable.Error(), err)
	return nil, errUnreachable
}

// isRefusal tells a server that says no, as to an unknown tool, from one that
// is gone.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && slices.Contains([]int64{jsonrpc.CodeInvalidParams, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInternalError}, refusal.Code)
}

// replace returns the current session, or a new one if that is the broken one.
func (c *connection) replace(ctx context.Context, broken *host.Session) (*host.Session, error) {
	if err := c.lock.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.lock.Release(1)
	if c.session == broken {
		_ = c.disconnect() // it has failed already
	}
	if c.session == nil {
		session, err := c.connect(ctx)
		if err != nil {
			return nil, err
		}
		c.session = session
	}
	return c.session, nil
}

func (c *connection) disconnect() error {
	session := c.session
	if c.session = nil; session == nil {
		return nil
	}
	return session.Close()
}
