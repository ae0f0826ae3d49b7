package probe

// This file gathers the facts about a program that did not come up as a server.

import (
	"cmp"
	"context"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
)

// diagnose gives a problem the cause that the program's output shows, if any.
// Call it before Close, which would make it look as if the program had failed.
func (p *Process) diagnose(err error, facts diagnose.Facts) error {
	select {
	case <-p.exited:
		facts.Exit = p.child.Wait().String()
	default:
	}
	facts.Stderr = p.Stderr()
	p.mu.Lock()
	facts.Stdout += "\n" + string(p.stdout)
	p.mu.Unlock()
	return check.Amend(err, func(problem *check.Problem) {
		if problem.Verdict != check.Unchecked { // Those are about our own limits.
			problem.Cause = cmp.Or(diagnose.Cause(facts), problem.Cause)
			problem.Stderr = facts.Stderr
		}
	})
}

// tryStdio sends a request to a program that has opened no port, and gives it a
// moment to write an answer. That shows whether it serves stdio instead.
func (p *Process) tryStdio(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, min(time.Second, p.probe.AnswerTimeout()))
	defer cancel()
	select {
	case <-p.wrote: // Forget what it wrote earlier.
	default:
	}
	p.writeLine(ctx, JSONRPCRequest(1, "ping", nil))
	select {
	case <-p.wrote:
	case <-ctx.Done():
	}
}
