package grade

// This file grades 11.1/client, a client that must read every page of a list of tools.

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var clientExercise = Exercise{
	Section: "11.1", ID: "client",
	rules: []rule{
		{id: "client.first", spec: pagesSpec, run: clientFirst},
		{id: "client.later", spec: pagesSpec, run: clientLater},
	},
}

func clientFirst(ctx context.Context, a *attempt) error {
	return a.askForTool(ctx, a.serveTools()[0])
}

func clientLater(ctx context.Context, a *attempt) error {
	tools := a.serveTools()
	if err := a.askForTool(ctx, tools[len(tools)-1]); err != nil {
		return err
	}
	return a.askForTool(ctx, tools[len(tools)/2])
}

// A servedTool is a tool that the grader offers to the learner's client.
type servedTool struct {
	name, description, answer string
}

// serveTools serves several pages of tools at $MCP_URL, and returns them in the order of the list.
func (a *attempt) serveTools() []servedTool {
	server := mcp.NewServer(&mcp.Implementation{Name: "toolbox", Version: "1"}, &mcp.ServerOptions{PageSize: 3})
	server.AddReceivingMiddleware(addEmptyPage)
	var tools []servedTool
	for range 10 + rand.N(10) {
		tool := servedTool{name: randomWord(), description: "Looks up " + randomWord(), answer: randomWord()}
		tools = append(tools, tool)
		mcp.AddTool(server, &mcp.Tool{Name: tool.name, Description: tool.description},
			func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
				return textResult(tool.answer), nil, nil
			})
	}
	a.setenv("MCP_URL", a.serve(mcpHandler(server))+"/mcp")
	slices.SortFunc(tools, func(x, y servedTool) int { return strings.Compare(x.name, y.name) })
	return tools
}

// addEmptyPage puts a page with no tools after the first page of the list.
func addEmptyPage(next mcp.MethodHandler) mcp.MethodHandler {
	const mark = "empty:" // in front of the cursor that leads to the empty page
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		list, ok := req.(*mcp.ListToolsRequest)
		if !ok {
			return next(ctx, method, req)
		}
		if list.Params == nil {
			list.Params = &mcp.ListToolsParams{}
		}
		cursor, isEmptyPage := strings.CutPrefix(list.Params.Cursor, mark)
		list.Params.Cursor = cursor
		result, err := next(ctx, method, list)
		if err != nil {
			return nil, err
		}
		page := result.(*mcp.ListToolsResult)
		if isEmptyPage {
			page.Tools = []*mcp.Tool{}
			page.NextCursor = cursor
		} else if cursor == "" {
			page.NextCursor = mark + page.NextCursor
		}
		return page, nil
	}
}

func (a *attempt) askForTool(ctx context.Context, tool servedTool) error {
	return expectLines(a.run(ctx, tool.description), tool.answer)
}
