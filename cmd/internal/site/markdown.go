package site

import (
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/protocols/cmd/internal/site/page"
)

// drawer draws one page in one language.
type drawer struct {
	*Site
	lang, name string
	prefix     string         // keeps ids apart when two languages share a page
	ids        map[string]int // how often each was taken
}

// blocks returns the page's headings, paragraphs and generated blocks as HTML.
func (d *drawer) blocks() (blocks []block, err error) {
	markdown, err := fs.ReadFile(d.docs, d.lang+"/"+d.name+".md")
	if err != nil {
		return nil, err
	}
	var source []byte // the page, less its generated text
	var directives []page.Part
	for _, part := range page.Split(string(markdown)) {
		if part.Directive == "" {
			source = append(source, part.Text...)
		} else {
			source, directives = append(source, part.Comment...), append(directives, part)
		}
	}

	md := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewCJK(extension.WithEastAsianLineBreaks())),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(d, 0))))
	for node := md.Parser().Parse(text.NewReader(source)).FirstChild(); node != nil; node = node.NextSibling() {
		var b block
		switch node := node.(type) {
		case *ast.HTMLBlock:
			if len(directives) > 0 && string(node.Lines().Value(source)) == directives[0].Comment {
				if b, err = d.directive(directives[0]); err != nil {
					return nil, fmt.Errorf("%s: %w", strings.TrimSpace(directives[0].Comment), err)
				}
				blocks, directives = append(blocks, b), directives[1:]
			}
			continue
		case *ast.Heading:
			b = block{kind: heading, level: node.Level, title: plain(node, source)}
			b.id = d.id(page.Anchor(b.title))
			node.SetAttributeString("id", b.id)
		case *ast.ThematicBreak:
			b.kind = rule
		case *tables.Table:
			b.kind = wide
		}
		var html strings.Builder
		if err := md.Renderer().Render(&html, source, node); err != nil {
			return nil, err
		}
		b.html = template.HTML(html.String()) // goldmark escapes text and drops raw HTML.
		blocks = append(blocks, b)
	}
	return blocks, nil
}

func (d *drawer) directive(part page.Part) (b block, err error) {
	switch part.Directive {
	case "code":
		_, fenced, _ := strings.Cut(strings.TrimRight(part.Text, "`\n"), "```")
		language, code, _ := strings.Cut(strings.TrimLeft(fenced, "`"), "\n")
		b.kind = figure
		b.html, err = d.draw(d.lang, "code", struct{ File, Language, Code string }{part.Args[0], language, code})
	case "frame":
		b.kind = figure
		b.html, err = d.frame(part.Args)
	case "scene":
		b.kind = wide
		b.html, err = d.recordedScene(part.Args)
	case "choose":
		b.kind = wide
		b.html, err = d.draw(d.lang, "chart", d.fork(nil))
	case "columns":
		b.kind = columns
	}
	return b, err
}

// id returns name, numbered as a git host numbers a heading that repeats.
func (d *drawer) id(name string) string {
	if d.ids[name]++; d.ids[name] > 1 {
		name = fmt.Sprint(name, "-", d.ids[name]-1)
	}
	return d.prefix + name
}

func plain(node ast.Node, source []byte) (words string) {
	if node, ok := node.(*ast.Text); ok {
		return string(node.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words += plain(child, source)
	}
	return words
}

// RegisterFuncs takes code blocks and links over from goldmark.
func (d *drawer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindFencedCodeBlock, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			language := string(node.(*ast.FencedCodeBlock).Language(source))
			fmt.Fprintf(w, `<pre class="%s"><code>%s</code></pre>`,
				template.HTMLEscapeString(language), highlight(language, string(node.Lines().Value(source))))
		}
		return ast.WalkContinue, nil
	})
	r.Register(ast.KindLink, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			fmt.Fprint(w, "</a>")
		} else if href := d.href(string(node.(*ast.Link).Destination)); href != "" {
			fmt.Fprintf(w, `<a href="%s">`, template.HTMLEscapeString(href))
		} else {
			fmt.Fprint(w, "<a>")
		}
		return ast.WalkContinue, nil
	})
}

// href returns where a link leads on the site, or "" for a file of the
// repository, which the site does not hold.
func (d *drawer) href(destination string) string {
	u, err := url.Parse(destination)
	if err != nil {
		return ""
	}
	if u.Scheme == "https" || u.Scheme == "http" {
		return destination
	}
	lang := d.lang
	if u.Path != "" || u.Scheme != "" {
		var file string
		lang, file, _ = strings.Cut(path.Join(d.lang, path.Dir(d.name), u.Path), "/")
		if d.templates[lang] == nil || !slices.Contains(d.pages, strings.TrimSuffix(file, ".md")) {
			return ""
		}
		u.Path = strings.TrimSuffix(u.Path, ".md") + ".html"
	}
	if u.Fragment != "" && lang == d.lang {
		u.Fragment = d.prefix + u.Fragment
	}
	return u.String()
}
