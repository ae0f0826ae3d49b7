package host

// This file makes a [Session] a [Toolset].

import (
	"cmp"
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Offer returns the server's tools and its instructions.
func (s *Session) Offer(ctx context.Context) (Offer, error) {
	server := s.InitializeResult()
	info := cmp.Or(server.ServerInfo, &mcp.Implementation{})
	tools, err := s.currentTools(ctx)
	return Offer{Name: cmp.Or(info.Name, "server"), Instructions: server.Instructions, Tools: tools}, err
}

// currentTools lists the tools once or, if the server says that they can change, each
// time. We do not wait for its list_changed notice, which may come after a call's result.
func (s *Session) currentTools(ctx context.Context) ([]*mcp.Tool, error) {
	capabilities := cmp.Or(s.InitializeResult().Capabilities, &mcp.ServerCapabilities{})
	conn := s.connection()
	isFixed := capabilities.Tools == nil || !capabilities.Tools.ListChanged
	mayKeep := conn != nil && isFixed && !conn.toolsChange.Load()
	if mayKeep && conn.listedTools.Load() != nil {
		return *conn.listedTools.Load(), nil
	}
	tools, err := All(ctx, s.Tools)
	if err == nil && mayKeep {
		conn.listedTools.Store(&tools)
	}
	return tools, err
}

// Run calls one of the server's tools.
func (s *Session) Run(ctx context.Context, call Call, _ []Message) (Message, error) {
	return ResultMessage(s.CallTool(ctx, call.Params()))
}

// ResultMessage turns what CallTool has returned into a message for the model.
func ResultMessage(result *mcp.CallToolResult, err error) (Message, error) {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return Failure(refusal.Message), nil // Older servers report bad arguments this way.
	}
	if err != nil {
		return Message{}, err
	}
	return Message{Role: RoleTool, Text: FullText(result), IsError: result.IsError, Result: result}, nil
}
