package rules

// This file has the checks of what an MCP server offers: its lists, resources and prompts.

import (
	"context"
	"slices"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/mcp/mcpserve/revision"
)

// maxSamples is how many resources are read, and how many prompts are fetched.
const maxSamples = 3

var listKinds = []string{"tools", "resources", "prompts"}

func listsDeclared(ctx context.Context, s *mcpServer) error {
	if !slices.ContainsFunc(listKinds, s.declares) {
		return check.ErrNotApplicable
	}
	var errs []error
	for _, kind := range listKinds {
		for _, page := range s.list(ctx, kind) {
			errs = append(errs, at(kind+"/list", s.hasPage(page)))
		}
	}
	if s.declares("resources") {
		const method = "resources/templates/list"
		r := s.call(ctx, method, nil)
		if r.Err != nil || hasOwnError(r, mcpCodes) { // A server with no templates may lack the method, but it must answer.
			errs = append(errs, at(method, serves(r)))
		}
	}
	return combine(errs...)
}

func (s *mcpServer) hasPage(r probe.Reply) error {
	if hasOwnError(r, mcpCodes) {
		return check.CouldNotCheck(OwnError, r.Sent, r.Body)
	}
	if errorCode(r) != methodNotFound {
		return hasResult(r)
	}
	err := check.WithCause(NoList, hasResult(r))
	if s.revision != revision.Stateless { // Only since then does the spec say MUST.
		return check.AsUnchecked(err)
	}
	return err
}

func pagesEnd(ctx context.Context, s *mcpServer) error {
	var errs []error
	for _, kind := range listKinds {
		pages := s.list(ctx, kind)
		if len(pages) > 1 {
			errs = append(errs, lastPageEnds(pages))
		}
	}
	if len(errs) == 0 {
		return check.ErrNotApplicable
	}
	return combine(errs...)
}

func lastPageEnds(pages []probe.Reply) error {
	last := pages[len(pages)-1]
	if last.Err != nil {
		return check.AsUnchecked(last.Err) // mcp.lists reports it.
	}
	cursor := last.Get("result.nextCursor")
	if cursor.Value() == nil {
		return nil
	}
	for _, page := range pages[:len(pages)-1] {
		if page.Get("result.nextCursor").Raw == cursor.Raw {
			return last.Expect(false, "result.nextCursor ≠ "+cursor.Raw)
		}
	}
	return check.CouldNotCheck(check.Lengthy, last.Sent, "")
}

func declaresListed(ctx context.Context, s *mcpServer) error {
	capabilities := s.opening.Get("result.capabilities")
	if !capabilities.IsObject() {
		return check.ErrNotApplicable // mcp.opening reports it.
	}
	kinds := listKinds
	if s.transport != probe.StreamableHTTP && s.revision != revision.Stateless {
		kinds = []string{"tools"} // An old server may ignore a method that it lacks, and we would wait for each.
	}
	for _, kind := range kinds {
		if capabilities.Get(kind).Exists() {
			continue
		}
		r := s.call(ctx, kind+"/list", nil)
		if r.Err != nil {
			return check.AsUnchecked(r.Err)
		}
		if len(r.Items("result."+kind)) > 0 {
			return s.opening.Has("result.capabilities." + kind + ": object")
		}
	}
	return nil
}

// toolNames looks at all pages together, where the message check sees one at a time.
func toolNames(ctx context.Context, s *mcpServer) error {
	pages := s.list(ctx, "tools")
	if len(pages) > 1 && lastPageEnds(pages) != nil {
		return toolNamesOf(pages[0].Items("result.tools")) // Pages in a loop repeat every name.
	}
	return toolNamesOf(s.items(ctx, "tools"))
}

// samples returns the first, the middle and the last of the items. Servers
// often list things of one kind together, so this meets more kinds.
func samples(items []probe.Reply) []probe.Reply {
	if len(items) <= maxSamples {
		return items
	}
	return []probe.Reply{items[0], items[len(items)/2], items[len(items)-1]}
}

// serves expects a result where the spec also allows an error. The user would
// see that error, so it is a warning.
func serves(r probe.Reply) error {
	if r.Get("error").IsObject() {
		return check.AsWarning(hasResult(r))
	}
	return hasResult(r)
}

func readsResources(ctx context.Context, s *mcpServer) error {
	resources := slices.DeleteFunc(s.items(ctx, "resources"), func(resource probe.Reply) bool {
		return resource.Get("uri").Str == "" || resource.Get("size").Int() > probe.MaxOutput/2
	})
	if len(resources) == 0 {
		return check.ErrNotApplicable
	}
	var errs []error
	for _, resource := range samples(resources) {
		uri := resource.Get("uri").Str
		errs = append(errs, at(uri, serves(s.call(ctx, "resources/read", probe.Object{"uri": uri}))))
	}
	return combine(errs...)
}

// getsPrompts gives "1" for each required argument. A server may refuse that
// value, so such a refusal counts only if no prompt at all could be fetched.
func getsPrompts(ctx context.Context, s *mcpServer) error {
	prompts := slices.DeleteFunc(s.items(ctx, "prompts"), func(prompt probe.Reply) bool {
		return prompt.Get("name").Str == ""
	})
	if len(prompts) == 0 {
		return check.ErrNotApplicable
	}
	var errs []error
	var declined error
	for _, prompt := range samples(prompts) {
		name := prompt.Get("name").Str
		arguments := probe.Object{}
		for _, argument := range prompt.Items("arguments") {
			if argument.Get("required").Bool() {
				arguments[argument.Get("name").Str] = "1"
			}
		}
		r := s.call(ctx, "prompts/get", probe.Object{"name": name, "arguments": arguments})
		refusedValue := r.Err == nil && r.Get("error").IsObject() && errorCode(r) != methodNotFound
		if refusedValue && len(arguments) > 0 {
			declined = check.CouldNotCheck(check.Declined, r.Sent, r.Body)
		} else {
			errs = append(errs, at(name, serves(r)))
		}
	}
	if len(errs) == 0 {
		return declined
	}
	return combine(errs...)
}
