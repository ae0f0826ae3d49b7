package mcpcmd

import (
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

// A userModel is a [host.Model] played by the user, who sees what a language
// model would see and makes the same decisions.
type userModel struct {
	app   *cli.App
	tools []*mcp.Tool
}

// Start implements [host.Model].
func (m *userModel) Start(ctx context.Context, question string, tools []*mcp.Tool) (host.Turn, error) {
	m.tools = tools
	m.app.Say("mcphost.be.start", "question", question)
	for i, tool := range tools {
		m.app.Notef("  %d. %s", i+1, signature(tool))
		if tool.Description != "" {
			m.app.Notef("     %s", term.OneLine(tool.Description))
		}
	}
	return m.nextTurn(ctx)
}

// Continue implements [host.Model].
func (m *userModel) Continue(ctx context.Context, results []*mcp.CallToolResult) (host.Turn, error) {
	for _, result := range results {
		if result.IsError {
			m.app.Say("mcphost.be.error", "text", host.FullText(result))
		} else {
			m.app.Say("mcphost.be.result", "text", host.FullText(result))
		}
	}
	return m.nextTurn(ctx)
}

func (m *userModel) nextTurn(ctx context.Context) (host.Turn, error) {
	turn, err := m.decide(ctx)
	if errors.Is(err, io.EOF) {
		return host.Turn{}, errors.New("the input ended before you gave an answer")
	}
	return turn, err
}

func (m *userModel) decide(ctx context.Context) (host.Turn, error) {
	tool, err := m.pickTool(ctx)
	if err != nil {
		return host.Turn{}, err
	}
	if tool == nil {
		answer, err := m.app.Prompt(ctx, m.app.Text("mcphost.be.answer"))
		return host.Turn{Answer: answer}, err
	}
	values, err := fillIn(ctx, m.app, arguments.Fields(tool.InputSchema))
	if err != nil {
		return host.Turn{}, err
	}
	return host.Turn{Calls: []*mcp.CallToolParams{{Name: tool.Name, Arguments: values}}}, nil
}

// pickTool returns nil if the user is ready to answer.
func (m *userModel) pickTool(ctx context.Context) (*mcp.Tool, error) {
	for range maxTries {
		reply, err := m.app.Prompt(ctx, m.app.Text("mcphost.be.pick"))
		if err != nil || reply == "" {
			return nil, err
		}
		tool := findTool(m.tools, reply)
		if tool != nil {
			return tool, nil
		}
		number, _ := strconv.Atoi(reply) // Anything but a number gives 0.
		if 1 <= number && number <= len(m.tools) {
			return m.tools[number-1], nil
		}
		m.app.Say("mcphost.be.no_tool", "name", reply)
	}
	return nil, errNoValidAnswer
}
