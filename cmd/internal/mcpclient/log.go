package mcpclient

// An SDK often hides a tool's exception from the client, and logs it. This file
// keeps that log, to show it beside the call that failed.

import (
	"strings"
	"sync/atomic"

	"example.com/protocols/mcp/process"
)

// A callLog gets a child's stderr, and keeps what comes during the latest call.
type callLog struct {
	tail atomic.Pointer[process.Tail] // nil before the first call
}

func (l *callLog) Write(p []byte) (int, error) {
	if tail := l.tail.Load(); tail != nil {
		return tail.Write(p)
	}
	return len(p), nil
}

// WatchLog is for a command that makes one call at a time. Call it just before a
// call, and then log returns the end of what the server has written to its stderr since.
func (s *Server) WatchLog() (log func() string) {
	tail := &process.Tail{}
	s.log.tail.Store(tail)
	// The tail joins a key that was cut across lines, so secrets are hidden after that.
	return func() string { return s.app.Secrets.CleanLog(tail.String()) }
}

// ShowLog shows what [Server.WatchLog] has kept, unless the user has seen it already.
func (s *Server) ShowLog(log string) {
	if log != "" && !s.showsStderr() {
		s.app.Say("mcphost.log", "log", strings.ReplaceAll(log, "\n", "\n  "))
	}
}

func (s *Server) showsStderr() bool { return s.ShowStderr || s.Client.Recorder() != nil }
