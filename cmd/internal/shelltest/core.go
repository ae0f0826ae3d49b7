package shelltest

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Core returns the blocks of a page that a reader of the core reads. That is all of
// them, except for those under a heading of the practice that has no star.
func Core(source []byte) []ast.Node {
	var core []ast.Node
	inPractice := false
	inCore := true
	for node := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			title := Text(node, source)
			if heading.Level == 2 {
				inPractice = title == "Practice" || title == "实践"
			}
			inCore = !inPractice || strings.HasPrefix(title, "★")
		}
		if inCore {
			core = append(core, node)
		}
	}
	return core
}

// Text returns the Markdown of a block and of the blocks inside it.
func Text(block ast.Node, source []byte) string {
	texts := []string{string(block.Lines().Value(source))}
	for child := block.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		texts = append(texts, Text(child, source))
	}
	return strings.Join(texts, " ")
}
