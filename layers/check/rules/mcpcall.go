package rules

// This file has the one check that runs real tools, and only those asked for.

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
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
	var errs, notValidated []error
	for _, call := range s.opts.Calls {
		err := atTool(call.Tool, s.callTool(ctx, call))
		if check.CauseOf(err) == check.NotValidated {
			notValidated = append(notValidated, err)
		} else {
			errs = append(errs, err)
		}
	}
	// Of equal verdicts the first is shown, and a call with no result at all matters more.
	return combine(append(errs, notValidated...)...)
}

// atTool makes the tool the place of a problem, which is how a baseline names it.
func atTool(tool string, err error) error {
	return check.Amend(err, func(p *check.Problem) {
		if p.Path != "" {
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
	r := s.callWithHeader(ctx, "tools/call", params, header)
	if errorCode(r) == methodNotFound && tool.Get("execution.taskSupport").Str == "required" {
		return check.CouldNotCheck(NeedsCapability, r.Sent, r.Body)
	}
	if !r.Get("error").IsObject() {
		if err := hasResult(r); err != nil {
			return err
		}
	}
	schemaErr := matchesOutputSchema(r, s.revision, tool.Get("outputSchema").Raw)
	return check.First(check.WithCause(check.Unexpected, call.expect(r)), schemaErr)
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
