package site

// A module's README is shown as a page, such as "source/mcp/README", in each view.

import (
	"html/template"
	"io/fs"
	"path"
	"strings"

	"example.com/protocols/cmd/internal/source"
)

// readmeFiles has the name of a module's README in each language.
var readmeFiles = map[string]string{"en": "README.md", "zh": "README.zh.md"}

func isReadmePage(name string) bool {
	isReadme, _ := path.Match("source/*/README", name) // The pattern is well formed.
	return isReadme
}

func (r *renderer) readmePage() (template.HTML, error) {
	for _, view := range views() { // The links to the other views must work in a static copy too.
		r.sourcePages = append(r.sourcePages, view+"/"+r.name+".html")
	}
	return r.markdownPage()
}

// readMarkdown returns the text of the page in one language, and the folder of
// the repository that it is in.
func (r *renderer) readMarkdown(lang string) (markdown []byte, folder string, err error) {
	if isReadmePage(r.name) {
		module := path.Dir(strings.TrimPrefix(r.name, "source/"))
		markdown, err = fs.ReadFile(source.FS, module+"/"+readmeFiles[lang])
		return markdown, module, err
	}
	markdown, err = fs.ReadFile(r.site.docs, lang+"/"+r.name+".md")
	return markdown, path.Join("docs", lang, path.Dir(r.name)), err
}

// readmeURL returns the address of the page that shows a file, if that is a module's README.
func (r *renderer) readmeURL(file string) (url string, ok bool) {
	name := "source/" + path.Dir(file) + "/README"
	for lang, readme := range readmeFiles {
		if path.Base(file) == readme && isReadmePage(name) {
			page := lang + "/" + name + ".html"
			r.sourcePages = append(r.sourcePages, page)
			return r.root + page, true
		}
	}
	return "", false
}
