package bridge

// A tool's description, its questions, its result and its errors go to the caller.
// This file keeps the server's credentials out of them.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

// toolWithoutSecrets returns a tool that is safe to publish. In a Python server,
// "key: str = API_KEY" puts the key in the schema, as a default.
func toolWithoutSecrets(listed *mcp.Tool, secrets *secret.Set) *mcp.Tool {
	if secrets.IsEmpty() {
		return listed
	}
	shown := *listed
	shown.Title = secrets.HideCertain(listed.Title)
	shown.Description = secrets.HideCertain(listed.Description)
	shown.InputSchema = hideInJSON(listed.InputSchema, secrets)
	return &shown
}

func hideInResult(result *mcp.CallToolResult, secrets *secret.Set) {
	for _, content := range result.Content {
		// The text of an exception is like a log: it may quote a key that we never saw.
		if text, ok := content.(*mcp.TextContent); ok && result.IsError {
			text.Text = secret.Log(text.Text)
		}
	}
	if secrets.IsEmpty() {
		return
	}
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			content.Text = secrets.HideCertain(content.Text)
			hideInMeta(content.Meta, secrets)
		case *mcp.ImageContent:
			content.Data = hideInFile(content.Data, secrets)
			hideInMeta(content.Meta, secrets)
		case *mcp.AudioContent:
			hideInMeta(content.Meta, secrets)
		case *mcp.ResourceLink:
			hideInLink(content, secrets)
		case *mcp.EmbeddedResource:
			hideInResource(content.Resource, secrets)
			hideInMeta(content.Meta, secrets)
		}
	}
	result.StructuredContent = hideInJSON(result.StructuredContent, secrets)
}

func hideInLink(link *mcp.ResourceLink, secrets *secret.Set) {
	for _, text := range []*string{&link.URI, &link.Name, &link.Title, &link.Description} {
		*text = secrets.HideCertain(*text)
	}
	for i, icon := range link.Icons {
		link.Icons[i].Source = secrets.HideCertain(icon.Source)
	}
	hideInMeta(link.Meta, secrets)
}

func hideInResource(resource *mcp.ResourceContents, secrets *secret.Set) {
	if resource == nil {
		return
	}
	resource.URI = secrets.HideCertain(resource.URI)
	resource.Text = secrets.HideCertain(resource.Text)
	resource.Blob = hideInFile(resource.Blob, secrets)
	hideInMeta(resource.Meta, secrets)
}

// hideInFile changes only a text file, because a change would break a binary one.
func hideInFile(data []byte, secrets *secret.Set) []byte {
	if len(data) == 0 || !utf8.Valid(data) {
		return data
	}
	return []byte(secrets.HideCertain(string(data)))
}

func hideInMeta(meta mcp.Meta, secrets *secret.Set) {
	for key, value := range meta {
		meta[key] = hideInJSON(value, secrets)
	}
}

// hideInJSON returns value with its credentials hidden. If it has none, it is unchanged.
func hideInJSON(value any, secrets *secret.Set) any {
	data, _ := json.Marshal(value) // It was decoded from JSON.
	hidden := secrets.HideCertain(string(data))
	if hidden == string(data) {
		return value
	}
	return json.RawMessage(hidden)
}

// errorForCaller says why a call failed, in words that are safe to show.
func (t *Tools) errorForCaller(tool *tool, err error) error {
	isOurs := func(ours error) bool { return errors.Is(err, ours) }
	if slices.ContainsFunc([]error{errNeedsInput, errNotWaiting, errBusy, errAfterCancel, errClosed, errLinkNotOpened}, isOurs) {
		return err
	}
	// The error itself may hold the server's stderr or a private address.
	t.opts.Logger.Error("call failed", "tool", tool.Name, "error", err)
	if errors.Is(err, errNotStarted) {
		return errNotStarted
	}
	if wasNotSent(err) {
		return errors.New("the MCP server cannot be reached, so the request was not sent")
	}
	if host.IsConnectionLost(err) {
		return errors.New("the MCP server stopped, so the tool may or may not have run")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the tool did not answer in time, and may or may not have run")
	}
	if errors.Is(err, limit.ErrExceeded) {
		return err
	}
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		shown := *refusal
		shown.Message = secret.Log(refusal.Message)
		return fmt.Errorf("the MCP server refused the call: %w", &shown)
	}
	return errors.New("the call failed, and the tool may or may not have run; the bridge's log says why")
}

// wasNotSent reports whether a POST got no connection. A GET may be resuming a call that has run.
func wasNotSent(err error) bool {
	request, isHTTP := errors.AsType[*url.Error](err)
	failed, isNetwork := errors.AsType[*net.OpError](err)
	return isHTTP && request.Op == "Post" && isNetwork && failed.Op == "dial"
}
