package mcpcmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/secret"
)

type listOptions struct {
	app    *cli.App
	server *mcpclient.Server
	tool   string
	asJSON bool
}

func newList(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [TOOL] [URL | -- COMMAND...]",
		Short: "Show a server's tools, resources and prompts",
		Long: `Show a server's tools, resources and prompts. With TOOL, show that tool in full:
its description, and each argument's type, choices and default.` + serverHelp,
		Example: `  protocols mcp list
  protocols mcp list divide
  protocols mcp list http://127.0.0.1:8080/mcp
  protocols mcp list -- npx -y @modelcontextprotocol/server-filesystem .
  protocols mcp list --config .mcp.json --name calculator`,
	}
	o := &listOptions{app: app}
	cli.JSONFlag(cmd, &o.asJSON)
	o.server = newServer(app, cmd, o.parse)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withSession(cmd.Context(), o.server, func(session *host.Session) error {
			if o.tool != "" {
				return o.showTool(cmd.Context(), session)
			}
			return o.showAll(cmd.Context(), session)
		})
	}
	return cmd
}

func (o *listOptions) parse(args []string) error {
	if len(args) == 0 {
		return nil
	}
	// No tool of our calculator looks like localhost:8080 or server.py.
	looksLikeServer := !o.server.Given() && strings.ContainsAny(args[0], ":/.")
	if len(args) > 1 || looksLikeServer {
		return notAServer(args[0])
	}
	o.tool = args[0]
	return nil
}

func notAServer(arg string) error {
	return fmt.Errorf("%s is not a server: a URL starts with http:// or https://, and a command goes after --", secret.URL(arg))
}

func (o *listOptions) showTool(ctx context.Context, session *host.Session) error {
	tools, err := host.All(ctx, session.Tools)
	if err != nil {
		return err
	}
	tool := interact.FindTool(tools, o.tool)
	if tool == nil {
		return cli.Hint(fmt.Errorf("the server has no tool %q", o.tool), o.app.Text("mcphost.hint.list"))
	}
	if o.asJSON {
		return o.app.JSON(tool)
	}
	interact.PrintTool(o.app, tool)
	return nil
}

// A listing is all that a server lists.
type listing struct {
	Server       *mcp.Implementation     `json:"serverInfo"`
	Revision     string                  `json:"protocolVersion"`
	Instructions string                  `json:"instructions,omitempty"`
	Tools        []*mcp.Tool             `json:"tools"`
	Resources    []*mcp.Resource         `json:"resources"`
	Templates    []*mcp.ResourceTemplate `json:"resourceTemplates"`
	Prompts      []*mcp.Prompt           `json:"prompts"`
}

func (o *listOptions) showAll(ctx context.Context, session *host.Session) error {
	info := session.InitializeResult()
	all := listing{Server: cmp.Or(info.ServerInfo, &mcp.Implementation{}), Revision: info.ProtocolVersion}
	all.Instructions = o.app.Secrets.HideCertain(info.Instructions)
	declared := cmp.Or(info.Capabilities, &mcp.ServerCapabilities{})
	// A server written by hand often forgets to declare that it has tools.
	declaresNothing := declared.Tools == nil && declared.Resources == nil && declared.Prompts == nil

	var err error
	all.Tools, err = listIf(ctx, declared.Tools != nil || declaresNothing, session.Tools)
	if err != nil {
		return err
	}
	all.Resources, err = listIf(ctx, declared.Resources != nil, session.Resources)
	if err != nil {
		return err
	}
	all.Templates, err = listIf(ctx, declared.Resources != nil, session.ResourceTemplates)
	if err != nil {
		return err
	}
	all.Prompts, err = listIf(ctx, declared.Prompts != nil, session.Prompts)
	if err != nil {
		return err
	}
	if o.asJSON {
		return o.app.JSON(all)
	}
	all.print(o.app)
	if len(all.Tools) == 0 {
		o.app.Say("mcphost.no_tools")
	}
	return nil
}

// listIf gets a list if the server has it, and otherwise returns an empty one.
func listIf[P, T any](ctx context.Context, hasIt bool, list func(context.Context, *P) iter.Seq2[*T, error]) ([]*T, error) {
	if !hasIt {
		return []*T{}, nil
	}
	all, err := host.All(ctx, list)
	// Many servers with resources do not know resources/templates/list.
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if ok && refusal.Code == jsonrpc.CodeMethodNotFound {
		return []*T{}, nil
	}
	return all, err
}

func (l listing) print(app *cli.App) {
	app.Printf("%s\n", term.OneLine(l.Server.Name+" "+l.Server.Version+" (MCP "+l.Revision+")"))
	width := term.ScreenOf(app.Out).Width
	heading := func(id string, count int) {
		if count > 0 {
			app.Printf("\n%s\n", app.Text(id, "count", count))
		}
	}
	item := func(title, description string) {
		app.Printf("  %s\n", strings.Join(term.Wrap(term.OneLine(title), width-4), "\n    "))
		description = term.OneLine(description)
		if description != "" {
			app.Printf("      %s\n", term.Truncate(description, width-6))
		}
	}
	if l.Instructions != "" { // They are shown whole, because a host gives all of them to its model.
		app.Printf("\n%s\n", app.Text("mcphost.list.instructions"))
		for line := range strings.Lines(l.Instructions) {
			item(line, "")
		}
	}
	heading("mcphost.list.tools", len(l.Tools))
	for _, tool := range l.Tools {
		item(interact.Signature(tool), tool.Description)
	}
	heading("mcphost.list.resources", len(l.Resources)+len(l.Templates))
	for _, resource := range l.Resources {
		item(resource.URI, cmp.Or(resource.Description, resource.Name))
	}
	for _, template := range l.Templates {
		item(template.URITemplate, cmp.Or(template.Description, template.Name))
	}
	heading("mcphost.list.prompts", len(l.Prompts))
	for _, prompt := range l.Prompts {
		words := []string{prompt.Name}
		for _, argument := range prompt.Arguments {
			if argument != nil {
				words = append(words, interact.Parameter(argument.Name, "string", argument.Required))
			}
		}
		item(strings.Join(words, " "), prompt.Description)
	}
}
