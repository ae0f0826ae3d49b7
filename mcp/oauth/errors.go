package oauth

// These errors tell a caller what the user can do next.

import (
	"errors"
	"fmt"
	"net/http"
)

var (
	// ErrNotProtected means that the server shows no sign of using OAuth.
	ErrNotProtected = errors.New("the server does not ask for an OAuth login")
	// ErrNeedsClientID means that the authorization server does not let programs register themselves.
	ErrNeedsClientID = errors.New("the authorization server does not let this program register itself")
	// ErrWrongIssuer means that the browser came back from another authorization server.
	ErrWrongIssuer = errors.New("the answer was refused")
	// ErrNotSaved means that a login was not refreshed, because it could not be saved.
	ErrNotSaved = errors.New("the login has expired, and a new one cannot be saved")
)

// A MetadataError means that the metadata of the MCP server, or of its authorization
// server, does not allow a safe login. Only that server's owner can mend it.
type MetadataError struct{ Err error }

func (e *MetadataError) Error() string { return fmt.Sprintf("no login is possible: %v", e.Err) }
func (e *MetadataError) Unwrap() error { return e.Err }

// A RefusedError means that the authorization server said no, in the browser or to a token request.
type RefusedError struct {
	Code   string // OAuth's name for the reason, such as invalid_scope; it may be empty
	Status int    // of the token request, or 0
	Reason string // the code and its description, without credentials
}

func (e *RefusedError) Error() string {
	if e.Status == 0 {
		return fmt.Sprintf("the authorization server refused the login: %.300s", e.Reason)
	}
	return fmt.Sprintf("the authorization server gave no token (HTTP %d): %.300s", e.Status, e.Reason)
}

// IsTemporary reports whether the same request may work later. The status alone does
// not tell, since some servers refuse a token with 200 or 403 in place of 400.
func (e *RefusedError) IsTemporary() bool {
	isBusy := e.Status == http.StatusTooManyRequests || e.Status >= http.StatusInternalServerError
	return isBusy || e.Code == "server_error" || e.Code == "temporarily_unavailable"
}

// A RefreshError means that a saved login needed a new token, and got none.
type RefreshError struct{ Err error }

func (e *RefreshError) Error() string { return fmt.Sprintf("refreshing the login: %v", e.Err) }
func (e *RefreshError) Unwrap() error { return e.Err }

// HasEnded reports whether the authorization server no longer accepts the login.
func (e *RefreshError) HasEnded() bool {
	refusal, ok := errors.AsType[*RefusedError](e.Err)
	return ok && !refusal.IsTemporary()
}
