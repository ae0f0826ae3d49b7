package cli

import (
	"errors"
	"fmt"

	"example.com/protocols/mcp/secret"
)

// ErrReported ends a command with exit code 1 and no further words, when its
// output has already said what failed.
var ErrReported = errors.New("failed")

type hinted struct {
	error
	hint string
}

func (e hinted) Unwrap() error { return e.error }

// Hint adds the next step to err, shown on a line of its own. A nil err stays nil.
func Hint(err error, hint string) error {
	if err == nil {
		return nil
	}
	return hinted{err, hint}
}

type cannotRun struct{ error }

func (e cannotRun) Unwrap() error { return e.error }

// CannotRun marks err as "nothing was tried", which is exit code 2. Any other
// error means that the thing tried failed, which is 1. A nil err stays nil.
func CannotRun(err error) error {
	if err == nil {
		return nil
	}
	return cannotRun{err}
}

type usage struct{ error }

func (e usage) Unwrap() error { return e.error }

// Usagef reports a wrong command line: exit code 2, and a pointer to the help.
func Usagef(format string, args ...any) error {
	return cannotRun{usage{fmt.Errorf(format, args...)}}
}

// An ExitCode ends a command with this code and no words. It is for a command
// that passes on another program's exit status.
type ExitCode int

func (c ExitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// HintURL returns a URL for a command in a hint. If a part of it must be hidden, the
// rest would not work, so it returns words that ask for the whole URL.
func (a *App) HintURL(url string) string {
	if secret.URL(url) != url {
		return a.Text("cli.same_url")
	}
	return url
}
