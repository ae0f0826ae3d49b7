package grade

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

// A trial is one grading of one program.
type trial struct {
	probe.Probe
	prog probe.Program

	// What the exercise's start function has set up.
	mcp    *probe.MCP
	a2a    *probe.A2A
	server *probe.Process
	url    string // of server
	secret string // a word that a later check looks for

	cleanups []func()
}

// moment is how long to wait for what a right program, once running, does at once.
func (t *trial) moment() time.Duration { return t.Timeout / 3 }

func (t *trial) atEnd(cleanup func()) { t.cleanups = append(t.cleanups, cleanup) }

func (t *trial) close() {
	for _, cleanup := range slices.Backward(t.cleanups) {
		cleanup()
	}
}

// word returns a new word, which no program can know in advance.
func word() string { return "x" + strings.ToLower(rand.Text()[:7]) }

// setenv gives the program a variable from now on.
func (t *trial) setenv(name, value string) {
	t.prog.Env = append(slices.Clip(t.prog.Env), name+"="+value)
}

// run runs the program to its end.
func (t *trial) run(ctx context.Context, input string) probe.Reply {
	return t.Output(ctx, t.prog, input+"\n")
}

// answersEach gives one run of the program several lines. It should print a line for
// each, and expect judges those in turn.
func (t *trial) answersEach(ctx context.Context, inputs []string, expect func(i int, r probe.Reply) error) error {
	r := t.run(ctx, strings.Join(inputs, "\n"))
	outputs := lines(r.Body)
	if r.Err != nil {
		return r.Err
	} else if len(outputs) != len(inputs) {
		return check.WithCause(Lines, r.Expect(false, ""))
	}
	for i := range inputs {
		if err := expect(i, probe.Reply{Sent: inputs[i], Body: outputs[i]}); err != nil {
			return err
		}
	}
	return nil
}

// onStdio starts the program as an MCP server on stdio.
func onStdio(ctx context.Context, t *trial) (err error) {
	if t.mcp, err = t.MCPStdio(ctx, t.prog, ""); err == nil {
		t.atEnd(t.mcp.Close)
	}
	return err
}

// asServer starts the program as an HTTP server. Whatever its documents link to,
// the grader then talks to that server alone.
func asServer(ctx context.Context, t *trial) (err error) {
	if t.server, t.url, err = t.Listen(ctx, t.prog); err == nil {
		t.atEnd(t.server.Close)
		t.Client = probe.RestrictOrigins(nil, t.url)
	}
	return err
}

// serve plays the other side until the trial ends, and returns its origin.
func (t *trial) serve(handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.atEnd(func() {
		server.CloseClientConnections() // Close alone waits for requests that are being held.
		server.Close()
	})
	return server.URL
}

// explain makes any problem a failure, since the program is the learner's own
// and must be there, and adds what a server has logged.
func (t *trial) explain(err error) error {
	if t.server != nil {
		err = t.server.Explain(err)
	}
	found, ok := errors.AsType[*check.Problem](err)
	if !ok || found.Cause == check.NotStarted {
		return err
	}
	p := check.Problem{Evidence: found.Evidence}
	if t.server != nil {
		p.Stderr = cmp.Or(p.Stderr, t.server.Stderr())
	} else if t.mcp != nil {
		p.Stderr = cmp.Or(p.Stderr, t.mcp.Stderr())
	}
	return &p
}

// closes reports whether done is closed in time.
func closes(ctx context.Context, done <-chan struct{}, within time.Duration) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
	case <-time.After(within):
	}
	return false
}
