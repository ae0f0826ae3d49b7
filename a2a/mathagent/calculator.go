package mathagent

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/a2aproject/a2a-go/v2/log"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

// Connect opens a session with any MCP server that has the tools add,
// subtract, multiply and divide. Usually it is one call of [host.Connect].
type Connect func(context.Context) (*host.Session, error)

// InProcess connects to a server that is part of this program.
func InProcess(server *mcp.Server) Connect {
	return func(ctx context.Context) (*host.Session, error) {
		return host.Connect(ctx, host.Server{InProcess: server}, nil)
	}
}

// Connect connects to the calculator now, so that a wrong command or URL is
// noticed before the first task.
func (a *Agent) Connect(ctx context.Context) error {
	_, err := a.calculator.session.Session(ctx)
	return err
}

// Close disconnects from the calculator.
func (a *Agent) Close() error { return a.calculator.session.Close() }

// SetTimeout sets the longest wait for one step, connecting included. The default
// is a minute. Call it before the agent is served.
func (a *Agent) SetTimeout(timeout time.Duration) { a.calculator.timeout = timeout }

// errUnreachable is all that a caller is told. The cause goes to the log, because
// it may name private paths and hosts.
var errUnreachable = errors.New("the calculator is not answering")

// A calculatorClient is one MCP session that all tasks share.
type calculatorClient struct {
	session *host.Reconnecting
	timeout time.Duration
}

func newCalculatorClient(connect Connect) *calculatorClient {
	return &calculatorClient{session: host.NewReconnecting(connect), timeout: time.Minute}
}

// CallTool repeats the call if the calculator restarts. That is safe here, though
// not for tools in general, because doing arithmetic twice changes nothing.
func (c *calculatorClient) CallTool(ctx context.Context, call *mcp.CallToolParams) (*mcp.CallToolResult, error) {
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	result, err := c.session.CallRepeatable(limited, call)
	if err == nil || ctx.Err() != nil || isRefusal(err) {
		return result, err
	}
	log.Error(ctx, errUnreachable.Error(), err)
	return nil, errUnreachable
}

// isRefusal reports whether the calculator answered with an error, as it does for
// an unknown tool.
func isRefusal(err error) bool {
	codes := []int64{jsonrpc.CodeInvalidParams, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInternalError}
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}
