package host

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// maxName is the longest name that every provider accepts.
const maxName = 64

// legalArgument makes name match Anthropic's rule, [A-Za-z0-9_.-]{1,64}.
func legalArgument(name string) string {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, cmp.Or(name, "_"))
	return name[:min(len(name), maxName)]
}

// legalTool makes name match every provider's rule, [A-Za-z_][A-Za-z0-9_-]{0,63}.
func legalTool(name string) string {
	if strings.IndexAny(name, "0123456789-") == 0 {
		name = "_" + name
	}
	return legalArgument(strings.ReplaceAll(name, ".", "_"))
}

// legalNames gives each name a distinct legal form. A name that is legal
// already is kept, wherever it stands in the list.
func legalNames(names []string, legal func(string) string) []string {
	out := make([]string, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		if legal(name) == name && !taken[name] {
			out[i], taken[name] = name, true
		}
	}
	clashes := map[string]int{}
	for i, name := range names {
		if out[i] != "" {
			continue
		}
		base := legal(name)
		for name = base; taken[name]; {
			clashes[base]++
			suffix := "_" + strconv.Itoa(clashes[base]+1)
			name = base[:min(len(base), maxName-len(suffix))] + suffix
		}
		out[i], taken[name] = name, true
	}
	return out
}

// renameArguments gives a schema's properties legal names, and returns the way back.
func renameArguments(schema map[string]any) map[string]string {
	properties, back := propertiesOf(schema), map[string]string{}
	required, _ := schema["required"].([]any)
	names := slices.Sorted(maps.Keys(properties))
	for i, name := range legalNames(names, legalArgument) {
		old := names[i]
		if name == old {
			continue
		}
		if property, ok := properties[old].(map[string]any); ok && property["title"] == nil {
			property["title"] = old // 城市 becomes __, which tells a model nothing
		}
		if j := slices.Index(required, any(old)); j >= 0 {
			required[j] = name
		}
		properties[name], back[name] = properties[old], old
		delete(properties, old)
	}
	return back
}
