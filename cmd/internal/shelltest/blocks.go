// Package shelltest runs the shell examples of a Markdown page as a test.
//
// [Blocks] finds the examples, and [Shell.Run] runs each one as if it were typed
// into the same terminal. docs/en/manual/contributing.md has the rules for pages.
package shelltest

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// The programming languages that a reader can do the lessons in.
const (
	Python = "Python"
	Go     = "Go"
)

// CoursePages lists the pages that a reader works through in order, in one folder.
var CoursePages = []string{"index.md", "11.1.md", "11.2.md", "11.3.md", "11.4.md"}

// Block is one sh code block of a page.
type Block struct {
	Script   string
	Language string // Python or Go, if the block is only for readers of that language
	IsServer bool   // It starts a server, which runs until the test ends.
	MustFail bool
	Output   string // Each line of this must appear in what the block prints.
}

// Blocks returns the sh blocks of a page, in order.
func Blocks(markdown string) []Block {
	source := []byte(markdown)
	var blocks []Block
	var next Block // what the page has said so far about its next code block
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock {
			return ast.WalkContinue, nil
		}
		content := string(node.Lines().Value(source))
		code, ok := node.(*ast.FencedCodeBlock)
		if !ok {
			next.applyLabel(content)
			return ast.WalkContinue, nil
		}
		switch string(code.Language(source)) {
		case "sh":
			next.Script = content
			blocks = append(blocks, next)
		case "output":
			setOutput(blocks, content)
		}
		next = Block{}
		return ast.WalkContinue, nil
	})
	return blocks
}

// applyLabel reads a paragraph or a comment that comes before the block.
func (b *Block) applyLabel(label string) {
	switch strings.TrimSpace(label) {
	case "Python:", "Python：":
		b.Language = Python
	case "Go:", "Go：":
		b.Language = Go
	case "<!-- server -->":
		b.IsServer = true
	case "<!-- fails -->":
		b.MustFail = true
	}
}

// setOutput gives the last block its expected output. If the last two blocks are
// a Python and Go pair with no output between them, it applies to both.
func setOutput(blocks []Block, output string) {
	last := len(blocks) - 1
	if last < 0 {
		return
	}
	blocks[last].Output = output
	if last > 0 && blocks[last].Language == Go {
		previous := &blocks[last-1]
		if previous.Language == Python && previous.Output == "" {
			previous.Output = output
		}
	}
}
