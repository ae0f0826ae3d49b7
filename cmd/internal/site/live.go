package site

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"example.com/protocols/cmd/internal/term"
	"example.com/protocols/layers/scenario"
)

// Limits on the reader's questions. Each question starts servers and a child process.
const (
	maxQuestion = 500      // characters in a question, and in each reply
	maxReplies  = 8        // to one question
	maxForm     = 64 << 10 // bytes
	maxPlaying  = 4        // questions at once
	maxPlayTime = 30 * time.Second
)

// player plays a scene with the reader's question. It answers with a whole
// page. A browser without JavaScript shows that page, and ask.js takes the scene from it.
type player struct {
	site       *Site
	calculator []string
	playing    atomic.Int64 // now
	played     atomic.Int64 // ever
}

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	err := r.ParseForm()
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		http.Error(w, fmt.Sprintf("the form is too large; the limit is %d bytes", maxForm), http.StatusBadRequest)
		return
	}
	if err != nil {
		http.Error(w, "read the question: "+err.Error(), http.StatusBadRequest)
		return
	}

	view := r.PostForm.Get("lang")
	section, _ := scenario.Find(r.PostForm.Get("section"))
	scene, _ := section.Find(r.PostForm.Get("scene"))
	if scene.Question == "" || !slices.Contains(views(), view) {
		http.Error(w, "want a language, and a scene that takes a question", http.StatusBadRequest)
		return
	}
	options := scenario.Options{Calculator: p.calculator, Question: term.OneLine(r.PostForm.Get("question"))}
	for _, reply := range r.PostForm["reply"] {
		options.Replies = append(options.Replies, term.OneLine(reply))
	}
	refusal := checkQuestion(view, options)
	if refusal != "" {
		http.Error(w, refusal, http.StatusBadRequest)
		return
	}

	playing := p.playing.Add(1)
	defer p.playing.Add(-1)
	if playing > maxPlaying {
		http.Error(w, message(view, "site.ask.busy").String(), http.StatusTooManyRequests)
		return
	}
	html, err := p.play(r.Context(), view, section, scene, options)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	fmt.Fprint(w, html)
}

// checkQuestion says which limit the question or its replies break. It returns "" if they break none.
func checkQuestion(view string, options scenario.Options) string {
	if len(options.Replies) > maxReplies {
		return message(view, "site.ask.replies", "limit", maxReplies).String()
	}
	for _, text := range append([]string{options.Question}, options.Replies...) {
		if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > maxQuestion {
			return message(view, "site.ask.length", "limit", maxQuestion).String()
		}
	}
	return ""
}

// play runs the scene, and returns a page that shows it.
func (p *player) play(ctx context.Context, view string, section scenario.Section, scene scenario.Scene, options scenario.Options) (template.HTML, error) {
	ctx, cancel := context.WithTimeout(ctx, maxPlayTime)
	defer cancel()
	// A scene that fails is shown too, up to where it failed. The transcript says why.
	transcript, _ := scene.Play(ctx, options)

	r := p.site.newRenderer(view, section.ID)
	// The scene joins a page that is already open, so its ids must be new there.
	r.ids.prefix = fmt.Sprint("live", p.played.Add(1), "-")
	html, err := r.scene(section, transcript, options)
	if err != nil {
		return "", err
	}
	data := r.newPageData()
	data.Sections = [][]row{{{Wide: html}}}
	return execute(view, "page", data)
}
