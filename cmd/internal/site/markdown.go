package site

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	markdownhtml "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/protocols/cmd/internal/site/page"
)

// document is one Markdown page in one language, while it is being read.
type document struct {
	renderer   *renderer
	lang       string
	folder     string      // where its file is, from the root of the repository
	source     []byte      // the Markdown, without the text that "make docs" wrote
	directives []page.Part // those not yet reached
	markdown   goldmark.Markdown
	ids        idSet // for headings and table rows
}

// readBlocks returns the blocks of the renderer's page in one language.
func (r *renderer) readBlocks(lang string) ([]block, error) {
	markdown, folder, err := r.readMarkdown(lang)
	if err != nil {
		return nil, err
	}
	d := &document{renderer: r, lang: lang, folder: folder}
	if lang != r.languages[0] {
		d.ids.prefix = lang + "-" // Two languages on one page may have the same heading.
	}
	for _, part := range page.Split(string(markdown)) {
		if part.Directive == "" {
			d.source = append(d.source, part.Text...)
		} else {
			d.source = append(d.source, part.Comment...)
			d.directives = append(d.directives, part)
		}
	}
	d.markdown = goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.NewCJK(extension.WithEastAsianLineBreaks())),
		goldmark.WithRendererOptions(markdownhtml.WithNodeRenderers(util.Prioritized(d, 0))),
	)

	var blocks []block
	tree := d.markdown.Parser().Parse(text.NewReader(d.source))
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		b, shown := d.block(node)
		if shown {
			blocks = append(blocks, b)
		}
	}
	return joinOutputs(blocks), nil
}

// block converts one top-level node, and reports whether the page shows it.
func (d *document) block(node ast.Node) (block, bool) {
	switch node := node.(type) {
	case *ast.HTMLBlock:
		return d.htmlBlock(string(node.Lines().Value(d.source)))
	case *ast.Heading:
		return d.heading(node), true
	case *ast.ThematicBreak:
		return block{kind: ruleBlock, html: d.html(node)}, true
	case *tables.Table:
		return block{kind: wideBlock, table: d.table(node)}, true
	case *ast.FencedCodeBlock:
		label := d.languageLabel(skipComments(node, ast.Node.PreviousSibling))
		if label != "" {
			return block{kind: cardBlock, html: d.html(node), variant: strings.ToLower(label)}, true
		}
		return block{kind: proseBlock, html: d.html(node), isOutput: string(node.Language(d.source)) == "output"}, true
	case *ast.Paragraph:
		if d.languageLabel(node) != "" {
			return block{}, false // It becomes the caption of the code after it.
		}
		if d.holdsOnlyLinks(node) {
			node.SetAttributeString("class", "links")
		}
	}
	return block{kind: proseBlock, html: d.html(node)}, true
}

// directiveKinds says how the layout treats each directive that the site shows.
var directiveKinds = map[string]blockKind{
	"code":    cardBlock,
	"frame":   cardBlock,
	"figure":  cardBlock,
	"scene":   wideBlock,
	"choose":  wideBlock,
	"hero":    heroBlock,
	"columns": columnsBlock,
}

var foldOpener = regexp.MustCompile(`^<details>\s*<summary>([^<]*)</summary>\s*$`)

// htmlBlock converts a directive, or the start or end of a folded answer. No other HTML is shown.
func (d *document) htmlBlock(html string) (block, bool) {
	if len(d.directives) > 0 && html == d.directives[0].Comment {
		directive := d.directives[0]
		d.directives = d.directives[1:]
		kind, shown := directiveKinds[directive.Directive]
		return block{kind: kind, directive: directive}, shown
	}
	opener := foldOpener.FindStringSubmatch(html)
	if opener != nil {
		return block{kind: foldStart, title: phrase{{Lang: d.lang, Text: opener[1]}}}, true
	}
	return block{kind: foldEnd}, strings.TrimSpace(html) == "</details>"
}

