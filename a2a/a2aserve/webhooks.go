package a2aserve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/secret"
)

// Push says where push notifications may go.
//
// The caller chooses the webhook, so by default it must be a public address.
// Otherwise any caller could make the agent post to machines behind its firewall.
type Push struct {
	// Origins, such as "http://127.0.0.1:9000", replace that rule: only these are
	// allowed. An origin without a port allows every port of its host.
	Origins []string
	// Client posts to Origins. The default is a plain client.
	Client *http.Client
}

// An addressGuard enforces the rules of [Push].
type addressGuard struct {
	origins []*url.URL
	client  http.Client
}

func newAddressGuard(opts Push) (*addressGuard, error) {
	guard := &addressGuard{}
	for _, origin := range opts.Origins {
		u, err := httpserve.ParseURL(origin)
		if err != nil || strings.Trim(u.Path, "/") != "" {
			return nil, fmt.Errorf("webhook origin %q is not like http://127.0.0.1:9000", secret.URL(origin))
		}
		guard.origins = append(guard.origins, u)
	}
	if len(guard.origins) == 0 {
		// A name can point somewhere else by the time that we call it, so this
		// transport checks the address again when it connects.
		guard.client.Transport = httpserve.PublicTransport()
	} else if opts.Client != nil {
		guard.client = *opts.Client
	}
	// A redirect could lead anywhere, so none is followed.
	guard.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return guard, nil
}

// check returns the reason why a webhook may not be called, or nil.
func (g *addressGuard) check(ctx context.Context, webhook string) error {
	u, err := httpserve.ParseURL(webhook)
	if err != nil {
		return errors.New("it is not an http or https URL")
	}
	if len(g.origins) > 0 {
		return g.checkOrigin(u)
	}
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	isPrivate := func(address netip.Addr) bool { return !httpserve.IsPublic(address) }
	if err != nil || slices.ContainsFunc(addresses, isPrivate) {
		return fmt.Errorf("%s is not a public address", u.Hostname())
	}
	return nil
}

// checkOrigin refuses a URL if there are allowed origins, and it is at none of them.
func (g *addressGuard) checkOrigin(u *url.URL) error {
	allows := func(origin *url.URL) bool {
		if origin.Port() == "" {
			return origin.Scheme == u.Scheme && strings.EqualFold(origin.Hostname(), u.Hostname())
		}
		return httpserve.SameOrigin(origin, u)
	}
	if len(g.origins) > 0 && !slices.ContainsFunc(g.origins, allows) {
		return fmt.Errorf("%s is not among the origins that it allows", httpserve.Origin(u))
	}
	return nil
}

// webhookStore gives the SDK the webhooks of a [Store], and tells the pusher when
// one changes. It implements the SDK's push.ConfigStore.
type webhookStore struct {
	store  Store
	pusher *pusher
}

func (w webhookStore) Save(ctx context.Context, task a2a.TaskID, config *a2a.PushConfig) (*a2a.PushConfig, error) {
	saved := *config
	saved.TaskID = task
	if saved.ID == "" {
		saved.ID = a2a.NewMessageID()
	}
	webhook := tasks.Webhook{PushConfig: &saved, Version: callerVersion(ctx), Owner: tasks.Owner(ctx)}
	if err := w.store.SaveWebhook(ctx, webhook); err != nil {
		return nil, err
	}
	w.pusher.replace(webhook)
	return &saved, nil
}

func (w webhookStore) List(ctx context.Context, task a2a.TaskID) ([]*a2a.PushConfig, error) {
	webhooks, err := w.store.Webhooks(ctx, task)
	var configs []*a2a.PushConfig
	for _, webhook := range webhooks {
		configs = append(configs, webhook.PushConfig)
	}
	return configs, err
}

func (w webhookStore) Get(ctx context.Context, task a2a.TaskID, id string) (*a2a.PushConfig, error) {
	webhook, err := findWebhook(ctx, w.store, task, id)
	return webhook.PushConfig, err
}

func (w webhookStore) Delete(ctx context.Context, task a2a.TaskID, id string) error {
	if err := w.store.DeleteWebhook(ctx, task, id); err != nil {
		return err
	}
	w.pusher.stop(webhookID{task: task, id: id})
	return nil
}

// DeleteAll removes a task's webhooks. Events that are waiting for them are
// still delivered, because one may be the agent's only reply.
func (w webhookStore) DeleteAll(ctx context.Context, task a2a.TaskID) error {
	webhooks, err := w.store.Webhooks(ctx, task)
	if err != nil {
		return err
	}
	for _, webhook := range webhooks {
		if err := w.store.DeleteWebhook(ctx, task, webhook.ID); err != nil {
			return err
		}
	}
	return nil
}

func findWebhook(ctx context.Context, store Store, task a2a.TaskID, id string) (tasks.Webhook, error) {
	webhooks, err := store.Webhooks(ctx, task)
	if err != nil {
		return tasks.Webhook{}, err
	}
	for _, webhook := range webhooks {
		if webhook.ID == id {
			return webhook, nil
		}
	}
	return tasks.Webhook{}, fmt.Errorf("%w: no push notification config %q", a2a.ErrTaskNotFound, id)
}
