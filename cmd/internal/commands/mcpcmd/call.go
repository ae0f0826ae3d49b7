package mcpcmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/download"
	"example.com/protocols/cmd/internal/flags"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/cmd/internal/mcpclient"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/limit"
	"example.com/protocols/mcp/secret"
)

type callOptions struct {
	app    *cli.App
	server *mcpclient.Server

	tool     string
	resource string
	prompt   string
	values   map[string]string // from NAME=VALUE
	args     string            // JSON, or @ and the name of a file
	saveTo   string
	asJSON   bool

	jsonValues map[string]json.RawMessage // from args
	rawResult  json.RawMessage
	log        func() string // what the server has logged during the call
}

func newCall(app *cli.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call TOOL [NAME=VALUE...] [@FILE] [URL | -- COMMAND...]",
		Short: "Call a tool, read a resource or fill a prompt",
		Long: `Call a tool, read a resource or fill a prompt. If the server reports progress or
asks a question on the way, you see it on stderr and answer on stdin.` + serverHelp,
		Example: `  protocols mcp call add a=123 b=456
  protocols mcp call add --args '{"a": 1, "b": 2}'
  protocols mcp call divide a=1 b=3 --wire
  protocols mcp call --resource calculator://guide
  protocols mcp call --prompt solve problem='2 + 3'
  protocols mcp call draw "@chart.json" --save out -- python server.py`,
	}
	o := &callOptions{app: app}
	cmd.Flags().StringVar(&o.resource, "resource", "", "read the resource at this `URI` instead")
	cmd.Flags().StringVar(&o.prompt, "prompt", "", "fill the prompt of this `name` instead")
	cmd.Flags().StringVar(&o.args, "args", "", "the arguments as one `JSON` object; @FILE reads it from a file, and @- from stdin")
	cmd.MarkFlagsMutuallyExclusive("resource", "prompt")
	cmd.MarkFlagsMutuallyExclusive("resource", "args")
	download.Flag(cmd, &o.saveTo)
	cli.JSONFlag(cmd, &o.asJSON)
	o.server = newServer(app, cmd, o.parse)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.readArgs(cmd.Context()); err != nil {
			return cli.CannotRun(err)
		}
		if err := download.CheckFolder(o.saveTo); err != nil {
			return err
		}
		return withSession(cmd.Context(), o.server, func(session *host.Session) error {
			return o.run(cmd.Context(), session)
		})
	}
	return cmd
}

func (o *callOptions) parse(args []string) error {
	if o.resource != "" && len(args) > 0 {
		return fmt.Errorf("one argument too many: %q", args[0])
	}
	if o.resource == "" && o.prompt == "" {
		if len(args) == 0 || strings.Contains(args[0], "=") {
			return errors.New("name a tool to call, or give --resource or --prompt")
		}
		o.tool = args[0]
		args = args[1:]
	}
	var pairs []string
	for _, arg := range args {
		isFile := strings.HasPrefix(arg, "@") && !strings.Contains(arg, "=")
		switch {
		case !isFile:
			pairs = append(pairs, arg)
		case o.args != "":
			return errors.New("give the JSON arguments once: with --args or as @FILE")
		default:
			o.args = arg
		}
	}
	var err error
	o.values, err = arguments.Parse(pairs)
	return err
}

// readArgs reads the JSON object that was given with --args or as @FILE.
func (o *callOptions) readArgs(ctx context.Context) error {
	if o.args == "" {
		return nil
	}
	text, err := flags.ReadJSON(ctx, o.app, o.args)
	if err != nil {
		return err
	}
	data := []byte(text)
	if err := limit.CheckDepth(data); err != nil {
		return err
	}
	err = json.Unmarshal(data, &o.jsonValues)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("the arguments are not valid JSON at byte %d: %w", syntax.Offset, err)
		if strings.HasPrefix(o.args, "@") {
			return err
		}
		return cli.Hint(err, o.app.Text("mcphost.hint.args"))
	}
	if err != nil || o.jsonValues == nil {
		return errors.New(`the arguments must be one JSON object, such as {"a": 1}`)
	}
	return nil
}

func (o *callOptions) run(ctx context.Context, session *host.Session) error {
	callbacks := interact.Callbacks(o.app, session)
	callbacks.RawResult = func(raw json.RawMessage) { o.rawResult = raw }
	ctx = host.WithCallbacks(ctx, callbacks)
	o.log = o.server.WatchLog()
	switch {
	case o.resource != "":
		return o.readResource(ctx, session)
	case o.prompt != "":
		return o.fillPrompt(ctx, session)
	}
	return o.callTool(ctx, session)
}

