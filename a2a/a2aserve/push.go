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

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// Limits on delivery.
const (
	pushTimeout        = 10 * time.Second       // for one post
	firstRetryDelay    = 500 * time.Millisecond // doubled after each failure
	maxRetryDelay      = time.Minute
	maxRetryTime       = 24 * time.Hour
	maxBacklog         = 1000     // events waiting for one webhook
	maxBacklogBytes    = 64 << 20 // events waiting for all webhooks
	maxWaitingWebhooks = 10_000
)

// errRefused marks a failure that another try would not fix.
var errRefused = errors.New("refused")

// A pusher posts events to webhooks in order. The task never waits for it.
type pusher struct {
	guard     *addressGuard
	store     Store
	logger    *slog.Logger
	accepting context.Context // ends when the server starts to close
	sending   context.Context // ends when the server has closed
	running   workCounter     // the goroutines that deliver backlogs

	mu           sync.Mutex
	backlogs     map[webhookID]*backlog
	backlogBytes int
	missedEvents map[webhookID]bool // those whose last try failed while the server was closing
}

type webhookID struct {
	task a2a.TaskID
	id   string
}

// A backlog is what one webhook has not received yet. One goroutine delivers it.
// pusher.mu guards its fields.
type backlog struct {
	webhook tasks.Webhook
	cancel  context.CancelFunc
	waiting []notification
	// wholeTask is set if the webhook gets the task as it then stands, in place of
	// single events. That takes no memory and leaves nothing out.
	wholeTask bool
}

// A notification is one post. If its body is nil, the whole task is to be posted.
type notification struct {
	body  []byte
	state a2a.TaskState // the state that the body reports, if any
}

func newPusher(accepting, sending context.Context, guard *addressGuard, store Store, logger *slog.Logger) *pusher {
	return &pusher{
		guard:     guard,
		store:     store,
		logger:    logger,
		accepting: accepting,
		sending:   sending,
		backlogs:  map[webhookID]*backlog{},

		missedEvents: map[webhookID]bool{},
	}
}

// resume posts the whole task to each webhook that an earlier run left behind.
func (p *pusher) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, webhook := range p.store.PendingWebhooks() {
		p.enqueue(webhook, notification{})
	}
}

// SendPush is called by the SDK for each event and each webhook of a task.
func (p *pusher) SendPush(ctx context.Context, config *a2a.PushConfig, event a2a.Event) error {
	if isEndMark(event) {
		return nil
	}
	if isOutline(event) && tasks.State(event) == a2a.TaskStateCanceled {
		return nil // The task was canceled twice, and the webhook knows of the first time.
	}
	event, err := wholeTask(ctx, p.store, event)
	if err != nil {
		return err
	}
	body, err := json.Marshal(a2a.StreamResponse{Event: event})
	if err != nil {
		return err
	}
	// Look the webhook up under the lock, so that stop cannot miss this event.
	p.mu.Lock()
	defer p.mu.Unlock()
	webhook, err := findWebhook(ctx, p.store, config.TaskID, config.ID)
	if errors.Is(err, a2a.ErrTaskNotFound) {
		return nil // It has just been deleted.
	}
	if err != nil {
		return err
	}
	p.enqueue(webhook, notification{body: body, state: tasks.State(event)})
	return nil
}

// enqueue needs p.mu.
func (p *pusher) enqueue(webhook tasks.Webhook, next notification) {
	id := webhookID{task: webhook.TaskID, id: webhook.ID}
	b := p.backlogs[id]
	if b == nil {
		ctx, cancel := context.WithCancel(tasks.WithOwner(p.sending, webhook.Owner))
		b = &backlog{webhook: webhook, cancel: cancel, wholeTask: p.missedEvents[id]}
		p.backlogs[id] = b
		p.running.start(0)
		go p.deliver(ctx, id, b)
	}

	// A 0.3 webhook expects whole tasks. Any other gets them if it is far behind.
	isFull := len(b.waiting) >= maxBacklog || p.backlogBytes+len(next.body) > maxBacklogBytes
	if isFull || next.body == nil || webhook.Version == a2av0.Version {
		b.wholeTask = true
	}
	if b.wholeTask {
		p.discard(b)
		next = notification{}
	}
	b.waiting = append(b.waiting, next)
	p.backlogBytes += len(next.body)
}

// discard empties a backlog. It needs p.mu.
func (p *pusher) discard(b *backlog) {
	for _, waiting := range b.waiting {
		p.backlogBytes -= len(waiting.body)
	}
	b.waiting = nil
}

// replace sends what is waiting for a webhook to its new URL, with its new token.
func (p *pusher) replace(webhook tasks.Webhook) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b, ok := p.backlogs[webhookID{task: webhook.TaskID, id: webhook.ID}]; ok {
		b.webhook = webhook
	}
}

// stop ends all delivery to a webhook, including a post that is under way.
func (p *pusher) stop(id webhookID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b, ok := p.backlogs[id]; ok {
		p.remove(id, b)
	}
}

