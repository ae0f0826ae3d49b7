package hostconfig

// This file finds where things are in the text of a TOML file.

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A span is a part of a text, in bytes.
type span struct{ start, end int }

// A tomlItem is a [table] header, or a key = value pair.
type tomlItem struct {
	span
	path     []string // the full path of its key
	table    []string // the path of the table that it is written in; a header's own
	isHeader bool
	isInline bool // it is written between { and }

	valueStart int
	elements   []span // of a list
}

// scanTOML returns the items of a text, in order. It stops at a syntax error.
func scanTOML(text string) []tomlItem {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var items []tomlItem
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			items = append(items, scanPair(text, node, table, false)...)
			continue
		}
		var key span
		table, key = scanKey(node)
		brackets := span{strings.LastIndex(text[:key.start], "["), key.end + strings.Index(text[key.end:], "]") + 1}
		items = append(items, tomlItem{span: brackets, path: table, table: table, isHeader: true})
	}
	return items
}

// scanPair returns the item for key = value, and then those inside the value.
func scanPair(text string, node *unstable.Node, table []string, isInline bool) []tomlItem {
	keys, key := scanKey(node)
	pair := tomlItem{span: spanOf(node), path: slices.Concat(table, keys), table: table, isInline: isInline}
	pair.valueStart = len(text) - len(strings.TrimLeft(text[key.end:], " \t="))
	var inner []tomlItem
	for children := node.Value().Children(); children.Next(); {
		if node.Value().Kind == unstable.InlineTable {
			inner = append(inner, scanPair(text, children.Node(), pair.path, true)...)
		} else {
			pair.elements = append(pair.elements, spanOf(children.Node()))
		}
	}
	return slices.Insert(inner, 0, pair)
}

// scanKey returns the parts of a key such as a."b".c, and where it is.
func scanKey(node *unstable.Node) (keys []string, where span) {
	for parts := node.Key(); parts.Next(); {
		if keys == nil {
			where.start = spanOf(parts.Node()).start
		}
		where.end = spanOf(parts.Node()).end
		keys = append(keys, string(parts.Node().Data))
	}
	return keys, where
}

func spanOf(node *unstable.Node) span {
	return span{int(node.Raw.Offset), int(node.Raw.Offset + node.Raw.Length)}
}

// findItem returns the key = value pair at path.
func findItem(items []tomlItem, path []string) (pair tomlItem, ok bool) {
	i := slices.IndexFunc(items, func(item tomlItem) bool { return !item.isHeader && slices.Equal(item.path, path) })
	if i < 0 {
		return tomlItem{}, false
	}
	return items[i], true
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}
