package grade

// This file grades 11.2/stream, an agent that reports its progress and can be canceled.

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

var streamExercise = Exercise{
	Section: "11.2", ID: "stream", start: startAgent,
	rules: []rule{
		{id: "stream.progress", spec: a2aSpec + "3.1.2", run: streamProgress},
		{id: "stream.cancel", spec: a2aSpec + "3.1.5", run: streamCancel},
	},
}

// streamProgress serves three pages. It holds the last one back until the agent
// has reported the first, so an agent that reports only at the end is noticed.
func streamProgress(ctx context.Context, a *attempt) error {
	pages := []string{randomWord(), randomWord(), randomWord()}
	firstReported := make(chan struct{})
	var late atomic.Bool
	var urls, want []string
	for i, page := range pages {
		want = append(want, working+" "+page)
		urls = append(urls, a.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if i == len(pages)-1 && !closedWithin(r.Context(), firstReported, a.shortTimeout()) {
				late.Store(true)
			}
			_, _ = io.WriteString(w, page)
		})))
	}
	want = append(want, completed)

	var got []string
	reported := 0 // pages so far; other events may come in between
	state := ""
	onEvent := func(event probe.Reply) bool {
		status := probe.Reply{Body: event.Get("result.*.status").Raw}
		if status.Body == "" {
			return true
		}
		state = status.Get("state").Str
		text := textAt(status, "message.parts.#.text")
		got = append(got, state+" "+text)
		if state == working && reported < len(pages) && strings.Contains(text, pages[reported]) {
			reported++
			if reported == 1 {
				close(firstReported)
			}
		}
		return true
	}
	r := asUnfinished(a.a2a.Stream(ctx, "SendStreamingMessage", a.a2a.Message(strings.Join(urls, " "), ""), onEvent))
	if len(got) > 0 {
		r.Body = strings.Join(got, "\n")
		r.Status = 0
	}
	return check.First(
		r.Expect(reported == len(pages), strings.Join(want, "\n")),
		check.WithCause(Unfinished, r.Expect(state != working, completed)),
		r.Expect(state == completed, completed),
		check.WithCause(Late, r.Expect(!late.Load(), "")),
	)
}

// streamCancel cancels a task in the middle of a download that never ends.
// Whatever the task's state says, the work has stopped only if the agent hangs up.
func streamCancel(ctx context.Context, a *attempt) error {
	started := make(chan struct{})
	dropped := make(chan struct{})
	var first sync.Once
	url := a.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		first.Do(func() {
			close(started)
			<-r.Context().Done()
			close(dropped)
		})
	}))
	r := sendWithoutWaiting(ctx, a.a2a, url)
	if err := r.Has(taskID + ": string"); err != nil {
		return err
	}
	if !closedWithin(ctx, started, a.Timeout) {
		return r.Expect(false, "GET "+url)
	}

	// An SDK may not answer CancelTask until the work has stopped.
	soon, cancel := context.WithTimeout(ctx, a.shortTimeout())
	defer cancel()
	r = a.a2a.Call(soon, "CancelTask", probe.Object{"id": r.Get(taskID).Str})
	download := probe.Reply{Sent: r.Sent, Body: "GET " + url + ": open"}
	return check.First(
		download.Expect(closedWithin(soon, dropped, a.shortTimeout()), "GET "+url+": closed"),
		r.Equal("result.status.state", "TASK_STATE_CANCELED"),
	)
}
