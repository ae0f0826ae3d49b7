package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/protocols/cmd/internal/term"
)

// Converse gives handle each line of stdin that is not empty, until the input ends.
// If handle fails, its error is shown and the conversation goes on. The command then
// ends with exit code 1.
func (a *App) Converse(ctx context.Context, handle func(line string) error) error {
	isTerminal := term.IsTerminal(a.In)
	if isTerminal {
		a.Say("cli.converse")
		defer fmt.Fprintln(a.Err) // It ends the last prompt.
	}
	var outcome error
	hasRead := isTerminal
	for {
		if isTerminal {
			fmt.Fprint(a.Err, "> ")
		}
		line, err := a.readLine(ctx)
		hasEnded := line == "" && errors.Is(err, io.EOF)
		switch {
		case hasEnded && !hasRead: // as after "$UNSET" in a script
			return Usagef("there is no message: give one on the command line, or type it on stdin")
		case hasEnded:
			return outcome
		case line == "":
			return err
		case !utf8.ValidString(line) || strings.ContainsRune(line, 0):
			return CannotRun(errors.New("the input is not UTF-8 text; save it as UTF-8"))
		}
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		hasRead = true
		err = handle(line)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			a.ShowError(err, a.hintFor(err))
			outcome = ErrReported
		}
	}
}
