package check

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// The checks of what an MCP server offers: its tools, resources and prompts.

// maxPages is how many pages of a list are read.
const maxPages = 100

var listKinds = []string{"tools", "resources", "prompts"}

// list reads the pages of "tools", "resources" or "prompts". It stops at a
// cursor that it has seen before, and at a limit on pages and bytes.
func (m *mcpRun) list(ctx context.Context, kind string) (pages []Reply) {
	var params Object
	seen := map[string]bool{}
	for size := 0; len(pages) < maxPages && size < MaxOutput; {
		page := m.Call(ctx, kind+"/list", params)
		pages, size = append(pages, page), size+len(page.Body)
		cursor, more := page.Get("result.nextCursor").Value().(string)
		if !more || seen[cursor] {
			break
		}
		seen[cursor], params = true, Object{"cursor": cursor}
	}
	return pages
}

func (m *mcpRun) declares(kind string) bool {
	return m.Opening.Get("result.capabilities." + kind).IsObject()
}

// listed also fetches the lists for the checks after it.
func (m *mcpRun) listed(ctx context.Context) (err error) {
	for _, kind := range listKinds {
		if !m.declares(kind) {
			continue
		}
		fields := []string{"name: string"}
		if kind == "resources" {
			fields = append(fields, "uri: string")
		}
		m.lists[kind] = m.list(ctx, kind)
		err = cmp.Or(err, each(m.lists[kind], func(page Reply) error {
			return cmp.Or(page.Has("result."+kind+": array"),
				each(page.Items("result."+kind), func(item Reply) error { return item.Has(fields...) }))
		}))
	}
	if len(m.lists) == 0 {
		return ErrNotApplicable
	}
	return err
}

func (m *mcpRun) pages(context.Context) error {
	err := ErrNotApplicable
	for _, kind := range listKinds {
		pages := m.lists[kind]
		if len(pages) < 2 {
			continue
		}
		last := pages[len(pages)-1]
		cursor := last.Get("result.nextCursor")
		repeated := slices.ContainsFunc(pages[:len(pages)-1], func(r Reply) bool { return r.Get("result.nextCursor").Raw == cursor.Raw })
		if err = last.Expect(!repeated, "result.nextCursor ≠ "+cursor.Raw); err != nil {
			return err
		} else if cursor.Value() != nil {
			return unchecked(Lengthy, last.Sent, "")
		}
	}
	return err
}

func (m *mcpRun) capabilities(ctx context.Context) error {
	for _, kind := range listKinds {
		// An old server may ignore a method that it lacks, so on a pipe ask only for the usual one.
		if m.declares(kind) || m.pipe != nil && kind != "tools" {
			continue
		}
		if r := m.Call(ctx, kind+"/list", nil); r.Err != nil {
			return inconclusive(r.Err)
		} else if len(r.Items("result."+kind)) > 0 {
			return m.Opening.Has("result.capabilities." + kind + ": object")
		}
	}
	return nil
}

// eachTool tests every listed tool.
func (m *mcpRun) eachTool(test func(tool Reply) error) error {
	if len(m.lists["tools"]) == 0 || !m.lists["tools"][0].Get("result.tools.0").Exists() {
		return ErrNotApplicable
	}
	return each(m.lists["tools"], func(page Reply) error { return each(page.Items("result.tools"), test) })
}

func (m *mcpRun) toolSchemas(context.Context) error {
	types := []any{"string", "number", "integer", "boolean", "array", "object", "null"}
	return m.eachTool(func(tool Reply) error {
		required := tool.Get("inputSchema.required")
		return cmp.Or(
			tool.Equal("inputSchema.type", "object"),
			tool.Expect(!required.Exists() || required.IsArray(), "inputSchema.required: array"),
			each(tool.Items("inputSchema.properties.@values"), func(property Reply) error {
				name := property.Get("type").Str // "int" and "str" are the usual slips
				return tool.Expect(name == "" || slices.Contains(types, any(name)), "type ∈ "+encode(types))
			}))
	})
}

func (m *mcpRun) toolNames(context.Context) error {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-."
	seen := map[string]bool{}
	return m.eachTool(func(tool Reply) error {
		name := tool.Get("name").Str
		fresh := !seen[name]
		seen[name] = true
		return cmp.Or(
			tool.Expect(name != "" && len(name) <= 128 && strings.Trim(name, allowed) == "", "name = [A-Za-z0-9_.-]{1,128}"),
			tool.Expect(fresh, "name ≠ "+encode(name)))
	})
}

func (m *mcpRun) cacheHints(context.Context) error {
	return each(slices.Concat([]Reply{m.Opening}, m.lists["tools"], m.lists["resources"], m.lists["prompts"]), func(r Reply) error {
		if !r.Get("result").Exists() {
			return nil
		}
		return cmp.Or(r.Has("result.ttlMs: number"), r.Expect(r.Get("result.ttlMs").Num >= 0, "result.ttlMs ≥ 0"),
			r.Equal("result.cacheScope", "public", "private"))
	})
}

func (m *mcpRun) unknownTool(ctx context.Context) error {
	if !m.declares("tools") {
		return ErrNotApplicable
	}
	r := m.CallTool(ctx, noSuchName, Object{})
	if r.Get("result.isError").Bool() {
		return soften(WithCause(ToolError, r.Equal("error.code", -32602)))
	}
	return refused(r, -32602)
}

func (m *mcpRun) unknownResource(ctx context.Context) error {
	if !m.declares("resources") {
		return ErrNotApplicable
	}
	r := m.Call(ctx, "resources/read", Object{"uri": "protocols-check://no-such-resource"})
	if m.Revision == Modern {
		return r.Equal("error.code", -32602)
	}
	return r.Equal("error.code", -32002, -32602)
}

// call is the one check that runs a real tool, and only the one asked for.
func (m *mcpRun) call(ctx context.Context) error {
	if m.opts.Tool == "" {
		return ErrNotApplicable
	}
	r := m.CallTool(ctx, m.opts.Tool, json.RawMessage(cmp.Or(m.opts.Arguments, "{}")))
	if r.Get("error").IsObject() || r.Get("result.isError").Bool() || r.Get("result.resultType").Str == "input_required" {
		return unchecked(Declined, r.Sent, r.Body)
	}
	return cmp.Or(
		r.Has("result.content: array"),
		each(r.Items("result.content"), func(block Reply) error {
			if block.Get("type").Str == "text" {
				return block.Has("text: string")
			}
			return block.Equal("type", "text", "image", "audio", "resource", "resource_link")
		}),
		m.conforms(r))
}

// conforms holds a result to the output schema of its tool, if that has one.
func (m *mcpRun) conforms(r Reply) error {
	var text string
	_ = m.eachTool(func(tool Reply) error { // only a search
		if tool.Get("name").Str == m.opts.Tool && tool.Get("outputSchema").IsObject() {
			text = tool.Get("outputSchema").Raw
		}
		return nil
	})
	value := r.Get("result.structuredContent")
	ok := text == "" || value.Exists()
	// References are left alone, because a cycle of them would never end.
	var schema jsonschema.Schema
	if ok && json.Unmarshal([]byte(text), &schema) == nil && !strings.Contains(strings.ToLower(encode(&schema)), `ref":`) {
		if resolved, err := schema.Resolve(nil); err == nil {
			ok = resolved.Validate(value.Value()) == nil
		}
	}
	return r.Expect(ok, "result.structuredContent ∈ "+text)
}
