package a2aserve

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"example.com/protocols/a2a/store"
)

const (
	pushTimeout = 10 * time.Second
	maxBacklog  = 1000 // notices waiting for one webhook; the oldest go first
)

// A pusher posts events to webhooks, in order, without making the task wait.
type pusher struct {
	*addressGuard
	store  *store.Store
	logger *slog.Logger
	open   context.Context // ends when the server has closed

	mu       sync.Mutex
	backlogs map[webhookID][]store.Notice // each has a goroutine that delivers it
}

type webhookID struct {
	task a2a.TaskID
	id   string
}

// SendPush is called by the SDK for each event and webhook of a task.
func (p *pusher) SendPush(ctx context.Context, config *a2a.PushConfig, event a2a.Event) error {
	// 0.3 can tell only of tasks.
	if notice, ok := p.store.Notice(ctx, config, event); ok && (notice.Task != nil || notice.Version != a2av0.Version) {
		p.enqueue(notice)
	}
	return nil
}

func (p *pusher) enqueue(notice store.Notice) {
	p.mu.Lock()
	defer p.mu.Unlock()
	id := webhookID{notice.TaskID, notice.ID}
	backlog, delivering := p.backlogs[id]
	if notice.Version == a2av0.Version {
		backlog = nil // it hears the whole task, so the newest notice says it all
	}
	p.backlogs[id] = append(newest(backlog, maxBacklog-1), notice)
	if !delivering {
		go p.deliver(id)
	}
}

func (p *pusher) deliver(id webhookID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.backlogs[id]) > 0 {
		notice := p.backlogs[id][0]
		p.backlogs[id] = p.backlogs[id][1:]
		p.mu.Unlock()
		err := p.post(notice)
		p.mu.Lock()
		if err != nil {
			p.logger.Warn("push notification failed", "task", id.task, "error", err)
			p.backlogs[id] = newest(p.backlogs[id], 1) // how it ends is what matters
		}
	}
	delete(p.backlogs, id)
}

func newest(notices []store.Notice, n int) []store.Notice { return notices[max(0, len(notices)-n):] }

func (p *pusher) idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.backlogs) == 0
}

func (p *pusher) post(notice store.Notice) error {
	ctx, cancel := context.WithTimeout(p.open, pushTimeout)
	defer cancel()
	// A stored webhook may date from before the rules were last changed.
	if err := p.check(ctx, notice.URL); err != nil {
		return err
	}
	payload, tokenHeader := any(a2a.StreamResponse{Event: notice.Event}), "A2A-Notification-Token"
	if notice.Version == a2av0.Version {
		payload, tokenHeader = a2av0.FromV1Task(notice.Task), "X-A2A-Notification-Token"
	}
	body, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, notice.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if notice.Token != "" {
		req.Header.Set(tokenHeader, notice.Token)
	}
	if auth := notice.Auth; auth != nil && auth.Credentials != "" {
		req.Header.Set("Authorization", auth.Scheme+" "+auth.Credentials)
	}
	resp, err := p.client.Do(req)
	if err != nil {
		return errors.Unwrap(err) // without the URL, which may hold a secret
	}
	resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answered %s", resp.Status)
	}
	return nil
}
