package site

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/docs"
	"example.com/protocols/layers/scenario"
	"example.com/protocols/mcp/httpserve"
)

// Limits on live questions. Each starts servers and a child process.
const (
	maxQuestion = 500     // characters
	maxForm     = 8 << 10 // bytes
	maxPlaying  = 4       // at once
	playTime    = 30 * time.Second
)

// Handler serves the site, starting in lang, and plays its readers' questions
// on the calculator with this command line. It is for a loopback listener, and
// refuses what another site's page sends.
func (s Site) Handler(lang string, calculator []string) http.Handler {
	s.live = true
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/"+lang+"/index.html", http.StatusFound))
	mux.HandleFunc("GET /", s.serveFile)
	mux.Handle("POST /live", &player{Site: &s, calculator: calculator})
	guarded := httpserve.Guard("", mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		guarded.ServeHTTP(w, r)
	})
}

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) {
	data, err := s.File(r.URL.Path[1:])
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.Error(w, "no such page; the course starts at /", http.StatusNotFound)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(data))
	}
}

// player plays a scene on the reader's question. It answers with a whole page,
// which a browser with no JavaScript shows and site.js takes the scene from.
type player struct {
	*Site
	calculator      []string
	playing, played atomic.Int64
}

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		http.Error(w, "read the question: "+err.Error(), http.StatusBadRequest)
		return
	}
	lang, question := r.PostForm.Get("lang"), strings.TrimSpace(r.PostForm.Get("question"))
	section, _ := scenario.Find(r.PostForm.Get("section"))
	asked, _ := section.Find(r.PostForm.Get("scene"))
	defer p.playing.Add(-1)
	switch playing := p.playing.Add(1); {
	case asked.Question == "" || p.templates[lang] == nil:
		http.Error(w, "want a language, and a scene that takes a question", http.StatusBadRequest)
		return
	case question == "" || utf8.RuneCountInString(question) > maxQuestion:
		http.Error(w, docs.Text(lang, "site.ask.length", "limit", maxQuestion), http.StatusBadRequest)
		return
	case playing > maxPlaying:
		http.Error(w, docs.Text(lang, "site.ask.busy"), http.StatusTooManyRequests)
		return
	}

	ctx, cancel := context.WithTimeout(r.Context(), playTime)
	defer cancel()
	transcript, err := asked.Play(ctx, scenario.Options{Calculator: p.calculator, Question: question})
	played := scene{Scene: story.Open(lang, section).Tell(transcript), Section: section.ID, Question: question}
	if err != nil { // What happened up to the failure is worth seeing too.
		played.Failure = docs.Text(lang, "site.ask.failed", "reason", err.Error(), "try", docs.Text(lang, "run.try"))
	}

	d := &drawer{Site: p.Site, lang: lang, prefix: fmt.Sprint("live", p.played.Add(1), "-"), ids: map[string]int{}}
	html, err := d.scene(played)
	if err == nil {
		sheet := p.sheet(lang, section.ID)
		sheet.Sections = [][]column{{{Lang: lang, Rows: []row{{Wide: html}}}}}
		html, err = p.draw(lang, "page", sheet)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	fmt.Fprint(w, html)
}
