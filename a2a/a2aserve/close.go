package a2aserve

import (
	"context"
	"errors"
	"time"
)

// Drained returns the context to serve with: it ends once ctx has ended and
// the server has closed, which gives running tasks five seconds to finish.
func (s *Server) Drained(ctx context.Context) context.Context {
	drained, done := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() {
		defer done()
		grace, cancel := context.WithTimeout(drained, 5*time.Second)
		defer cancel()
		if err := s.Close(grace); err != nil {
			s.opts.Logger.Warn("stopping", "error", err)
		}
	})
	return drained
}

// Close refuses new messages and waits for running tasks and their
// notifications. Tasks still running when ctx ends are failed, with a message
// that says why. It ends every stream, so call it before or beside
// [http.Server.Shutdown].
func (s *Server) Close(ctx context.Context) error {
	s.closing.Store(true)
	for ctx.Err() == nil && (!s.executor.idle() || !s.pusher.idle()) {
		time.Sleep(pollInterval)
	}
	s.stopTasks()
	stopped := within(5*time.Second, s.executor.idle)
	within(time.Second, s.pusher.idle) // to tell of the tasks that were cut short
	s.stopSending()
	within(time.Second, s.pusher.idle)
	s.pusher.client.CloseIdleConnections()
	if !stopped {
		return errors.New("a task is still running: the agent ignores its context")
	}
	return nil
}

// pollInterval is the wait between looks at work that is about to end.
const pollInterval = 2 * time.Millisecond

// within reports whether done comes true in time.
func within(patience time.Duration, done func() bool) bool {
	for start := time.Now(); !done(); time.Sleep(pollInterval) {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}
