package rules

// This file has the one check that runs real tools, and only those asked for.

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/diagnose"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
	"example.com/protocols/mcp/secret"
)

// A Call is a call of a real MCP tool, and what the user expects of it.
type Call struct {
	Tool      string
	Arguments string // a JSON object; empty means none

	WantError bool     // the call should end in an error; otherwise it should succeed
	WantTexts []string // the text of the result or the error should contain each of these
	WantJSON  string   // structuredContent should have these fields, with these values
}

func callsTools(ctx context.Context, s *mcpServer) error {
	if len(s.opts.Calls) == 0 {
		return check.ErrNotApplicable
	}
	var crashes, errs, notValidated []error
	for _, call := range s.opts.Calls {
		err := atTool(call.Tool, s.callTool(ctx, call))
		switch check.CauseOf(err) {
		case check.Exited, check.Silent, check.Unreachable:
			crashes = append(crashes, err)
		case check.NotValidated:
			notValidated = append(notValidated, err)
		default:
			errs = append(errs, err)
		}
	}
	// Of equal verdicts the first is shown, and a call with no result at all matters more.
	return combine(slices.Concat(crashes, errs, notValidated)...)
}

// atTool makes the tool the place of a problem, which is how a baseline names it.
func atTool(tool string, err error) error {
	return check.Amend(err, func(p *check.Problem) {
		if p.Path != "" && p.Want != "" {
			p.Want = p.Path + ": " + p.Want
		}
		p.Path = tool
	})
}

func (s *mcpServer) callTool(ctx context.Context, call Call) error {
	tools := s.items(ctx, "tools")
	var tool probe.Reply
	var names []string
	for _, listed := range tools {
		names = append(names, listed.Get("name").Str)
		if listed.Get("name").Str == call.Tool {
			tool = listed
		}
	}
	hasWholeList := len(tools) > 0 && len(tools) < probe.MaxItems && lastPageEnds(s.list(ctx, "tools")) == nil
	hasNamelessTool := slices.Contains(names, "") // mcp.lists reports it.
	if hasWholeList && !hasNamelessTool && !slices.Contains(names, call.Tool) {
		return check.WithCause(check.NoSuchTool, probe.Reply{Body: strings.Join(names, ", ")}.Expect(false, call.Tool))
	}

	if call.Arguments == "" {
		call.Arguments = "{}"
	}
	var header map[string]string
	if s.revision == revision.Stateless {
		header = probe.ParamHeaders(tool.Get("inputSchema"), gjson.Parse(call.Arguments))
	}
	params := probe.Object{"name": call.Tool, "arguments": json.RawMessage(call.Arguments)}
	earlierLog := s.conn.Stderr()
	r := s.callWithHeader(ctx, "tools/call", params, header)
	if errorCode(r) == methodNotFound && tool.Get("execution.taskSupport").Str == "required" {
		return check.CouldNotCheck(NeedsCapability, r.Sent, r.Body)
	}
	if !r.Get("error").IsObject() {
		if err := hasResult(r); err != nil {
			return err
		}
	}
	if isError(r) && !call.WantError {
		return s.explainFailure(ctx, call.expect(r), earlierLog)
	}
	schemaErr := matchesOutputSchema(r, s.revision, tool.Get("outputSchema").Raw)
	return check.First(check.WithCause(check.Unexpected, call.expect(r)), schemaErr)
}

// explainFailure adds what the server has logged during a call that should not have
// failed. An SDK often hides a tool's exception from the client, and logs it.
func (s *mcpServer) explainFailure(ctx context.Context, err error, earlierLog string) error {
	if s.transport == probe.Stdio { // The log has a pipe of its own. One more exchange lets it catch up.
		s.call(ctx, s.harmlessMethod(ctx), nil)
	}
	return check.Amend(err, func(p *check.Problem) {
		if p.Verdict == check.Unchecked {
			return
		}
		p.Stderr = strings.TrimSpace(strings.TrimPrefix(s.conn.Stderr(), earlierLog))
		p.Cause = cmp.Or(p.Cause, diagnose.ToolError(p.Got, s.opts.Revision), diagnose.Crash(p.Stderr), check.Unexpected)
		p.Got = secret.Log(p.Got)
	})
}

func isError(r probe.Reply) bool {
	return r.Get("error").IsObject() || r.Get("result.isError").Bool()
}

// expect compares the outcome of a call with what the user expects.
func (c Call) expect(r probe.Reply) error {
	texts := []string{r.Get("error.message").Str}
	for _, text := range r.Get("result.content.#.text").Array() {
		texts = append(texts, text.Str)
	}
	errs := []error{r.Expect(isError(r) == c.WantError, "result.isError = "+probe.Encode(c.WantError))}
	for _, want := range c.WantTexts {
		hasText := strings.Contains(strings.Join(texts, "\n"), want)
		errs = append(errs, r.Expect(hasText, "result.content[].text = "+probe.Encode("…"+want+"…")))
	}
	hasJSON := c.WantJSON == "" || hasFields(r.Get("result.structuredContent"), gjson.Parse(c.WantJSON))
	errs = append(errs, r.Expect(hasJSON, "result.structuredContent = "+c.WantJSON))
	return check.First(errs...)
}

// hasFields reports whether got equals want, apart from fields that only got has.
func hasFields(got, want gjson.Result) bool {
	switch {
	case want.IsObject():
		fields := got.Map()
		for key, value := range want.Map() {
			if !hasFields(fields[key], value) {
				return false
			}
		}
		return got.IsObject()
	case want.IsArray():
		return got.IsArray() && slices.EqualFunc(got.Array(), want.Array(), hasFields)
	}
	return probe.SameValue(got, want)
}
