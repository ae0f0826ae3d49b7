package interact

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

// A UserModel is a [host.Model] played by the user, who sees what a language
// model would see and makes the same decisions.
type UserModel struct{ App *cli.App }

// Next shows what is new in the request, and asks for the reply.
func (m UserModel) Next(ctx context.Context, request host.Request) (host.Message, error) {
	results := lastResults(request.Messages)
	for _, result := range results {
		if result.IsError {
			m.App.Say("mcphost.be.error", "text", result.Text)
		} else {
			m.App.Say("mcphost.be.result", "text", result.Text)
		}
	}
	if len(results) == 0 {
		m.App.Say("mcphost.be.start", "question", request.Messages[len(request.Messages)-1].Text)
		m.App.Notef("%s", ToolList(request.Tools))
		m.App.Say("model.be.system", "text", request.System)
	}
	return m.Reply(ctx, request.Tools)
}

// lastResults returns the results that the messages end with.
func lastResults(messages []host.Message) []host.Message {
	start := len(messages)
	for start > 0 && messages[start-1].Role == host.RoleTool {
		start--
	}
	return messages[start:]
}

// ToolList shows tools with the numbers by which the user picks them.
func ToolList(tools []*mcp.Tool) string {
	var lines []string
	for i, tool := range tools {
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, Signature(tool)))
		if tool.Description != "" {
			lines = append(lines, "     "+term.OneLine(tool.Description))
		}
	}
	return strings.Join(lines, "\n")
}

// Reply asks the user for a call to one of tools, or for the answer.
func (m UserModel) Reply(ctx context.Context, tools []*mcp.Tool) (host.Message, error) {
	reply, err := m.decide(ctx, tools)
	if errors.Is(err, io.EOF) {
		return host.Message{}, errors.New("the input ended before you gave an answer")
	}
	return reply, err
}

func (m UserModel) decide(ctx context.Context, tools []*mcp.Tool) (host.Message, error) {
	tool, err := m.pickTool(ctx, tools)
	if err != nil {
		return host.Message{}, err
	}
	if tool == nil {
		answer, err := m.App.Prompt(ctx, m.App.Text("mcphost.be.answer"))
		return host.Message{Text: answer}, err
	}
	values, err := fillIn(ctx, m.App, arguments.Fields(tool.InputSchema))
	if err != nil {
		return host.Message{}, err
	}
	return host.Message{Calls: []host.Call{{Name: tool.Name, Arguments: host.JSONText(values)}}}, nil
}

// pickTool returns nil if the user is ready to answer.
func (m UserModel) pickTool(ctx context.Context, tools []*mcp.Tool) (*mcp.Tool, error) {
	if len(tools) == 0 {
		return nil, nil
	}
	for range MaxTries {
		reply, err := m.App.Prompt(ctx, m.App.Text("mcphost.be.pick"))
		if err != nil || reply == "" {
			return nil, err
		}
		tool := FindTool(tools, reply)
		if tool != nil {
			return tool, nil
		}
		number, _ := strconv.Atoi(reply) // Anything but a number gives 0.
		if 1 <= number && number <= len(tools) {
			return tools[number-1], nil
		}
		m.App.Say("mcphost.be.no_tool", "name", reply)
	}
	return nil, errNoValidAnswer
}
