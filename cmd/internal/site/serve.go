package site

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/protocols/mcp/httpserve"
)

// Handler serves the site, starting in lang. It plays the reader's questions with
// the MCP calculator that this command line starts. It is meant for a loopback
// listener, and refuses requests that come from another site's pages.
func (s *Site) Handler(lang string, calculator []string) http.Handler {
	live := *s
	live.live = true
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/"+lang+"/index.html", http.StatusFound))
	mux.Handle("GET /", &fileServer{site: &live, lang: lang})
	mux.Handle("POST /live", &player{site: &live, calculator: calculator})
	guarded := httpserve.Guard("", mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		guarded.ServeHTTP(w, r)
	})
}

// fileServer serves the files of the site.
type fileServer struct {
	site *Site
	lang string // for an address that names no language
}

func (f *fileServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	data, err := f.site.File(name)
	if errors.Is(err, fs.ErrNotExist) {
		f.notFound(w, r, name)
		return
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	if path.Ext(name) == ".svg" { // A figure's styles are inside it.
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// notFound redirects a short address, such as /zh or /11.1, to its page. Any other address gets the 404 page.
func (f *fileServer) notFound(w http.ResponseWriter, r *http.Request, name string) {
	view, pageName, _ := strings.Cut(name, "/")
	if !slices.Contains(views(), view) {
		view = f.lang
		pageName = name
	}
	if pageName == "" {
		pageName = "index"
	}
	if slices.Contains(f.site.Pages(), pageName) {
		http.Redirect(w, r, "/"+view+"/"+pageName+".html", http.StatusFound)
		return
	}
	html, err := f.site.notFoundPage(view)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	fmt.Fprint(w, html)
}
