// Package cli holds what every command shares: the streams, the language, exit
// codes and common flags. Start with [App]; run.go turns errors into text.
package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/secret"
)

// App is a command's view of the world. Results go to Out and the rest to Err.
// Write through its methods, which keep a peer's escape codes off the terminal.
type App struct {
	In       io.Reader
	Out, Err io.Writer
	Lang     string // "en" or "zh"; if empty, [App.Run] follows the locale

	// Secrets collects the credentials that the command is given, in whatever way.
	// Errors, logs and --wire hide them.
	Secrets secret.Set

	name      string // of the program
	lines     *bufio.Reader
	langGiven bool // the command line has --lang
}

// Text returns a message of the catalogue, as [docs.Text] does.
func (a *App) Text(id string, values ...any) string { return docs.Text(a.Lang, id, values...) }

// Printf writes a result.
func (a *App) Printf(format string, args ...any) {
	fmt.Fprint(a.Out, term.Safe(fmt.Sprintf(format, args...)))
}

// Notef writes what is not a result, such as progress, on a line of its own.
func (a *App) Notef(format string, args ...any) {
	fmt.Fprintln(a.Err, term.Safe(fmt.Sprintf(format, args...)))
}

// Say writes a message of the catalogue as a note.
func (a *App) Say(id string, values ...any) { a.Notef("%s", a.Text(id, values...)) }

// JSON writes v as a result, on one line.
func (a *App) JSON(v any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	_, err := io.WriteString(a.Out, term.Safe(line.String()))
	return err
}

// DefaultLanguage switches to lang, unless it is empty or --lang was given.
func (a *App) DefaultLanguage(lang string) {
	if lang != "" && !a.langGiven {
		a.Lang = lang
	}
}

// Logger returns the log for a server.
func (a *App) Logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(a.Secrets.Writer(a.Err), nil))
}

// JSONFlag adds --json to cmd.
func JSONFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "json", false, "print JSON, one object a line")
}