func (o *callOptions) callTool(ctx context.Context, session *host.Session) error {
	tools, err := listIf(ctx, true, session.Tools) // A server with no tools/list counts as listing none.
	if err != nil {
		return err
	}
	// A tool that is not listed is called all the same, and the server decides.
	var schema any
	tool := interact.FindTool(tools, o.tool)
	if tool != nil {
		schema = tool.InputSchema
	}
	values := map[string]any{}
	for name, value := range o.jsonValues {
		values[name] = value
	}
	maps.Copy(values, arguments.ForSchema(o.values, schema))

	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: o.tool, Arguments: values})
	if err != nil {
		return o.explainRefusal(err, session, o.argumentsHint(tools))
	}
	text := host.ResultText(result)
	if !result.IsError || o.asJSON {
		if err := o.output(text, result.Content); err != nil {
			return err
		}
	}
	if result.IsError {
		failure := decode.Verbatim(o.tool + ": " + secret.Log(host.FullText(result)))
		switch {
		case result.GetError() != nil: // The server called it a success, and we did not.
			return cli.Hint(result.GetError(), o.app.Text("mcphost.hint.output_schema"))
		case o.asJSON:
			return cli.ErrReported
		case tool == nil || !fitsSchema(values, schema):
			return cli.Hint(failure, o.argumentsHint(tools))
		}
		return o.explainCrash(failure, session)
	}
	// Our calculator's structured content only repeats the number.
	if !o.asJSON && o.server.Given() && host.FullText(result) != text {
		o.app.Say("mcphost.call.structured")
	}
	return nil
}

func (o *callOptions) readResource(ctx context.Context, session *host.Session) error {
	result, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: o.resource})
	if err != nil {
		return o.explainRefusal(err, session, o.app.Text("mcphost.hint.list"))
	}
	var content []mcp.Content
	for _, part := range result.Contents {
		content = append(content, &mcp.EmbeddedResource{Resource: part})
	}
	return o.output(host.Text(content...), content)
}

func (o *callOptions) fillPrompt(ctx context.Context, session *host.Session) error {
	values := map[string]string{} // A prompt's arguments are always strings.
	for name, value := range o.jsonValues {
		text := string(value)
		_ = json.Unmarshal(value, &text) // Anything but a string stays as it was written.
		values[name] = text
	}
	maps.Copy(values, o.values)

	result, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: o.prompt, Arguments: values})
	if err != nil {
		return o.explainRefusal(err, session, o.app.Text("mcphost.hint.list"))
	}
	var lines []string
	var content []mcp.Content
	for _, message := range result.Messages {
		if message != nil {
			lines = append(lines, fmt.Sprintf("%s: %s", message.Role, host.Text(message.Content)))
			content = append(content, message.Content)
		}
	}
	return o.output(strings.Join(lines, "\n"), content)
}

// output prints a result, and saves the files in its content.
func (o *callOptions) output(text string, content []mcp.Content) error {
	if o.asJSON {
		if err := o.app.JSON(o.rawResult); err != nil {
			return err
		}
	} else {
		o.app.Printf("%s\n", strings.TrimSuffix(text, "\n"))
	}

	files := filesIn(content)
	if o.saveTo == "" {
		hasBinary := slices.ContainsFunc(files, func(file resultFile) bool { return !file.isText })
		if hasBinary && !o.asJSON {
			o.app.Say("mcphost.call.unsaved")
		}
		return nil
	}
	if len(files) == 0 {
		o.app.Say("mcphost.call.no_files")
	}
	for _, file := range files {
		path, err := download.Save(o.saveTo, file.name, file.mediaType, file.data)
		if err != nil {
			return err
		}
		o.app.Say("mcphost.call.saved", "path", path)
	}
	return nil
}

// A resultFile is an image, a sound or a resource in a result.
type resultFile struct {
	name      string
	mediaType string
	data      []byte
	isText    bool
}

func filesIn(content []mcp.Content) []resultFile {
	var files []resultFile
	for _, item := range content {
		switch item := item.(type) {
		case *mcp.ImageContent:
			files = append(files, resultFile{name: "image", mediaType: item.MIMEType, data: item.Data})
		case *mcp.AudioContent:
			files = append(files, resultFile{name: "audio", mediaType: item.MIMEType, data: item.Data})
		case *mcp.EmbeddedResource:
			if item.Resource == nil {
				continue
			}
			file := resultFile{name: item.Resource.URI, mediaType: item.Resource.MIMEType, data: item.Resource.Blob}
			if file.data == nil {
				file.data = []byte(item.Resource.Text)
				file.isText = true
			}
			files = append(files, file)
		}
	}
	return files
}
