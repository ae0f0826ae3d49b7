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

// Next implements [host.Model].
func (m *userModel) Next(ctx context.Context, request host.Request) (host.Message, error) {
	m.tools = request.Tools
	last := request.Messages[len(request.Messages)-1]
	switch {
	case last.IsError:
		m.app.Say("mcphost.be.error", "text", last.Text)
	case last.Role == host.RoleTool:
		m.app.Say("mcphost.be.result", "text", last.Text)
	default:
		m.app.Say("mcphost.be.start", "question", last.Text)
		for i, tool := range m.tools {
			m.app.Notef("  %d. %s", i+1, signature(tool))
			if tool.Description != "" {
				m.app.Notef("     %s", term.OneLine(tool.Description))
			}
		}
	}
	return m.nextTurn(ctx)
}

func (m *userModel) nextTurn(ctx context.Context) (host.Message, error) {
	turn, err := m.decide(ctx)
	if errors.Is(err, io.EOF) {
		return host.Message{}, errors.New("the input ended before you gave an answer")
	}
	return turn, err
}

func (m *userModel) decide(ctx context.Context) (host.Message, error) {
	tool, err := m.pickTool(ctx)
	if err != nil {
		return host.Message{}, err
	}
	if tool == nil {
		answer, err := m.app.Prompt(ctx, m.app.Text("mcphost.be.answer"))
		return host.Message{Text: answer}, err
	}
	values, err := fillIn(ctx, m.app, arguments.Fields(tool.InputSchema))
	if err != nil {
		return host.Message{}, err
	}
	return host.Message{Calls: []host.Call{{Name: tool.Name, Arguments: host.JSONText(values)}}}, nil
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
