package a2aserve

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

// These tests run on synctest's fake clock, so their sleeps take no real time.

// A fakeWebhook needs no network. It answers with its statuses in turn, and then
// keeps to the last one.
type fakeWebhook struct {
	delay           time.Duration
	statuses        []int
	serverIsClosing bool

	mu       sync.Mutex
	times    []time.Duration // of each post, from the start
	accepted []string
	start    time.Time
}

func (h *fakeWebhook) RoundTrip(req *http.Request) (*http.Response, error) {
	var body a2a.StreamResponse
	if err := json.NewDecoder(req.Body).Decode(&body); err != nil {
		return nil, err
	}
	select {
	case <-time.After(h.delay):
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	status := h.statuses[min(len(h.times), len(h.statuses)-1)]
	h.times = append(h.times, time.Since(h.start))
	if status == http.StatusOK {
		h.accepted = append(h.accepted, tasks.Text(body.Event))
	}
	return &http.Response{StatusCode: status, Body: http.NoBody}, nil
}

// push sends events to hook, calls then, and lets two days pass.
func push(t *testing.T, hook *fakeWebhook, events []string, then func(webhookStore)) {
	synctest.Test(t, func(t *testing.T) {
		ctx := t.Context()
		hook.start = time.Now()
		store := memory.New(nil)
		guard, _ := newAddressGuard(Push{Origins: []string{"https://hook.example"}, Client: &http.Client{Transport: hook}})
		accepting := newStage()
		defer accepting.end()
		if hook.serverIsClosing {
			accepting.end()
		}
		p := newPusher(accepting, ctx, guard, store, slog.New(slog.DiscardHandler))
		webhooks := webhookStore{store: store, pusher: p}
		task := &a2a.Task{ID: "task"}
		task.Status = tasks.Status(task, a2a.TaskStateCompleted, "the whole task").Status
		_, _ = store.Create(ctx, task)
		config, _ := webhooks.Save(ctx, task.ID, &a2a.PushConfig{ID: "hook", URL: "https://hook.example"})

		for _, text := range events {
			if err := p.SendPush(ctx, config, tasks.Status(task, a2a.TaskStateWorking, text)); err != nil {
				t.Fatal(err)
			}
			synctest.Wait() // The first is under way before the rest come.
		}
		if then != nil {
			then(webhooks)
		}
		time.Sleep(48 * time.Hour)
		p.mu.Lock()
		defer p.mu.Unlock()
		if len(p.backlogs) > 0 || p.backlogBytes != 0 {
			t.Errorf("%d backlogs and %d bytes are left", len(p.backlogs), p.backlogBytes)
		}
	})
}

func TestPushLimits(t *testing.T) {
	for _, test := range []struct {
		delay  time.Duration
		events int
		text   string
		want   []string
	}{
		{delay: pushTimeout - time.Millisecond, events: 1 + maxBacklog, text: "x", want: slices.Repeat([]string{"x"}, 1+maxBacklog)},
		{delay: time.Second, events: 3 * maxBacklog, text: "x", want: []string{"x", "the whole task"}},
		{delay: time.Minute, events: maxBacklog, text: "x"},
	} {
		hook := &fakeWebhook{delay: test.delay, statuses: []int{200}}
		push(t, hook, slices.Repeat([]string{test.text}, test.events), nil)
		if !slices.Equal(hook.accepted, test.want) {
			t.Errorf("%d events, %v each: %d were accepted", test.events, test.delay, len(hook.accepted))
		}
	}
}

func TestBacklogsAreLimitedInBytes(t *testing.T) {
	hook := &fakeWebhook{delay: time.Second, statuses: []int{200}}
	push(t, hook, slices.Repeat([]string{strings.Repeat("x", maxBacklogBytes/16)}, 16), nil)
	if len(hook.accepted) != 2 || hook.accepted[1] != "the whole task" {
		t.Errorf("%d were accepted", len(hook.accepted))
	}
}

func TestFailedPostIsRetriedInOrder(t *testing.T) {
	hook := &fakeWebhook{statuses: []int{200, 503, 429, 500, 200}}
	push(t, hook, []string{"a", "b", "c"}, nil)
	got := fmt.Sprint(hook.accepted, hook.times)
	if got != "[a b c] [0s 0s 500ms 1.5s 3.5s 3.5s]" {
		t.Errorf("got %s", got)
	}
}

func TestRefusedPostIsNotRetried(t *testing.T) {
	hook := &fakeWebhook{statuses: []int{400, 200}}
	push(t, hook, []string{"a", "b"}, nil)
	if !slices.Equal(hook.accepted, []string{"b"}) {
		t.Errorf("got %s", hook.accepted)
	}
}

func TestDeletedWebhookGetsNoMorePosts(t *testing.T) {
	for _, hook := range []*fakeWebhook{{statuses: []int{503, 200}}, {delay: time.Second, statuses: []int{200}}} {
		push(t, hook, []string{"a", "b", "c"}, func(webhooks webhookStore) {
			if err := webhooks.Delete(context.Background(), "task", "hook"); err != nil {
				t.Error(err)
			}
		})
		if len(hook.accepted) > 0 {
			t.Errorf("got %s", hook.accepted)
		}
	}
}

// Otherwise the last event would mark the webhook as told, and "a" would be lost.
func TestEventThatFailsDuringCloseIsNotSkipped(t *testing.T) {
	hook := &fakeWebhook{statuses: []int{503, 200}, serverIsClosing: true}
	push(t, hook, []string{"a", "b"}, nil)
	if !slices.Equal(hook.accepted, []string{"the whole task"}) {
		t.Errorf("got %s", hook.accepted)
	}
}
