package site

import (
	"fmt"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	markdownhtml "github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"example.com/protocols/docs"
)

// RegisterFuncs replaces goldmark's rendering of links and code.
func (d *document) RegisterFuncs(r markdownhtml.NodeRendererFuncRegisterer) {
	replace := func(kind ast.NodeKind, render func(ast.Node) (template.HTML, error)) {
		r.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			html, err := render(node)
			fmt.Fprint(w, html)
			return ast.WalkSkipChildren, err
		})
	}
	replace(ast.KindLink, d.link)
	replace(ast.KindCodeSpan, d.codeSpan)
	replace(ast.KindFencedCodeBlock, d.codeBlock)
}

func (d *document) link(node ast.Node) (template.HTML, error) {
	return linkTo(d.href(string(node.(*ast.Link).Destination)), d.innerHTML(node)), nil
}

// codeSpan renders `code`. If it is the path of a source file or folder, it links to it.
func (d *document) codeSpan(node ast.Node) (template.HTML, error) {
	code := strings.ReplaceAll(d.plainText(node), "\n", " ")
	html := template.HTML("<code>" + template.HTMLEscapeString(code) + "</code>")
	// A word with no slash, such as "mcp", is more often a command than a folder.
	if !strings.Contains(code, "/") || isInsideLink(node) {
		return html, nil
	}
	return linkTo(d.renderer.sourceURL(d.lang, strings.TrimSuffix(code, "/")), html), nil
}

func (d *document) codeBlock(node ast.Node) (template.HTML, error) {
	return execute(d.lang, "code", codeCard{
		Caption:  d.languageLabel(skipComments(node, ast.Node.PreviousSibling)),
		Language: string(node.(*ast.FencedCodeBlock).Language(d.source)),
		Code:     strings.TrimSuffix(string(node.Lines().Value(d.source)), "\n"),
	})
}

func isInsideLink(node ast.Node) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

// linkTo makes content a link, or leaves it as it is if href is empty.
func linkTo(href string, content template.HTML) template.HTML {
	if href == "" {
		return content
	}
	return template.HTML(`<a href="`+template.HTMLEscapeString(href)+`">`) + content + "</a>"
}

// href returns where a Markdown link leads on the site, or "" if the site does not have its target.
func (d *document) href(destination string) string {
	u, err := url.Parse(destination)
	if err != nil {
		return ""
	}
	switch {
	case u.Scheme == "https", u.Scheme == "http":
		return destination
	case u.Scheme != "":
		return ""
	}

	lang := d.lang
	if u.Path != "" {
		target := path.Join(d.folder, u.Path)
		var file string
		lang, file, _ = strings.Cut(strings.TrimPrefix(target, "docs/"), "/")
		isPage := slices.Contains(docs.Languages, lang) && slices.Contains(d.renderer.site.Pages(), strings.TrimSuffix(file, ".md"))
		if !isPage {
			return d.renderer.sourceURL(d.lang, target)
		}
		if isReadmePage(d.renderer.name) { // On the site it is not where it is in the repository.
			u.Path = d.renderer.root + lang + "/" + file
		}
		u.Path = strings.TrimSuffix(u.Path, ".md") + ".html"
	}
	if u.Fragment != "" && lang == d.lang {
		u.Fragment = d.ids.prefix + u.Fragment
	}
	return u.String()
}
