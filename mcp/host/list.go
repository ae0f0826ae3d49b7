package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/limit"
)

// A server sends a long list in pages. Each page but the last has a cursor,
// which the client sends back to get the next page. These limits stop a server
// whose pages never end.
const (
	MaxItems     = 100_000
	MaxPages     = 10_000
	MaxListBytes = 32 << 20
	maxListTime  = time.Minute
)

// All gathers every page of a list: All(ctx, session.Tools).
func All[P, T any](ctx context.Context, list func(context.Context, *P) iter.Seq2[*T, error]) ([]*T, error) {
	tooSlow := fmt.Errorf("the server's list did not end within %v", maxListTime)
	ctx, cancel := context.WithTimeoutCause(ctx, maxListTime, tooSlow)
	defer cancel()
	all := []*T{}
	for item, err := range list(ctx, nil) {
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case err != nil:
			return nil, err
		case item == nil:
			return nil, errors.New("the server lists a null item")
		case len(all) == MaxItems:
			return nil, fmt.Errorf("the server lists more than %d items", MaxItems)
		}
		all = append(all, item)
	}
	return all, nil
}

// Tools returns the server's tools, from the first page on. It ignores its
// second argument, which it has only to take the place of the SDK's method.
func (s *Session) Tools(ctx context.Context, _ *mcp.ListToolsParams) iter.Seq2[*mcp.Tool, error] {
	return paginate(func(cursor string) ([]*mcp.Tool, string, error) {
		page, err := s.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		refusal, refused := errors.AsType[*jsonrpc.Error](err)
		if refused && refusal.Code == jsonrpc.CodeMethodNotFound && !s.declaresTools() {
			return nil, "", nil // The server has no tools.
		}
		if err != nil {
			return nil, "", err
		}
		return page.Tools, page.NextCursor, nil
	})
}

func (s *Session) declaresTools() bool {
	capabilities := s.InitializeResult().Capabilities
	return capabilities != nil && capabilities.Tools != nil
}

// Resources is like [Session.Tools].
func (s *Session) Resources(ctx context.Context, _ *mcp.ListResourcesParams) iter.Seq2[*mcp.Resource, error] {
	return paginate(func(cursor string) ([]*mcp.Resource, string, error) {
		page, err := s.ListResources(ctx, &mcp.ListResourcesParams{Cursor: cursor})
		if err != nil {
			return nil, "", err
		}
		return page.Resources, page.NextCursor, nil
	})
}

// ResourceTemplates is like [Session.Tools].
func (s *Session) ResourceTemplates(ctx context.Context, _ *mcp.ListResourceTemplatesParams) iter.Seq2[*mcp.ResourceTemplate, error] {
	return paginate(func(cursor string) ([]*mcp.ResourceTemplate, string, error) {
		page, err := s.ListResourceTemplates(ctx, &mcp.ListResourceTemplatesParams{Cursor: cursor})
		if err != nil {
			return nil, "", err
		}
		return page.ResourceTemplates, page.NextCursor, nil
	})
}

// Prompts is like [Session.Tools].
func (s *Session) Prompts(ctx context.Context, _ *mcp.ListPromptsParams) iter.Seq2[*mcp.Prompt, error] {
	return paginate(func(cursor string) ([]*mcp.Prompt, string, error) {
		page, err := s.ListPrompts(ctx, &mcp.ListPromptsParams{Cursor: cursor})
		if err != nil {
			return nil, "", err
		}
		return page.Prompts, page.NextCursor, nil
	})
}

// paginate returns the items of every page that getPage gives.
func paginate[T any](getPage func(cursor string) (items []*T, next string, err error)) iter.Seq2[*T, error] {
	return func(yield func(*T, error) bool) {
		pages := pageCounter{cursors: map[string]bool{}}
		cursor := ""
		for {
			items, next, err := getPage(cursor)
			if err == nil {
				err = pages.add(items, next)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
			if next == "" {
				return
			}
			cursor = next
		}
	}
}

// A pageCounter holds the pages of one list to the limits.
type pageCounter struct {
	cursors map[string]bool
	bytes   int
}

func (p *pageCounter) add(items any, nextCursor string) error {
	if nextCursor == "" {
		return nil // The list ends here.
	}
	if p.cursors[nextCursor] {
		return errors.New("the server sent the same cursor twice, so its list would never end")
	}
	p.cursors[nextCursor] = true
	if len(p.cursors) == MaxPages {
		return fmt.Errorf("the server's list is %w of %d pages", limit.ErrExceeded, MaxPages)
	}
	data, err := json.Marshal(items)
	if err != nil {
		return err
	}
	p.bytes += len(data) + len(nextCursor)
	if p.bytes > MaxListBytes {
		return fmt.Errorf("the server's list is %w of %s in all", limit.ErrExceeded, limit.FormatSize(MaxListBytes))
	}
	return nil
}
