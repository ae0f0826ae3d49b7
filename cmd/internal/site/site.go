// Package site turns the course's Markdown pages into a web site.
//
// Every page has three views: en, zh, and both languages side by side.
// [Site.File] makes one file of the site. To follow how, read render.go first:
// markdown.go cuts a page into blocks, bilingual.go pairs them with their
// translations, layout.go arranges them in rows, and scene.go draws the traffic.
//
// [Site.Handler] serves the site and [Site.Write] stores it in a folder. The
// pages can be read without JavaScript, and load nothing from anywhere else.
package site

import (
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"example.com/protocols/cmd/internal/site/figure"
	"example.com/protocols/docs"
)

//go:embed assets templates
var embedded embed.FS

// both is the name of the view that shows every language.
const both = "both"

// mark is near the start of every file of the site. [Site.Write] replaces only files that have it.
const mark = "Made by protocols docs"

// The files in assets/css and assets/js, which a browser gets as one style
// sheet and one script.
var (
	styleSheets = []string{"base", "navigation", "content", "code", "frame", "scene", "chart", "search", "bilingual"}
	scripts     = []string{"dom", "navigation", "content", "variants", "viewer", "ask", "terms", "rank", "search"}
)

// Site is the pages of a docs folder.
type Site struct {
	docs        fs.FS
	groups      []group
	searchIndex func() ([]byte, error) // built on first use
	live        bool                   // a server is running, and can play the reader's questions
}

// group is one part of the menu, as docs/en/contents.yaml lists it.
type group struct {
	Group string
	Pages []string // such as "11.1" and "manual/tap"
}

// New returns the site of a folder that is laid out like [docs.FS].
func New(folder fs.FS) *Site {
	s := &Site{docs: folder}
	s.searchIndex = sync.OnceValues(s.buildSearchIndex)

	var listed []group
	docs.Decode("en/contents.yaml", &listed)
	for _, g := range listed {
		g.Pages = slices.DeleteFunc(g.Pages, func(name string) bool {
			_, err := fs.Stat(folder, "en/"+name+".md")
			return err != nil
		})
		if len(g.Pages) > 0 {
			s.groups = append(s.groups, g)
		}
	}
	return s
}

// Pages names the pages, in reading order.
func (s *Site) Pages() []string {
	var pages []string
	for _, g := range s.groups {
		pages = append(pages, g.Pages...)
	}
	return pages
}

func views() []string { return append(slices.Clone(docs.Languages), both) }

// languagesOf returns the languages that a view shows.
func languagesOf(view string) []string {
	if view == both {
		return docs.Languages
	}
	return []string{view}
}

// File returns the file at a path such as "en/11.1.html" or "assets/site.css".
// If the site has no such file, the error is [fs.ErrNotExist].
func (s *Site) File(name string) ([]byte, error) {
	switch name {
	case "assets/site.css":
		return []byte(joinAssets("css", styleSheets)), nil
	case "assets/site.js":
		return []byte(joinAssets("js", scripts)), nil
	case "assets/icon.svg":
		return embedded.ReadFile(name)
	case searchIndexFile:
		return s.searchIndex()
	}
	for _, lang := range docs.Languages {
		for _, figureName := range figure.Names() {
			if name == figure.Path(lang, figureName) {
				drawn, err := figure.Draw(lang, figureName)
				return []byte(drawn.SVG), err
			}
		}
	}
	html, _, err := s.htmlFile(name)
	return []byte(html), err
}

// htmlFile returns a page or a source file as HTML, and the source pages that it links to.
func (s *Site) htmlFile(name string) (html template.HTML, sourcePages []string, err error) {
	view, rest, _ := strings.Cut(name, "/")
	pageName, isHTML := strings.CutSuffix(rest, ".html")
	if !isHTML || !slices.Contains(views(), view) {
		return "", nil, fs.ErrNotExist
	}
	r := s.newRenderer(view, pageName)
	sourcePath, isSource := strings.CutPrefix(pageName, "source/")
	switch {
	case isReadmePage(pageName):
		html, err = r.readmePage()
	case isSource && view != both:
		html, err = r.sourcePage(sourcePath)
	case slices.Contains(s.Pages(), pageName):
		html, err = r.markdownPage()
	default:
		err = fs.ErrNotExist
	}
	return html, r.sourcePages, err
}

// joinAssets returns the named files of assets/css or assets/js as one text.
func joinAssets(kind string, names []string) string {
	var text strings.Builder
	text.WriteString("/* " + mark + " */\n")
	for _, name := range names {
		data, err := embedded.ReadFile("assets/" + kind + "/" + name + "." + kind)
		if err != nil {
			panic(err) // The names are constants, and the files are part of the build.
		}
		text.WriteString("\n" + string(data))
	}
	// A checkout on Windows may have CRLF. Browsers read it as LF, and so must inlineHash.
	return strings.ReplaceAll(text.String(), "\r\n", "\n")
}

// templates holds the parsed templates of each view. They are parsed on first
// use, so that other commands start quickly.
var templates = sync.OnceValue(func() map[string]*template.Template {
	byView := map[string]*template.Template{}
	for _, view := range views() {
		byView[view] = template.Must(template.New("").Funcs(template.FuncMap{
			"text":      func(id string, values ...any) phrase { return message(view, id, values...) },
			"highlight": highlight,
			"upper":     func(value any) string { return strings.ToUpper(fmt.Sprint(value)) },
		}).ParseFS(embedded, "templates/*.html"))
	}
	return byView
})

// execute runs the template with this name for a view.
func execute(view, name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := templates()[view].ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}
