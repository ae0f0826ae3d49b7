package mcpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/mcp/arguments"
	"example.com/protocols/mcp/host"
)

func newCall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call TOOL [NAME=VALUE...] [URL | -- COMMAND...]",
		Short: "Call a tool, read a resource or fill a prompt",
		Example: `  protocols mcp call add a=123 b=456
  protocols mcp call divide a=1 b=3 --wire
  protocols mcp call --resource calculator://guide
  protocols mcp call --prompt solve problem='2 + 3'
  protocols mcp call add a=1 b=2 -- python server.py`,
	}
	var resource, prompt, tool string
	var asJSON bool
	var values map[string]string
	cmd.Flags().StringVar(&resource, "resource", "", "read the resource at this `URI` instead")
	cmd.Flags().StringVar(&prompt, "prompt", "", "fill the prompt of this `name` instead")
	cmd.MarkFlagsMutuallyExclusive("resource", "prompt")
	cli.JSONFlag(cmd, &asJSON)
	target := newTarget(app, cmd, func(_ *cobra.Command, args []string) (err error) {
		if resource == "" && prompt == "" {
			if len(args) == 0 || strings.Contains(args[0], "=") {
				return errors.New("name a tool to call, or give --resource or --prompt")
			}
			tool, args = args[0], args[1:]
		}
		if resource != "" && len(args) > 0 {
			return fmt.Errorf("one argument too many: %q", args[0])
		}
		values, err = arguments.Parse(args)
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		session, err := target.connect()
		if err != nil {
			return err
		}
		defer session.Close()
		c := caller{app, session, asJSON}
		switch {
		case resource != "":
			return c.read(cmd.Context(), resource)
		case prompt != "":
			return c.fill(cmd.Context(), prompt, values)
		}
		return c.call(cmd.Context(), tool, values)
	}
	return cmd
}

type caller struct {
	app     *cli.App
	session *host.Session
	asJSON  bool
}

func (c caller) call(ctx context.Context, name string, values map[string]string) error {
	tools, err := host.All(ctx, c.session.Tools)
	if err != nil {
		return err
	}
	// An unlisted tool is called all the same: the server has the last word.
	tool, hint := &mcp.Tool{}, c.app.Text("mcphost.hint.list")
	if i := slices.IndexFunc(tools, func(t *mcp.Tool) bool { return t.Name == name }); i >= 0 {
		tool, hint = tools[i], c.app.Text("mcphost.hint.signature", "signature", signature(tools[i]))
	}
	arguments := arguments.Convert(values, properties(tool))
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
	switch {
	case err != nil:
		return explainRefusal(err, hint)
	case !result.IsError:
		return c.print(result, host.ResultText(result))
	case c.asJSON:
		return cmp.Or(c.app.JSON(result), cli.ErrReported)
	}
	return cli.Hint(fmt.Errorf("%s: %s", name, host.ResultText(result)), hint)
}

func (c caller) read(ctx context.Context, uri string) error {
	result, err := c.session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		return explainRefusal(err, c.app.Text("mcphost.hint.list"))
	}
	var content []mcp.Content
	for _, part := range result.Contents {
		content = append(content, &mcp.EmbeddedResource{Resource: part})
	}
	return c.print(result, host.Text(content...))
}

func (c caller) fill(ctx context.Context, name string, values map[string]string) error {
	result, err := c.session.GetPrompt(ctx, &mcp.GetPromptParams{Name: name, Arguments: values})
	if err != nil {
		return explainRefusal(err, c.app.Text("mcphost.hint.list"))
	}
	var lines []string
	for _, message := range result.Messages {
		if message != nil {
			lines = append(lines, fmt.Sprintf("%s: %s", message.Role, host.Text(message.Content)))
		}
	}
	return c.print(result, strings.Join(lines, "\n"))
}

func (c caller) print(result any, text string) error {
	if c.asJSON {
		return c.app.JSON(result)
	}
	c.app.Printf("%s\n", strings.TrimSuffix(text, "\n"))
	return nil
}

// explainRefusal adds hint if the server refused the request, rather than failed.
func explainRefusal(err error, hint string) error {
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return cli.Hint(fmt.Errorf("%s (JSON-RPC error %d)", refusal.Message, refusal.Code), hint)
	}
	return err
}

func properties(tool *mcp.Tool) map[string]any {
	schema, _ := tool.InputSchema.(map[string]any)
	properties, _ := schema["properties"].(map[string]any)
	return properties
}
