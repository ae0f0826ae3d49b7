package tap

// This file remembers the tools that a server has listed, so that a result can be
// judged against its tool.

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/protocols/mcp/secret"
)

// maxListedBytes limits the names and schemas that are kept. Past it, we start again.
const maxListedBytes = 16 << 20

// A toolList is what one client was told by tools/list.
type toolList struct {
	outputSchemas map[string]string // by the tool's name; empty for a tool that has none
	hasFirstPage  bool
	hasLastPage   bool
}

// toolLists holds a list for each [Call.endpoint].
type toolLists struct {
	lists map[string]*toolList
	size  int // in bytes
}

// addPage remembers the result of a call of tools/list.
func (t *toolLists) addPage(call *Call, result gjson.Result) {
	if !result.Get("tools").IsArray() {
		return
	}
	if t.lists == nil || t.size > maxListedBytes {
		*t = toolLists{lists: map[string]*toolList{}}
	}
	list := t.lists[call.endpoint]
	if list == nil || !call.hasCursor {
		list = &toolList{outputSchemas: map[string]string{}, hasFirstPage: !call.hasCursor}
		t.lists[call.endpoint] = list
	}
	list.hasLastPage = result.Get("nextCursor").Type != gjson.String
	t.size += len(call.endpoint) + len(result.Raw)
	for _, tool := range result.Get("tools").Array() {
		list.outputSchemas[tool.Get("name").Str] = tool.Get("outputSchema").Raw
	}
}

// forget drops the lists, which may no longer be true.
func (t *toolLists) forget() { *t = toolLists{} }

// outputSchema returns the schema that a response to call must fit, or "". A value
// that the tap has hidden might not fit, although the real one did.
func (t *toolLists) outputSchema(call *Call, response string) string {
	if call == nil || call.Tool == "" || t.lists[call.endpoint] == nil {
		return ""
	}
	schema := t.lists[call.endpoint].outputSchemas[call.Tool]
	if strings.Contains(schema, secret.Redacted) || strings.Contains(response, secret.Redacted) {
		return ""
	}
	return schema
}

// lacks reports whether the whole list is known, and the tool of call is not in it.
func (t *toolLists) lacks(call *Call) bool {
	list := t.lists[call.endpoint]
	if call.Tool == "" || list == nil || !list.hasFirstPage || !list.hasLastPage {
		return false
	}
	_, isListed := list.outputSchemas[call.Tool]
	return !isListed
}

func (t *toolLists) names(call *Call) []string {
	return slices.Sorted(maps.Keys(t.lists[call.endpoint].outputSchemas))
}
