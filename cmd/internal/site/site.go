// Package site draws the course's Markdown pages as a web site.
//
// Every page has three views: en, zh, and both beside each other. [Site.File]
// draws one; markdown.go cuts it into blocks, layout.go puts those side by
// side, and scene.go draws the traffic. [Site.Handler] serves the result and
// [Site.Write] stores it. The pages are whole without their JavaScript.
package site

import (
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/protocols/docs"
)

//go:embed assets/site.css assets/site.js assets/icon.svg templates.html
var assets embed.FS

const (
	both = "both" // the view with every language

	// policy lets a page load and call nothing but its own site.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
		"connect-src 'self'; form-action 'self'; base-uri 'none'"
)

// Site is the pages of a docs folder.
type Site struct {
	docs      fs.FS
	pages     []string                      // such as "11.1" and "manual/mcp", in reading order
	templates map[string]*template.Template // by language
	live      bool                          // a server is there to play the reader's questions
}

// New returns the site of a folder laid out like [docs.FS].
func New(folder fs.FS) *Site {
	s := &Site{docs: folder, templates: map[string]*template.Template{}}
	var contents []struct {
		Group string
		Pages []string
	}
	docs.Decode("en/contents.yaml", &contents)
	for _, group := range contents {
		for _, name := range group.Pages {
			if _, err := fs.Stat(folder, "en/"+name+".md"); err == nil {
				s.pages = append(s.pages, name)
			}
		}
	}
	for _, lang := range docs.Languages {
		s.templates[lang] = template.Must(template.New("").Funcs(template.FuncMap{
			"text":      func(id string, values ...any) string { return docs.Text(lang, id, values...) },
			"highlight": highlight,
			"upper":     func(v any) string { return strings.ToUpper(fmt.Sprint(v)) },
		}).ParseFS(assets, "templates.html"))
	}
	return s
}

// Pages names the pages, in reading order.
func (s *Site) Pages() []string { return s.pages }

func views() []string { return append(slices.Clone(docs.Languages), both) }

// Files lists every file of the site but the index.html at its root.
func (s *Site) Files() []string {
	files := []string{"assets/site.css", "assets/site.js", "assets/icon.svg"}
	for _, view := range views() {
		for _, name := range s.pages {
			files = append(files, view+"/"+name+".html")
		}
	}
	return files
}

// File returns one of [Site.Files].
func (s *Site) File(name string) ([]byte, error) {
	if !slices.Contains(s.Files(), name) {
		return nil, fs.ErrNotExist
	}
	view, rest, _ := strings.Cut(name, "/")
	if view == "assets" {
		return assets.ReadFile(name)
	}
	name = strings.TrimSuffix(rest, ".html")
	languages := []string{view}
	if view == both {
		languages = docs.Languages
	}
	sheet := s.sheet(view, name)
	for i, lang := range languages {
		d := &drawer{Site: s, lang: lang, name: name, ids: map[string]int{}}
		if i > 0 {
			d.prefix = lang + "-"
		}
		blocks, err := d.blocks()
		if err != nil {
			return nil, fmt.Errorf("docs/%s/%s.md: %w", lang, name, err)
		}
		for n, section := range sections(blocks) {
			if n == len(sheet.Sections) {
				sheet.Sections = append(sheet.Sections, nil)
			}
			sheet.Sections[n] = append(sheet.Sections[n], column{Lang: lang, Rows: rows(section)})
			if head := section[0]; i == 0 && (head.level == 2 || head.level == 3) {
				sheet.Contents = append(sheet.Contents, link{Title: head.title, URL: "#" + head.id, Minor: head.level == 3})
			}
		}
	}
	html, err := s.draw(sheet.Lang, "page", sheet)
	return []byte(html), err
}

// sheet is what the page template needs.
type sheet struct {
	View, Lang, Home, Title string
	Root                    string // the way up to the site's root
	Policy, Protocol        string
	Course, Manual, Views   []link
	Contents                []link
	Previous, Next          *link
	Sections                [][]column // each section, in each language of the view
}

type link struct {
	Title, URL, Protocol string
	Current, Minor       bool
}

// sheet returns a page with everything but its sections.
func (s *Site) sheet(view, name string) *sheet {
	p := &sheet{View: view, Lang: view, Home: s.pages[0], Policy: policy, Root: root(name)}
	if view == both {
		p.Lang = docs.Languages[0]
	}
	for _, other := range views() {
		p.Views = append(p.Views, link{Title: docs.Text(p.Lang, "site.view."+other), URL: p.Root + other + "/" + name + ".html", Current: other == view})
	}
	at := slices.Index(s.pages, name)
	for i, other := range s.pages {
		l := link{Title: s.title(p.Lang, other), URL: p.Root + view + "/" + other + ".html", Current: i == at}
		l.Protocol = protocolOf(l.Title)
		switch i {
		case at - 1:
			p.Previous = &l
		case at:
			p.Title, p.Protocol = l.Title, l.Protocol
		case at + 1:
			p.Next = &l
		}
		if path.Dir(other) == "manual" {
			p.Manual = append(p.Manual, l)
		} else {
			p.Course = append(p.Course, l)
		}
	}
	return p
}

func root(name string) string { return strings.Repeat("../", 1+strings.Count(name, "/")) }

// title returns a page's first heading.
func (s *Site) title(lang, name string) string {
	markdown, _ := fs.ReadFile(s.docs, lang+"/"+name+".md") // Drawing a missing page reports it.
	_, rest, _ := strings.Cut(string(markdown), "# ")
	title, _, _ := strings.Cut(rest, "\n")
	return strings.ReplaceAll(title, "`", "")
}

// protocolOf returns the protocol that a title is about, for its colour.
func protocolOf(title string) string {
	found := slices.DeleteFunc([]string{"MCP", "A2A", "ANP"}, func(name string) bool { return !strings.Contains(title, name) })
	if len(found) != 1 {
		return ""
	}
	return strings.ToLower(found[0])
}

func (s *Site) draw(lang, name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := s.templates[lang].ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}
