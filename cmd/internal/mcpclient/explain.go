package mcpclient

// This file adds the next step to the errors of a session.

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/oauth"
)

func (s *Server) explainConnectError(err error) error {
	hint := s.hintFor(err)
	_, unreachable := errors.AsType[*url.Error](err)
	_, notStarted := errors.AsType[*host.StartError](err)
	switch {
	case notStarted:
		return cli.CannotRun(cli.Hint(err, hint))
	case hint != "":
		return cli.Hint(err, hint)
	case errors.Is(err, limit.ErrExceeded):
		return err
	case unreachable:
		return cli.CannotRun(cli.Hint(err, s.app.Text("mcphost.hint.unreachable")))
	case s.target.URL != "":
		return cli.Hint(err, s.app.Text("mcphost.hint.url"))
	}
	return cli.Hint(err, s.app.Text("mcphost.hint.command"))
}

// Explain adds the next step to an error from a session, if it knows one.
func (s *Server) Explain(err error) error {
	if err == nil {
		return nil
	}
	hint := s.hintFor(err)
	_, unreachable := errors.AsType[*url.Error](err)
	if unreachable && hint == "" {
		hint = s.app.Text("mcphost.hint.unreachable")
	}
	if hint == "" {
		return err
	}
	return cli.Hint(err, hint)
}

func (s *Server) hintFor(err error) string {
	if hint := s.app.ServerHint(err); hint != "" {
		return hint
	}
	if hint := s.toolErrorHint(err.Error()); hint != "" {
		return hint
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return s.app.Text("mcphost.hint.timeout")
	}
	if errors.Is(err, oauth.ErrNotSaved) {
		return s.app.Text("mcphost.hint.not_saved")
	}
	address := shellWord(s.app.HintURL(s.target.URL))
	if failed, ok := errors.AsType[*oauth.RefreshError](err); ok {
		if failed.HasEnded() {
			return s.app.Text("mcphost.hint.ended", "url", address)
		}
		return s.app.Text("mcphost.hint.not_refreshed", "url", address)
	}
	refusal, ok := errors.AsType[*decode.HTTPError](err)
	if !ok {
		return ""
	}
	challenge := oauth.ParseChallenge(refusal.Header)
	switch {
	case challenge.Error == "insufficient_scope" && challenge.Scope != "":
		return s.app.Text("mcphost.hint.scope", "url", address, "scope", shellWord(challenge.Scope))
	case refusal.StatusCode != http.StatusUnauthorized:
		return ""
	case s.Client.Header().Get("Authorization") != "":
		return s.app.Text("mcphost.hint.refused_header", "url", address)
	case challenge.MetadataURL != "":
		return s.app.Text("mcphost.hint.login", "url", address)
	}
	return s.app.Text("mcphost.hint.token", "url", address)
}

// toolErrorHint returns the cause and the next step that the text of a failed call shows, or "".
func (s *Server) toolErrorHint(text string) string {
	return s.app.DiagnosisHint(diagnose.ToolError(text, s.revision))
}

// ShowHint is for a command that goes on after a failed call. It shows the hint for its text, if any.
func (s *Server) ShowHint(text string) {
	if hint := s.toolErrorHint(text); hint != "" {
		s.app.Notef("%s: %s", s.app.Text("cli.hint"), hint)
	}
}

// shellWord quotes text for a command that the user may paste into a shell. It
// drops each character that some shell would act on even between the quotes.
func shellWord(text string) string {
	var word strings.Builder
	for _, r := range term.OneLine(text) {
		if !strings.ContainsRune("\"'`$\\!“”„", r) {
			word.WriteRune(r)
		}
	}
	if strings.ContainsAny(word.String(), " &;|<>()[]{}*?#~^,") {
		return `"` + word.String() + `"`
	}
	return word.String()
}
