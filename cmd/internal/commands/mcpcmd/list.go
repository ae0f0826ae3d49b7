package mcpcmd

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/mcp/arguments"
	"example.com/protocols/mcp/host"
)

func newList(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [URL | -- COMMAND...]",
		Short: "Show a server's tools, resources and prompts",
		Example: `  protocols mcp list
  protocols mcp list http://127.0.0.1:8080/mcp
  protocols mcp list -- npx -y @modelcontextprotocol/server-filesystem .
  protocols mcp list --config .mcp.json --name calculator`,
	}
	var asJSON bool
	cli.JSONFlag(cmd, &asJSON)
	target := newTarget(app, cmd, noMoreArgs)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		session, err := target.connect()
		if err != nil {
			return err
		}
		defer session.Close()
		offer, err := offerOf(cmd.Context(), session)
		if err != nil {
			return err
		}
		if asJSON {
			return app.JSON(offer)
		}
		offer.print(app)
		return nil
	}
	return cmd
}

func noMoreArgs(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return errors.New(args[0] + " is no server: a URL starts with http:// or https://, and a command goes after --")
	}
	return nil
}

// An offer is all that a server lists.
type offer struct {
	Server    *mcp.Implementation     `json:"serverInfo"`
	Revision  string                  `json:"protocolVersion"`
	Tools     []*mcp.Tool             `json:"tools"`
	Resources []*mcp.Resource         `json:"resources"`
	Templates []*mcp.ResourceTemplate `json:"resourceTemplates"`
	Prompts   []*mcp.Prompt           `json:"prompts"`
}

func offerOf(ctx context.Context, session *host.Session) (o offer, err error) {
	hello := session.InitializeResult()
	has := cmp.Or(hello.Capabilities, &mcp.ServerCapabilities{})
	o.Server, o.Revision = cmp.Or(hello.ServerInfo, &mcp.Implementation{}), hello.ProtocolVersion
	o.Tools = listed(ctx, has.Tools != nil, session.Tools, &err)
	o.Resources = listed(ctx, has.Resources != nil, session.Resources, &err)
	o.Templates = listed(ctx, has.Resources != nil, session.ResourceTemplates, &err)
	o.Prompts = listed(ctx, has.Prompts != nil, session.Prompts, &err)
	return o, err
}

// listed collects what a server says it has, unless *err is set already.
func listed[P, T any](ctx context.Context, has bool, list func(context.Context, *P) iter.Seq2[*T, error], err *error) []*T {
	if !has || *err != nil {
		return []*T{}
	}
	all, listErr := host.All(ctx, list)
	// Many servers with resources do not know resources/templates/list.
	if refusal, ok := errors.AsType[*jsonrpc.Error](listErr); ok && refusal.Code == jsonrpc.CodeMethodNotFound {
		return []*T{}
	}
	*err = listErr
	return all
}

func (o offer) print(app *cli.App) {
	app.Printf("%s\n", strings.TrimSpace(o.Server.Name+" "+o.Server.Version+" (MCP "+o.Revision+")"))
	width := term.ScreenOf(app.Out).Width
	heading := func(id string, count int) {
		if count > 0 {
			app.Printf("\n%s\n", app.Text(id, "count", count))
		}
	}
	item := func(title, description string) {
		app.Printf("  %s\n", strings.Join(term.Wrap(title, width-4), "\n    "))
		if description = term.OneLine(description); description != "" {
			app.Printf("      %s\n", term.Truncate(description, width-6))
		}
	}
	heading("mcphost.list.tools", len(o.Tools))
	for _, tool := range o.Tools {
		item(signature(tool), tool.Description)
	}
	heading("mcphost.list.resources", len(o.Resources)+len(o.Templates))
	for _, resource := range o.Resources {
		item(resource.URI, cmp.Or(resource.Description, resource.Name))
	}
	for _, template := range o.Templates {
		item(template.URITemplate, cmp.Or(template.Description, template.Name))
	}
	heading("mcphost.list.prompts", len(o.Prompts))
	for _, prompt := range o.Prompts {
		title := []string{prompt.Name}
		for _, arg := range prompt.Arguments {
			if arg != nil {
				title = append(title, parameter(arg.Name, "string", arg.Required))
			}
		}
		item(strings.Join(title, ""), prompt.Description)
	}
}

// signature shows a tool as it is typed after "mcp call": add a=<number> b=<number>.
func signature(tool *mcp.Tool) string {
	schema, _ := tool.InputSchema.(map[string]any)
	required, _ := schema["required"].([]any)
	var needed, optional string
	for _, name := range slices.Sorted(maps.Keys(properties(tool))) {
		types := cmp.Or(strings.Join(arguments.TypesOf(properties(tool)[name]), "|"), "json")
		if slices.Contains(required, any(name)) {
			needed += parameter(name, types, true)
		} else {
			optional += parameter(name, types, false)
		}
	}
	return tool.Name + needed + optional
}

func parameter(name, types string, required bool) string {
	if required {
		return " " + name + "=<" + types + ">"
	}
	return " [" + name + "=<" + types + ">]"
}
