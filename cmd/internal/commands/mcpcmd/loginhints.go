package mcpcmd

// This file gives the next step for each way in which a login can fail.

import (
	"context"
	"errors"
	"net/url"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/oauth"
)

func (o *loginOptions) explain(err error) error {
	hint := func(id string) error { return cli.Hint(err, o.app.Text(id)) }
	refusal, refused := errors.AsType[*oauth.RefusedError](err)
	_, unreachable := errors.AsType[*url.Error](err)
	_, badMetadata := errors.AsType[*oauth.MetadataError](err)
	switch {
	case refused:
		return hint(refusalHint(refusal))
	case errors.Is(err, oauth.ErrNotProtected):
		return hint("mcphost.hint.no_login")
	case errors.Is(err, oauth.ErrNeedsClientID):
		return hint("mcphost.hint.client_id")
	case errors.Is(err, oauth.ErrWrongIssuer):
		return hint("mcphost.refused.issuer")
	case errors.Is(err, httpserve.ErrNotPublic):
		return hint("mcphost.hint.private")
	case errors.Is(err, errNobodyCame):
		return hint("mcphost.refused.nobody")
	case errors.Is(err, context.DeadlineExceeded):
		return cli.CannotRun(hint("mcphost.hint.timeout"))
	case unreachable:
		return cli.CannotRun(hint("mcphost.hint.unreachable"))
	case badMetadata:
		return hint("mcphost.refused.metadata")
	}
	return err
}

// refusalHint goes by the error codes of RFC 6749 (sections 4.1.2.1 and 5.2) and RFC 8707.
func refusalHint(refusal *oauth.RefusedError) string {
	if refusal.IsTemporary() {
		return "mcphost.refused.later"
	}
	switch refusal.Code {
	case "access_denied":
		return "mcphost.refused.denied"
	case "invalid_scope":
		return "mcphost.refused.scope"
	case "invalid_client", "unauthorized_client":
		return "mcphost.refused.client"
	case "invalid_grant":
		return "mcphost.refused.code"
	case "invalid_target":
		return "mcphost.refused.resource"
	}
	return "mcphost.refused.other"
}
