package main

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"example.com/protocols/cmd/internal/site/page"
)

// outline holds the headings and links of a Markdown file, as a git host sees them.
type outline struct {
	anchors, links []string
	shape          []string // headings and directives, which a translation keeps
}

func outlineOf(markdown string) (o outline) {
	source := []byte(markdown)
	seen := map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			anchor := page.Anchor(string(node.Text(source))) //nolint:staticcheck // We want the text without its markup.
			seen[anchor]++
			if seen[anchor] > 1 {
				anchor = fmt.Sprint(anchor, "-", seen[anchor]-1)
			}
			o.anchors = append(o.anchors, anchor)
			o.shape = append(o.shape, strings.Repeat("#", node.Level))
		case *ast.HTMLBlock:
			part := page.Split(string(node.Lines().Value(source)))[0]
			if part.Directive != "" {
				o.shape = append(o.shape, fmt.Sprint(part.Directive, part.Args))
			}
		case *ast.Link:
			o.links = append(o.links, string(node.Destination))
		case *ast.Image:
			o.links = append(o.links, string(node.Destination))
		}
		return ast.WalkContinue, nil
	})
	return o
}

func outlines(t *testing.T) map[string]outline {
	all := map[string]outline{}
	for _, name := range markdownFiles(t) {
		all[name] = outlineOf(readRepo(t, name))
	}
	return all
}

func TestNoLinkIsBrokenOnAGitHost(t *testing.T) {
	all := outlines(t)
	for name, o := range all {
		for _, link := range o.links {
			u, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			if u.Scheme != "" {
				continue
			}
			target := name
			if u.Path != "" {
				target = path.Join(path.Dir(name), u.Path)
			}
			if _, err := fs.Stat(repo, target); err != nil {
				t.Errorf("%s: broken link %s", name, link)
			} else if u.Fragment != "" && !slices.Contains(all[target].anchors, u.Fragment) {
				t.Errorf("%s: link %s, but the anchors there are %q", name, link, all[target].anchors)
			}
		}
	}
}

func TestLanguagesHaveTheSamePagesAndSections(t *testing.T) {
	all := outlines(t)
	for name, o := range all {
		translation := strings.NewReplacer("docs/en/", "docs/zh/", "docs/zh/", "docs/en/").Replace(name)
		if name == "docs/zh/README.md" {
			translation = "README.md"
		}
		if slices.Contains(lessonModules, path.Dir(name)) {
			translation = strings.NewReplacer("README.md", "README.zh.md", "README.zh.md", "README.md").Replace(name)
		}
		theirs, ok := all[translation]
		if !ok {
			t.Errorf("%s has no translation %s", name, translation)
		} else if !slices.Equal(o.shape, theirs.shape) {
			t.Errorf("%s has\n%q\nand %s has\n%q", name, o.shape, translation, theirs.shape)
		}
	}
}

var lessonModules = []string{"mcp", "a2a", "anp", "layers"}

func TestEachModulesReadmeNamesAllItsFolders(t *testing.T) {
	for _, module := range lessonModules {
		entries, err := fs.ReadDir(repo, module)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{module + "/README.md", module + "/README.zh.md"} {
			readme := readRepo(t, name)
			for _, entry := range entries {
				isNamed := strings.Contains(readme, "`"+entry.Name()+"`") || strings.Contains(readme, "`"+entry.Name()+"/")
				if entry.IsDir() && !isNamed {
					t.Errorf("%s does not say what %s is", name, entry.Name())
				}
			}
		}
	}
}