// remove needs p.mu.
func (p *pusher) remove(id webhookID, b *backlog) {
	b.cancel()
	p.discard(b)
	if p.backlogs[id] == b {
		delete(p.backlogs, id)
	}
}

func (p *pusher) isFull() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.backlogs) >= maxWaitingWebhooks
}

// deliver posts a backlog until it is empty, or until the webhook is given up.
func (p *pusher) deliver(ctx context.Context, id webhookID, b *backlog) {
	defer p.running.finish(0)
	p.mu.Lock()
	defer p.mu.Unlock()
	defer p.remove(id, b)

	for len(b.waiting) > 0 {
		next := b.waiting[0]
		b.waiting[0] = notification{} // Let the body be freed.
		b.waiting = b.waiting[1:]

		p.mu.Unlock()
		err := p.postWithRetries(ctx, b, next)
		p.mu.Lock()

		p.backlogBytes -= len(next.body)
		if err == nil {
			continue
		}
		if p.backlogs[id] == b { // It was not deleted.
			p.logger.Warn("push notification failed", "task", id.task, "error", err)
		}
		if errors.Is(err, errRefused) {
			continue
		}
		if p.accepting.Err() != nil {
			p.missedEvents[id] = true // The task has a few more seconds, and may send more.
		}
		return // The store still marks it as pending, so the next start tries again.
	}
}

// postWithRetries waits longer after each failure. Once the server is closing, it
// makes one last try.
func (p *pusher) postWithRetries(ctx context.Context, b *backlog, next notification) error {
	start := time.Now()
	for delay := firstRetryDelay; ; delay = min(2*delay, maxRetryDelay) {
		p.mu.Lock()
		webhook := b.webhook
		p.mu.Unlock()

		isLastTry := p.accepting.Err() != nil || time.Since(start) >= maxRetryTime
		err := p.notify(ctx, webhook, next)
		if err == nil || errors.Is(err, errRefused) || isLastTry {
			return err
		}
		if delay == firstRetryDelay && ctx.Err() == nil {
			p.logger.Warn("push notification will be retried", "task", webhook.TaskID, "error", err)
		}
		select {
		case <-time.After(delay):
		case <-p.accepting.Done():
		case <-ctx.Done():
			return err
		}
	}
}

// notify makes one try. If the webhook answers for good, the store is told so.
func (p *pusher) notify(ctx context.Context, webhook tasks.Webhook, next notification) error {
	var err error
	if next.body == nil {
		next, err = p.taskNotification(ctx, webhook)
		if err != nil {
			return fmt.Errorf("%w: %w", errRefused, err)
		}
	}
	err = p.post(ctx, webhook, next.body)
	isSettled := err == nil || errors.Is(err, errRefused)
	if isSettled && !tasks.Running(next.state) {
		// If this fails, the webhook only gets the task once more after a restart.
		_ = p.store.MarkNotified(ctx, webhook.TaskID, webhook.ID, next.state)
	}
	return err
}

func (p *pusher) taskNotification(ctx context.Context, webhook tasks.Webhook) (notification, error) {
	stored, err := p.store.Get(ctx, webhook.TaskID)
	if err != nil {
		return notification{}, err
	}
	var payload any = a2a.StreamResponse{Event: stored.Task}
	if webhook.Version == a2av0.Version {
		payload = a2av0.FromV1Task(stored.Task)
	}
	body, err := json.Marshal(payload)
	return notification{body: body, state: stored.Task.Status.State}, err
}

func (p *pusher) post(ctx context.Context, webhook tasks.Webhook, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, pushTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.URL, bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("%w: %w", errRefused, secret.Error(err))
	}
	// The allowed origins may have changed since the webhook was stored.
	if err := p.guard.checkOrigin(req.URL); err != nil {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	setPushHeaders(req.Header, webhook)

	resp, err := p.guard.client.Do(req)
	if errors.Is(err, httpserve.ErrNotPublic) {
		return fmt.Errorf("%w: %w", errRefused, errors.Unwrap(err))
	}
	if err != nil {
		return errors.Unwrap(err) // Leave out the URL, whose path may be a secret.
	}
	resp.Body.Close()
	code := resp.StatusCode
	switch {
	case code < 300:
		return nil
	case code >= 500, code == http.StatusRequestTimeout, code == http.StatusTooManyRequests:
		return fmt.Errorf("the webhook answered %d", code)
	default:
		return fmt.Errorf("%w: the webhook answered %d", errRefused, code)
	}
}

func setPushHeaders(header http.Header, webhook tasks.Webhook) {
	header.Set("Content-Type", "application/json")
	tokenHeader := "A2A-Notification-Token"
	if webhook.Version == a2av0.Version {
		tokenHeader = "X-A2A-Notification-Token"
	}
	if webhook.Token != "" {
		header.Set(tokenHeader, webhook.Token)
	}
	if webhook.Auth != nil && webhook.Auth.Credentials != "" {
		header.Set("Authorization", webhook.Auth.Scheme+" "+webhook.Auth.Credentials)
	}
}
