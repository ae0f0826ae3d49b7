package host

// This file refuses a result that decodes well, and still is no answer to its request.

import (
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
	// error, the caller gets a tool error in the result's place, whose GetError returns it.
	Check(tool string, result json.RawMessage) error
}

// checkResult shows a result to [Options.Checker], and returns the one for the caller.
func (c *connection) checkResult(req mcp.Request, result mcp.Result, raw json.RawMessage) mcp.Result {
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
		if err := c.opts.Checker.Check(req.GetParams().(*mcp.CallToolParams).Name, raw); err != nil {
			failure := &mcp.CallToolResult{}
			failure.SetError(c.opts.Secrets.Error(err))
			return failure
		}
	}
	return result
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
		return fmt.Errorf("the server's result is not an answer to %s: %.300s", method, raw)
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
