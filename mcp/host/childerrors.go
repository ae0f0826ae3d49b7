package host

// These errors say what was seen of a server that we ran as a child process.

import (
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A StartError means that a server's command could not be run at all.
type StartError struct{ Err error }

func (e *StartError) Error() string { return fmt.Sprintf("starting the server: %v", e.Err) }
func (e *StartError) Unwrap() error { return e.Err }

// An ExitError means that a server's process ended while we needed it. With
// errors.Is it matches [mcp.ErrConnectionClosed].
type ExitError struct {
	Program  string
	Status   string // such as "exit status 3"
	Answered bool   // it had answered a request
	Stderr   string // the end of it
	Stdout   string // the last lines that were not JSON-RPC
}

func (e *ExitError) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("the server %s stopped (%s) with nothing on its stderr", e.Program, e.Status)
	}
	return fmt.Sprintf("the server %s stopped (%s); its stderr ended with:\n%s", e.Program, e.Status, e.Stderr)
}

func (e *ExitError) Unwrap() error { return mcp.ErrConnectionClosed }

// A SilentError means that a server's process was running, and did not answer
// in time. Its other fields are those of an [ExitError].
type SilentError struct {
	Err      error // the timeout
	Answered bool
	Stderr   string
	Stdout   string
}

func (e *SilentError) Error() string {
	if e.Answered || e.Stderr == "" { // After the start, the log may be about other calls.
		return fmt.Sprintf("%v", e.Err)
	}
	return fmt.Sprintf("%v; its stderr ended with:\n%s", e.Err, e.Stderr)
}

func (e *SilentError) Unwrap() error { return e.Err }
