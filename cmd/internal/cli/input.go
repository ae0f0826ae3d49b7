package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/limit"
)

// Prompt shows question and returns the line typed, trimmed. It returns io.EOF
// when nobody is there to answer, and gives up on Ctrl-C.
func (a *App) Prompt(ctx context.Context, question string) (string, error) {
	fmt.Fprint(a.Err, term.Safe(question), " ")
	line, err := a.readLine(ctx)
	if line == "" || !term.IsTerminal(a.In) {
		fmt.Fprintln(a.Err) // No Enter was echoed.
	}
	if line == "" {
		return "", err
	}
	return strings.TrimSpace(line), nil
}

// readLine returns the next line of stdin, with its line break if it has one.
func (a *App) readLine(ctx context.Context) (string, error) {
	if a.lines == nil {
		a.lines = bufio.NewReader(a.In)
	}
	line, err := interruptible(ctx, func() ([]byte, error) { return a.lines.ReadBytes('\n') })
	return string(decode.TrimBOM(line)), err
}

// ReadInput returns the content of the file with this name, or of stdin if the
// name is "-". It refuses more than maxBytes, and gives up on Ctrl-C.
func (a *App) ReadInput(ctx context.Context, name string, maxBytes int64) ([]byte, error) {
	return interruptible(ctx, func() ([]byte, error) {
		source := a.In
		if name != "-" {
			file, err := os.Open(name) // Opening a named pipe can block too.
			if err != nil {
				return nil, err
			}
			defer file.Close()
			source = file
		}
		data, err := io.ReadAll(io.LimitReader(source, maxBytes+1))
		if int64(len(data)) > maxBytes {
			return nil, fmt.Errorf("the input %q is over the limit of %s", name, limit.FormatSize(maxBytes))
		}
		return data, err
	})
}

// interruptible returns what read returns, unless ctx ends first. A read of stdin
// cannot be cancelled, so it is then left to end with the process.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		var nothing T
		return nothing, ctx.Err()
	}
}

// YesOrNo reads the reply to a yes-or-no question, in either language.
func YesOrNo(reply string) (yes, understood bool) {
	switch strings.ToLower(strings.TrimRight(reply, ".。!！")) {
	case "y", "yes", "ｙ", "是", "是的", "要", "需要", "好":
		return true, true
	case "n", "no", "ｎ", "否", "不", "不是", "不要", "不需要":
		return false, true
	}
	return false, false
}

// KeepNegatives puts a space before each argument that starts like a negative
// number, such as "-3 * 2", which would otherwise be read as flags. A command
// after "--" stays as it is. [App.Run] takes the space off again.
func KeepNegatives(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if isNegative(arg) {
			args[i] = " " + arg
		}
	}
	return args
}

// Text returns an argument as the user typed it, without the space that
// [KeepNegatives] may have put before it.
func Text(arg string) string {
	typed, hasSpace := strings.CutPrefix(arg, " ")
	if hasSpace && isNegative(typed) {
		return typed
	}
	return arg
}

func isNegative(arg string) bool {
	rest, hasMinus := strings.CutPrefix(arg, "-")
	return hasMinus && strings.IndexAny(rest, "0123456789.(（ ") == 0
}