func (d *document) heading(node *ast.Heading) block {
	title := d.plainText(node)
	id := d.ids.add(page.Anchor(title))
	html := fmt.Sprintf(`<h%[1]d id="%[2]s">%[3]s<a class="anchor" href="#%[2]s" aria-label="%[4]s"></a></h%[1]d>`,
		node.Level, id, d.innerHTML(node), message(d.lang, "site.heading_link").HTML())
	return block{
		kind:  headingBlock,
		html:  template.HTML(html),
		level: node.Level,
		title: phrase{{Lang: d.lang, Text: title}},
		id:    id,
	}
}

// table is a table's rows. The first row holds the column headings.
type table [][]cell

type cell struct {
	HTML        template.HTML
	Text        string
	Lang, Align string
	Heading     string // of the cell's column; a narrow screen shows it before the cell
	ID          string // The first cell of a row has one, so that a link can point at the row.
	RowID       string // Unlike ID, it is the same in every language. Only a row's first cell has one.
}

func (d *document) table(node *tables.Table) table {
	var rows table
	for row := node.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []cell
		for child := row.FirstChild(); child != nil; child = child.NextSibling() {
			column := len(cells)
			c := cell{HTML: d.innerHTML(child), Text: d.plainText(child), Lang: d.lang, Align: node.Alignments[column].String()}
			if len(rows) > 0 {
				c.Heading = rows[0][column].Text
			}
			if len(rows) > 0 && column == 0 {
				c.ID = d.ids.add("row-" + page.Anchor(c.Text))
			}
			cells = append(cells, c)
		}
		rows = append(rows, cells)
	}
	return rows
}

// languageLabel returns "Go" or "Python" if node is a paragraph of only that
// word and a colon, and a code block follows it. Otherwise it returns "".
func (d *document) languageLabel(node ast.Node) string {
	paragraph, ok := node.(*ast.Paragraph)
	if !ok {
		return ""
	}
	if _, ok := skipComments(paragraph, ast.Node.NextSibling).(*ast.FencedCodeBlock); !ok {
		return ""
	}
	label := strings.TrimRight(d.plainText(paragraph), ":：")
	if label != "Go" && label != "Python" {
		return ""
	}
	return label
}

// skipComments returns the neighbour of node that step leads to. It passes over
// comments such as <!-- server -->, which tell the tests how to run a command.
func skipComments(node ast.Node, step func(ast.Node) ast.Node) ast.Node {
	for {
		node = step(node)
		html, ok := node.(*ast.HTMLBlock)
		if !ok || html.HTMLBlockType != ast.HTMLBlockType2 { // CommonMark's second kind is a comment.
			return node
		}
	}
}

// holdsOnlyLinks reports whether a paragraph has no words outside its links.
func (d *document) holdsOnlyLinks(paragraph ast.Node) bool {
	for child := paragraph.FirstChild(); child != nil; child = child.NextSibling() {
		switch {
		case child.Kind() == ast.KindLink:
		case child.Kind() == ast.KindText && strings.Trim(d.plainText(child), " ·") == "":
		default:
			return false
		}
	}
	return true
}

// html renders a node. Goldmark escapes its text and leaves out raw HTML.
func (d *document) html(node ast.Node) template.HTML {
	var out strings.Builder
	_ = d.markdown.Renderer().Render(&out, d.source, node) // Writing to a Builder cannot fail.
	return template.HTML(out.String())
}

// innerHTML renders what is inside a node, without the node's own tag.
func (d *document) innerHTML(node ast.Node) template.HTML {
	var html template.HTML
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		html += d.html(child)
	}
	return html
}

// plainText returns a node's words without their formatting.
func (d *document) plainText(node ast.Node) string {
	if node, ok := node.(*ast.Text); ok {
		return string(node.Value(d.source))
	}
	var words strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words.WriteString(d.plainText(child))
	}
	return words.String()
}
