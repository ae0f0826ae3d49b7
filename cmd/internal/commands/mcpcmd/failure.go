package mcpcmd

// This file says whose fault a failed call is: the arguments', or the tool's.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/cmd/internal/interact"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/secret"
)

// argumentsHint is the hint for a request that names the wrong tool, or gives it the wrong arguments.
func (o *callOptions) argumentsHint(tools []*mcp.Tool) string {
	if len(tools) == 0 {
		return o.app.Text("mcphost.no_tools")
	}
	tool := interact.FindTool(tools, o.tool)
	if tool == nil {
		return o.app.Text("mcphost.hint.list")
	}
	return o.app.Text("mcphost.hint.signature", "signature", interact.Signature(tool))
}

// fitsSchema reports whether values have the names and the types that a tool's schema asks for.
func fitsSchema(values map[string]any, schema any) bool {
	fields := arguments.Fields(schema)
	for _, field := range fields {
		value, given := values[field.Name]
		if given && field.Check(value) != nil || !given && field.Required {
			return false
		}
	}
	for name := range values {
		if !slices.ContainsFunc(fields, func(field arguments.Field) bool { return field.Name == name }) {
			return false
		}
	}
	return true
}

// explainCrash shows what the server logged during a call that failed with err.
func (o *callOptions) explainCrash(err error, session *host.Session) error {
	_ = session.Close() // Once the server has stopped, all of its log has arrived.
	log := o.log()
	o.server.ShowLog(log)
	if hint := o.app.DiagnosisHint(diagnose.Crash(log)); hint != "" {
		return cli.Hint(err, hint)
	}
	isHidden := err.Error() == o.tool+": Error executing tool "+o.tool // the Python SDK's text for an exception
	if isHidden && log == "" {
		return cli.Hint(err, o.app.Text("mcphost.hint.hidden"))
	}
	return err
}

// explainRefusal shows all of a JSON-RPC error. It adds hint if the server found
// fault with the request, and otherwise shows the server's log.
func (o *callOptions) explainRefusal(err error, session *host.Session, hint string) error {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok {
		return err
	}
	_, overHTTP := errors.AsType[*decode.HTTPError](err)
	if overHTTP && refusal.Code != jsonrpc.CodeInvalidParams {
		return err // The status may say more, such as that a login is needed.
	}
	message := secret.Log(refusal.Message)
	err = fmt.Errorf("%s (JSON-RPC error %d)", message, refusal.Code)
	if len(refusal.Data) > 0 {
		err = fmt.Errorf("%s (JSON-RPC error %d, with the data %.1000s)", message, refusal.Code, refusal.Data)
	}
	if refusal.Code == jsonrpc.CodeInvalidParams || refusal.Code == jsonrpc.CodeMethodNotFound {
		return cli.Hint(err, hint)
	}
	return o.explainCrash(err, session)
}
