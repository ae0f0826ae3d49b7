package host

// This file refuses a result that decodes well, and still is no answer to its request.

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A ResultChecker holds the results of tools to what their list has promised.
// Its methods must be safe for concurrent use.
type ResultChecker interface {
	// Listed is given each page of the server's tools.
	Listed(tools []*mcp.Tool)
	// Check is given the JSON of each result that is not a tool error. If it returns an
	// error, the tools are listed again and it is asked once more. After a second error the
	// caller gets a tool error in the result's place, whose GetError returns it.
	Check(tool string, result json.RawMessage) error
}

// checkResult shows a result to [Options.Checker], and returns the one for the caller.
func (c *connection) checkResult(ctx context.Context, req mcp.Request, result mcp.Result, raw json.RawMessage) mcp.Result {
	if c.opts.Checker == nil {
		return result
	}
	switch result := result.(type) {
	case *mcp.ListToolsResult:
		c.opts.Checker.Listed(result.Tools)
	case *mcp.CallToolResult:
		if result.IsError {
			break
		}
		tool := req.GetParams().(*mcp.CallToolParams).Name
		// The tool may have changed since it was listed, so only a new list can refuse its result.
		if c.opts.Checker.Check(tool, raw) == nil || !c.listsAgain(ctx, tool) {
			break
		}
		if err := c.opts.Checker.Check(tool, raw); err != nil {
			failure := &mcp.CallToolResult{}
			failure.SetError(c.opts.Secrets.Error(err))
			return failure
		}
	}
	return result
}

// listsAgain asks for the list of tools, whose pages go to [Options.Checker] as
// usual. It reports whether the tool was in it.
func (c *connection) listsAgain(ctx context.Context, name string) bool {
	ctx, cancel := context.WithTimeout(ctx, maxListTime)
	defer cancel()
	tools := paginate(func(cursor string) ([]*mcp.Tool, string, error) {
		page, err := c.sdk.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, "", err
		}
		return page.Tools, page.NextCursor, nil
	})
	for tool := range tools { // After an error, tool is nil.
		if tool != nil && tool.Name == name {
			return true
		}
	}
	return false
}

// checkEmptyResult refuses a result that is empty only because it is not an
// answer: null, or a kind of result that we did not ask for, such as a task.
func checkEmptyResult(method string, result mcp.Result, raw json.RawMessage) error {
	if raw == nil || !isEmpty(result) {
		return nil
	}
	var sent *struct {
		ResultType string
		Task       any // how 2025-11-25 answers with a task
	}
	_ = json.Unmarshal(raw, &sent) // The SDK has decoded it already.
	isFinished := sent != nil && (sent.ResultType == "" || sent.ResultType == "complete") && sent.Task == nil
	if !isFinished {
		return fmt.Errorf("the server's result is not an answer to %s; it sent %.300s", method, raw)
	}
	return nil
}

func isEmpty(result mcp.Result) bool {
	switch result := result.(type) {
	case *mcp.CallToolResult:
		return len(result.Content) == 0 && result.StructuredContent == nil
	case *mcp.ReadResourceResult:
		return len(result.Contents) == 0
	case *mcp.GetPromptResult:
		return len(result.Messages) == 0
	case *mcp.ListToolsResult:
		return len(result.Tools) == 0
	case *mcp.ListResourcesResult:
		return len(result.Resources) == 0
	case *mcp.ListResourceTemplatesResult:
		return len(result.ResourceTemplates) == 0
	case *mcp.ListPromptsResult:
		return len(result.Prompts) == 0
	}
	return false
}
