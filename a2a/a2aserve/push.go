package a2aserve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// Push says where push notifications may go. A caller chooses the webhook, so
// by default it must be a public address: otherwise any caller could make the
// agent post to the machines behind its firewall.
type Push struct {
	// Origins, such as "http://127.0.0.1:9000", replace that rule: these are
	// allowed, and no others. One without a port allows each port of its host.
	Origins []string
	// Client posts to Origins. The default is a plain client.
	Client *http.Client
}

const (
	pushTimeout = 10 * time.Second
	maxBacklog  = 1000 // events waiting for one webhook; the oldest go first
)

// A pusher posts events to webhooks, in order, without making the task wait.
type pusher struct {
	origins []string
	client  http.Client
	logger  *slog.Logger
	allowed context.Context // ends when drain is over
	abort   context.CancelFunc

	mu       sync.Mutex
	backlogs map[webhookID][]a2a.Event // each has a goroutine that delivers it
	idle     *sync.Cond                // signalled when a backlog is gone
}

type webhookID struct {
	task    a2a.TaskID
	id, url string
}

func newPusher(opts Push, logger *slog.Logger) (*pusher, error) {
	p := &pusher{logger: logger, backlogs: map[webhookID][]a2a.Event{}}
	for _, origin := range opts.Origins {
		u, err := url.Parse(origin)
		if err != nil || !isWebURL(u) || strings.Trim(u.Path, "/") != "" {
			return nil, fmt.Errorf("webhook origin %q is not like http://127.0.0.1:9000", origin)
		}
		p.origins = append(p.origins, originOf(u))
	}
	p.idle = sync.NewCond(&p.mu)
	p.allowed, p.abort = context.WithCancel(context.Background())
	if len(p.origins) > 0 {
		p.client = *cmp.Or(opts.Client, http.DefaultClient)
	} else {
		// A name may resolve to another address by the time that it is called.
		dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
			peer, err := netip.ParseAddrPort(address)
			return cmp.Or(err, checkPublic(peer.Addr()))
		}}
		p.client.Transport = &http.Transport{DialContext: dialer.DialContext, IdleConnTimeout: time.Minute}
	}
	p.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return p, nil
}

func originOf(u *url.URL) string { return u.Scheme + "://" + strings.ToLower(u.Host) }

// check says why a webhook will not be called, if it will not.
func (p *pusher) check(ctx context.Context, webhook string) error {
	u, err := url.Parse(webhook)
	if err != nil || !isWebURL(u) {
		return errors.New("it is not an http or https URL")
	}
	if len(p.origins) > 0 {
		origin := originOf(u)
		if !slices.Contains(p.origins, origin) && !slices.Contains(p.origins, strings.TrimSuffix(origin, ":"+u.Port())) {
			return fmt.Errorf("%s is not among the origins that it allows", origin)
		}
		return nil
	}
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	if err != nil || slices.ContainsFunc(addresses, func(a netip.Addr) bool { return checkPublic(a) != nil }) {
		return fmt.Errorf("%s is not a public address", u.Hostname())
	}
	return nil
}

func checkPublic(address netip.Addr) error {
	address = address.Unmap().WithZone("")
	// These too lead inside: "this network", carrier NAT, and IPv4 within IPv6.
	inside := slices.ContainsFunc([]string{"0.0.0.0/8", "100.64.0.0/10", "64:ff9b::/32", "2002::/16"},
		func(block string) bool { return netip.MustParsePrefix(block).Contains(address) })
	if inside || !address.IsGlobalUnicast() || address.IsPrivate() {
		return fmt.Errorf("%s is not a public address", address)
	}
	return nil
}

// SendPush is called by the SDK for each event and webhook of a task.
func (p *pusher) SendPush(_ context.Context, webhook *a2a.PushConfig, event a2a.Event) error {
	p.enqueue(webhook, event)
	return nil
}

func (p *pusher) enqueue(webhook *a2a.PushConfig, event a2a.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	id := webhookID{webhook.TaskID, webhook.ID, webhook.URL}
	backlog, delivering := p.backlogs[id]
	p.backlogs[id] = append(newest(backlog, maxBacklog-1), event)
	if !delivering {
		go p.deliver(id, webhook)
	}
}

func (p *pusher) deliver(id webhookID, webhook *a2a.PushConfig) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.backlogs[id]) > 0 {
		event := p.backlogs[id][0]
		p.backlogs[id] = p.backlogs[id][1:]
		p.mu.Unlock()
		err := p.post(webhook, event)
		p.mu.Lock()
		if err != nil {
			p.logger.Warn("push notification failed", "task", id.task, "error", err)
			p.backlogs[id] = newest(p.backlogs[id], 1) // how it ends is what matters
		}
	}
	delete(p.backlogs, id)
	p.idle.Broadcast()
}

func newest(events []a2a.Event, n int) []a2a.Event { return events[max(0, len(events)-n):] }

func (p *pusher) post(webhook *a2a.PushConfig, event a2a.Event) error {
	ctx, cancel := context.WithTimeout(p.allowed, pushTimeout)
	defer cancel()
	// A stored webhook may date from before the rules were last changed.
	if err := p.check(ctx, webhook.URL); err != nil {
		return err
	}
	body, err := json.Marshal(a2a.StreamResponse{Event: event})
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, webhook.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if webhook.Token != "" {
		req.Header.Set("A2A-Notification-Token", webhook.Token)
	}
	if auth := webhook.Auth; auth != nil && auth.Credentials != "" {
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

// drain waits for what is still to be sent. Once ctx ends that gets a last
// moment, in which to tell of the tasks that were cut short.
func (p *pusher) drain(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, p.abort) })()
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.backlogs) > 0 {
		p.idle.Wait()
	}
	p.client.CloseIdleConnections()
}
