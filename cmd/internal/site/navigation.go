package site

import (
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"example.com/protocols/docs"
)

// policy is the Content-Security-Policy. It lets a page load and call nothing but its own site.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'"

// pageData is what the page template needs.
type pageData struct {
	View, Lang string
	Root       string // the path from the page to the site's root
	Title      phrase
	Protocol   string // the protocol whose colour the page has, if any
	Policy     string
	HeadScript template.JS // runs before anything is loaded; only the 404 page has one

	Views          []link // the same page in each view
	Menu           []menuGroup
	Contents       []link // the headings of this page
	Previous, Next *link

	Hero     *hero
	Sections [][]row
}

type menuGroup struct {
	Title phrase
	Links []link
}

type link struct {
	Title         phrase
	URL, Protocol string
	Current       bool
	Minor         bool // a subheading
}

// hero is the first screen of the home page.
type hero struct {
	Introduction, Scene template.HTML
}

// newPageData returns a page's title and navigation, with no content yet.
func (r *renderer) newPageData() *pageData {
	data := &pageData{
		View:   r.view,
		Lang:   r.languages[0],
		Root:   r.root,
		Policy: policy,
		Views:  r.viewLinks(views(), r.name),
	}
	var all []link
	for _, g := range r.site.groups {
		menu := menuGroup{Title: message(r.view, "site.group."+g.Group)}
		for _, name := range g.Pages {
			title := translate(r.view, func(_ int, lang string) string { return r.site.title(lang, name) })
			menu.Links = append(menu.Links, link{
				Title:    title,
				URL:      r.root + r.view + "/" + name + ".html",
				Protocol: protocolOf(title),
				Current:  name == r.name,
			})
		}
		data.Menu = append(data.Menu, menu)
		all = append(all, menu.Links...)
	}

	current := slices.IndexFunc(all, func(l link) bool { return l.Current })
	if current < 0 { // a source file, or a module's README
		data.Title = phrase{{Lang: data.Lang, Text: strings.TrimPrefix(r.name, "source/")}}
		return data
	}
	data.Title = all[current].Title
	data.Protocol = all[current].Protocol
	if current > 0 {
		data.Previous = &all[current-1]
	}
	if current+1 < len(all) {
		data.Next = &all[current+1]
	}
	return data
}

// viewLinks links to the page with this name in each of the views.
func (r *renderer) viewLinks(views []string, name string) []link {
	var links []link
	for _, view := range views {
		links = append(links, link{
			Title:   message(r.view, "site.view."+view),
			URL:     r.root + view + "/" + name + ".html",
			Current: view == r.view,
		})
	}
	return links
}

// title returns a page's first heading.
func (s *Site) title(lang, name string) string {
	markdown, _ := fs.ReadFile(s.docs, lang+"/"+name+".md") // If it is missing, rendering that page reports it.
	for line := range strings.Lines(string(markdown[:min(len(markdown), 1000)])) {
		if title, ok := strings.CutPrefix(line, "# "); ok {
			return strings.ReplaceAll(strings.TrimSpace(title), "`", "")
		}
	}
	return name
}

// protocolOf returns the one protocol that a title names, or "" if it names none or several.
func protocolOf(title phrase) string {
	var found []string
	for _, name := range []string{"MCP", "A2A", "ANP"} {
		if strings.Contains(title.String(), name) {
			found = append(found, name)
		}
	}
	if len(found) != 1 {
		return ""
	}
	return strings.ToLower(found[0])
}

// notFoundPage returns the page for an address that the site does not have.
//
// The server knows that the site's root is "/". A static copy may be in any
// folder of its host, so there a script works out the root from the address.
func (s *Site) notFoundPage(view string) (template.HTML, error) {
	r := s.newRenderer(view, "404")
	r.root = "./"
	if s.live {
		r.root = "/"
	}
	data := r.newPageData()
	data.Title = message(view, "site.not_found.title")
	data.Views = r.viewLinks(docs.Languages, "index")
	if !s.live {
		script := joinAssets("js", []string{"findroot"})
		data.HeadScript = template.JS(script)
		data.Policy = strings.NewReplacer(
			"script-src 'self'", "script-src 'self' "+inlineHash(script),
			"base-uri 'none'", "base-uri 'self' file:",
		).Replace(policy)
	}
	content, err := execute(view, "not-found", data)
	if err != nil {
		return "", err
	}
	data.Sections = [][]row{{{Wide: content}}}
	return execute(view, "page", data)
}

// inlineHash returns the policy entry that allows exactly this inline script or style.
func inlineHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
