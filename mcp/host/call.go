package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// Callbacks receive what a server sends during one call. Each may be nil. None
// runs after the call has returned.
type Callbacks struct {
	// Progress gets each progress report, in order. The whole session waits for
	// it, so it must return quickly.
	Progress func(*mcp.ProgressNotificationParams)
	// Elicit puts a server's question to the user, one question at a time. It
	// needs [Options.Elicitation]. The call does not time out while it runs. If
	// it returns an error, the call ends with that error. An answer that does not
	// fit the question's form is not sent.
	//
	// Before 2026-07-28 a question does not say which call it belongs to. It is
	// then refused unless it can only be this call's: no other call is running. One that
	// was canceled or timed out counts as running until its result arrives, or
	// for ten minutes.
	Elicit func(context.Context, *mcp.ElicitParams) (*mcp.ElicitResult, error)
	// QuestionRefused is told of each question that is refused for that reason while
	// this call runs. The question may be another call's. It must return quickly.
	QuestionRefused func()
	// RawResult gets the result's JSON, exactly as the server sent it.
	RawResult func(json.RawMessage)
}

type (
	callbacksKey struct{}
	callKey      struct{}
)

// WithCallbacks returns a context for a session's CallTool, ReadResource or
// GetPrompt, or for [Conversation.Ask]. Calls with different callbacks can run at the same time.
func WithCallbacks(ctx context.Context, callbacks Callbacks) context.Context {
	return context.WithValue(ctx, callbacksKey{}, callbacks)
}

// totalTimeoutFactor limits a call that keeps reporting progress: in all, it
// may take this many times [Options.Timeout].
const totalTimeoutFactor = 10

// A call is a request from the time it is sent until its final result arrives.
// On 2026-07-28 the request is sent again after each question, under a new id.
type call struct {
	method    string
	token     int64
	callbacks Callbacks
	timeout   time.Duration
	ctx       context.Context
	cancel    context.CancelCauseFunc

	// Guarded by the connection's mu.
	id          jsonrpc.ID      // of the latest request
	gotResponse bool            // to that request
	result      json.RawMessage // of that response, unless it was an error

	elicitMu  sync.Mutex // held while the user is asked a question
	questions int        // how many there have been
	failure   error      // why one of them got no answer

	mu           sync.Mutex // held while progress is reported
	timer        *time.Timer
	deadline     time.Time // progress does not move this
	waitsForUser bool
}

// callFrom returns the call that ctx belongs to, or nil.
func callFrom(ctx context.Context) *call {
	call, _ := ctx.Value(callKey{}).(*call)
	return call
}

// isInteractive reports whether a method can report progress and ask questions.
func isInteractive(method string) bool {
	return method == "tools/call" || method == "resources/read" || method == "prompts/get"
}

// trackCalls is middleware for every request that the client sends.
func (c *connection) trackCalls(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if isInteractive(method) {
			c.questions.open(ctx)
		}
		call := c.startCall(ctx, method)
		if call.callbacks.Progress != nil {
			req = withProgressToken(req, call.token)
		}
		result, err := next(call.ctx, method, req)
		interruption := context.Cause(call.ctx)
		raw := c.endCall(call, err)

		if call.failure != nil {
			return nil, call.failure
		}
		if err != nil && interruption != nil {
			return nil, c.explainInterruption(method, interruption)
		}
		if err != nil && raw != nil {
			result, err = decodeLeniently(method, raw, err)
		}
		if err == nil {
			err = checkEmptyResult(method, result, raw)
		}
		if err != nil {
			return nil, c.explain(err)
		}
		if call.callbacks.RawResult != nil {
			call.callbacks.RawResult(raw)
		}
		if isList(method) {
			result, err = decodePage(method, raw, c.sdk.InitializeResult().ProtocolVersion)
			if err != nil {
				return nil, err
			}
		}
		return c.checkResult(ctx, req, result, raw), nil
	}
}

func (c *connection) explainInterruption(method string, cause error) error {
	if !errors.Is(cause, context.DeadlineExceeded) {
		return cause
	}
	timeout := fmt.Errorf("the server did not answer %s in time: %w", method, cause)
	if c.child != nil {
		return c.child.silentError(timeout)
	}
	return timeout
}

func (c *connection) startCall(ctx context.Context, method string) *call {
	call := &call{method: method, timeout: c.opts.Timeout}
	if method == "server/discover" {
		call.timeout = c.opts.ProbeTimeout
	}
	if isInteractive(method) {
		call.callbacks, _ = ctx.Value(callbacksKey{}).(Callbacks)
	}
	call.ctx, call.cancel = context.WithCancelCause(context.WithValue(ctx, callKey{}, call))
	call.deadline = time.Now().Add(totalTimeoutFactor * call.timeout)
	call.timer = time.AfterFunc(call.timeout, func() { call.cancel(limit.TimeoutError{Limit: call.timeout}) })

	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastToken++
	call.token = c.lastToken
	c.byToken[call.token] = call
	return call
}

// endCall forgets a call, and returns the JSON of its result, if it had one.
func (c *connection) endCall(call *call, err error) json.RawMessage {
	wasInterrupted := call.ctx.Err() != nil
	lostSession := errors.Is(context.Cause(call.ctx), errSessionExpired)
	call.cancel(nil)

	// Taking both locks waits for a callback that is still running.
	call.elicitMu.Lock()
	call.mu.Lock()
	call.timer.Stop()
	call.mu.Unlock()
	call.elicitMu.Unlock()

	c.mu.Lock()
	defer c.mu.Unlock()
	wasSent := call.id.IsValid() && !wasNeverRun(err)
	mayGoOn := call.result == nil && (wasInterrupted || !call.gotResponse)
	mayAsk := isInteractive(call.method) && !lostSession
	if wasSent && mayGoOn && mayAsk {
		c.abandon(call.id)
	}
	delete(c.byToken, call.token)
	delete(c.byID, call.id)
	return call.result
}

// withProgressToken returns a copy of req that asks for progress reports. The
// server puts the token in each report, and so we know which call it is about.
func withProgressToken(req mcp.Request, token int64) mcp.Request {
	var params mcp.Params
	switch original := req.GetParams().(type) {
	case *mcp.CallToolParams:
		params = new(*original)
	case *mcp.ReadResourceParams:
		params = new(*original)
	case *mcp.GetPromptParams:
		params = new(*original)
	default:
		return req
	}
	meta := map[string]any{}
	maps.Copy(meta, params.GetMeta())
	meta["progressToken"] = token
	params.SetMeta(meta)
	return &mcp.ClientRequest[mcp.Params]{Session: req.GetSession().(*mcp.ClientSession), Params: params}
}

// reportProgress gives a progress report to the call whose token it has. A
// report that is malformed or comes too late is dropped.
func (c *connection) reportProgress(params json.RawMessage) {
	var report mcp.ProgressNotificationParams
	if err := json.Unmarshal(params, &report); err != nil {
		return
	}
	id, _ := jsonrpc.MakeID(report.ProgressToken) // A token has the same types as an id.
	token, _ := numericID(id).Raw().(int64)
	c.mu.Lock()
	call, ok := c.byToken[token]
	c.mu.Unlock()
	if ok && call.callbacks.Progress != nil {
		report.Message = c.opts.Secrets.Clean(report.Message)
		call.progress(&report)
	}
}

func (c *call) progress(report *mcp.ProgressNotificationParams) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return
	}
	c.callbacks.Progress(report)
	if c.waitsForUser {
		return
	}
	if time.Now().After(c.deadline) {
		c.cancel(limit.TimeoutError{Limit: totalTimeoutFactor * c.timeout})
		return
	}
	c.timer.Reset(c.timeout)
}

// failWhenDone ends the call with err if ctx ends before it.
func (c *call) failWhenDone(ctx context.Context, err error) {
	stop := context.AfterFunc(ctx, func() { c.cancel(err) })
	context.AfterFunc(c.ctx, func() { stop() })
}

// pauseTimeout stops the call's clock until resume is called.
func (c *call) pauseTimeout() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timer.Stop()
	c.waitsForUser = true
	pausedAt := time.Now()
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.waitsForUser = false
		c.deadline = c.deadline.Add(time.Since(pausedAt))
		c.timer.Reset(c.timeout)
	}
}
