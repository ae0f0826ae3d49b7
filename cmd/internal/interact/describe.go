package interact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/host"
)

// Signature shows a tool as it is typed after "mcp call": add a=<number> b=<number>.
func Signature(tool *mcp.Tool) string {
	words := []string{tool.Name}
	for _, field := range arguments.Fields(tool.InputSchema) {
		words = append(words, Parameter(field.Name, typeName(field), field.Required))
	}
	return term.OneLine(strings.Join(words, " "))
}

// Parameter shows one argument in a signature. An optional one is in brackets.
func Parameter(name, types string, required bool) string {
	if required {
		return name + "=<" + types + ">"
	}
	return "[" + name + "=<" + types + ">]"
}

func typeName(field arguments.Field) string { return cmp.Or(field.TypeName(), "json") }

// fieldSummary says on one line what a field takes: its type, whether it is
// required, its choices, its default and its other rules.
func fieldSummary(app *cli.App, field arguments.Field) string {
	parts := []string{typeName(field)}
	if field.Required {
		parts = append(parts, app.Text("mcphost.field.required"))
	}
	if len(field.Enum) > 0 {
		choices := field.Choices()
		for i, title := range field.EnumTitles {
			if title != "" {
				choices[i] += " (" + title + ")"
			}
		}
		parts = append(parts, app.Text("mcphost.field.choices", "choices", strings.Join(choices, " | ")))
	}
	if field.Default != nil {
		parts = append(parts, app.Text("mcphost.field.default", "value", host.JSONText(field.Default)))
	}
	for _, keyword := range slices.Sorted(maps.Keys(field.Rules)) {
		parts = append(parts, keyword+" "+arguments.Format(field.Rules[keyword]))
	}
	return term.OneLine(strings.Join(parts, ", "))
}

// PrintTool shows one tool in full. It cuts nothing from the description, since
// a model reads all of that too.
func PrintTool(app *cli.App, tool *mcp.Tool) {
	p := &toolPrinter{app: app, width: term.ScreenOf(app.Out).Width, shownRefs: map[string]bool{}}
	p.paragraph(0, Signature(tool))
	p.paragraph(1, tool.Title)
	p.paragraph(1, tool.Description)
	if tool.Annotations != nil {
		p.paragraph(1, app.Text("mcphost.tool.annotations", "annotations", host.JSONText(tool.Annotations)))
	}
	p.section("mcphost.tool.arguments", tool.InputSchema)
	p.section("mcphost.tool.result", tool.OutputSchema)
}

const (
	maxFieldsShown = 2000 // Nested $refs can describe far more fields than the schema has bytes.
	maxDepthShown  = 12
)

type toolPrinter struct {
	app       *cli.App
	width     int
	fields    int             // how many have been shown
	shownRefs map[string]bool // the named types around the current field
}

func (p *toolPrinter) section(headingID string, schema any) {
	root := arguments.Root(schema)
	_, isArray := root.Items()
	if len(root.Fields()) == 0 && !isArray {
		return
	}
	p.app.Printf("\n%s\n", p.app.Text(headingID))
	p.contents(1, root)
}

// contents shows the properties of an object, or the items of an array.
func (p *toolPrinter) contents(depth int, parent arguments.Field) {
	fields := parent.Fields()
	if items, ok := parent.Items(); ok {
		items.Name = p.app.Text("mcphost.tool.item")
		fields = append(fields, items)
	}
	for _, field := range fields {
		if p.fields == maxFieldsShown || depth > maxDepthShown {
			p.paragraph(depth, p.app.Text("mcphost.tool.more"))
			return
		}
		p.fields++
		p.field(depth, field)
	}
}

func (p *toolPrinter) field(depth int, field arguments.Field) {
	p.paragraph(depth, term.OneLine(field.Name)+": "+fieldSummary(p.app, field))
	if p.shownRefs[field.Ref] { // The type contains itself, as a tree's node does.
		p.paragraph(depth+2, p.app.Text("mcphost.tool.recursive", "ref", field.Ref))
		return
	}
	p.paragraph(depth+2, field.Description)
	if field.Ref != "" {
		p.shownRefs[field.Ref] = true
		defer delete(p.shownRefs, field.Ref)
	}
	p.contents(depth+1, field)
}

// paragraph wraps text, and indents it by two spaces for each level of depth.
func (p *toolPrinter) paragraph(depth int, text string) {
	indent := strings.Repeat("  ", depth)
	for line := range strings.Lines(term.Safe(strings.TrimSpace(text))) {
		for _, wrapped := range term.Wrap(strings.TrimSpace(line), p.width-len(indent)) {
			p.app.Printf("%s%s\n", indent, wrapped)
		}
	}
}

// FindTool returns nil if there is no tool with that name.
func FindTool(tools []*mcp.Tool, name string) *mcp.Tool {
	i := slices.IndexFunc(tools, func(tool *mcp.Tool) bool { return tool.Name == name })
	if i < 0 {
		return nil
	}
	return tools[i]
}
