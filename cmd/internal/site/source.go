package site

import (
	"html/template"
	"io/fs"
	"path"
	"strings"
	"sync"

	"example.com/protocols/cmd/internal/site/page"
	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
)

// sourceView is what the source template needs: a file's lines, or a folder's entries.
type sourceView struct {
	Path, Language string
	Folders        []link // those that the path goes through
	Name           string
	Lines          []template.HTML
	Entries        []link
}

// sourceURL returns the address of the page that shows a source file or folder,
// or "" if the program does not hold it.
func (r *renderer) sourceURL(lang, sourcePath string) string {
	if _, err := fs.Stat(source.FS, sourcePath); err != nil {
		return ""
	}
	if url, ok := r.readmeURL(sourcePath); ok {
		return url
	}
	file := lang + "/source/" + sourcePath + ".html"
	r.sourcePages = append(r.sourcePages, file)
	return r.root + file
}

// sourcePage returns the whole HTML page of a source file or folder.
func (r *renderer) sourcePage(sourcePath string) (template.HTML, error) {
	info, err := fs.Stat(source.FS, sourcePath)
	if err != nil {
		return "", fs.ErrNotExist
	}
	view := sourceView{Path: sourcePath, Name: path.Base(sourcePath), Language: page.Language(sourcePath)}
	names := strings.Split(sourcePath, "/")
	for i, name := range names[:len(names)-1] {
		view.Folders = append(view.Folders, r.sourceLink(name, path.Join(names[:i+1]...)))
	}

	folder := sourcePath
	if !info.IsDir() {
		folder = path.Dir(sourcePath)
		view.Lines, err = sourceLines(sourcePath)
		if err != nil {
			return "", err
		}
	}
	entries, err := r.folderLinks(folder)
	if err != nil {
		return "", err
	}

	data := r.newPageData()
	data.Views = r.viewLinks(docs.Languages, r.name)
	for _, lang := range docs.Languages {
		r.sourceURL(lang, sourcePath) // The links to the other languages must work in a static copy too.
	}
	if info.IsDir() {
		view.Entries = entries
	} else {
		// The menu lists the files next to this one, and then only the lessons.
		neighbours := menuGroup{Title: message(r.view, "site.group.source"), Links: entries}
		data.Menu = []menuGroup{neighbours, data.Menu[0]}
	}
	content, err := execute(r.view, "source", view)
	if err != nil {
		return "", err
	}
	data.Sections = [][]row{{{Wide: content}}}
	return execute(r.view, "page", data)
}

var highlighted sync.Map // path → what sourceLines returns; each language's page shows the same lines

// sourceLines returns the lines of a source file, in colour.
func sourceLines(sourcePath string) ([]template.HTML, error) {
	if lines, ok := highlighted.Load(sourcePath); ok {
		return lines.([]template.HTML), nil
	}
	code, err := fs.ReadFile(source.FS, sourcePath)
	if err != nil {
		return nil, err
	}
	lines := highlightLines(page.Language(sourcePath), string(code))
	highlighted.Store(sourcePath, lines)
	return lines, nil
}

// folderLinks links to what is in a folder. Tests are left out, except the one being shown.
func (r *renderer) folderLinks(folder string) ([]link, error) {
	entries, err := fs.ReadDir(source.FS, folder)
	if err != nil {
		return nil, err
	}
	var links []link
	for _, entry := range entries {
		name := entry.Name()
		entryPath := path.Join(folder, name)
		if isTest(name) && r.name != "source/"+entryPath {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		links = append(links, r.sourceLink(name, entryPath))
	}
	return links, nil
}

func (r *renderer) sourceLink(title, sourcePath string) link {
	return link{
		Title:   phrase{{Lang: r.view, Text: title}},
		URL:     r.sourceURL(r.view, sourcePath),
		Current: r.name == "source/"+sourcePath,
	}
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }
