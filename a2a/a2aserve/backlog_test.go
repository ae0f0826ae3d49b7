package a2aserve

import (
	"log/slog"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/store"
)

// A slowHook is a webhook that needs no network. It counts what it answers.
type slowHook struct {
	delay    time.Duration
	answered int
}

func (h *slowHook) RoundTrip(req *http.Request) (*http.Response, error) {
	select {
	case <-time.After(h.delay):
		h.answered++
		return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
}

func TestPushLimits(t *testing.T) {
	for _, c := range []struct {
		delay         time.Duration
		waiting, want int
	}{
		{pushTimeout - time.Millisecond, maxBacklog, 1 + maxBacklog},
		{time.Second, 3 * maxBacklog, 1 + maxBacklog},
		{time.Minute, maxBacklog, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			hook := &slowHook{delay: c.delay}
			guard, _ := newAddressGuard(Push{Origins: []string{"https://hook.example"}, Client: &http.Client{Transport: hook}})
			p := &pusher{addressGuard: guard, logger: slog.New(slog.DiscardHandler), open: t.Context(), backlogs: map[webhookID][]store.Notice{}}
			for range 1 + c.waiting {
				p.enqueue(store.Notice{Webhook: store.Webhook{PushConfig: &a2a.PushConfig{URL: "https://hook.example"}}, Event: &a2a.Task{}})
				synctest.Wait() // the first is under way before the rest come
			}
			time.Sleep(24 * time.Hour) // of the bubble's clock
			if !p.idle() || hook.answered != c.want {
				t.Errorf("%+v: %d were answered", c, hook.answered)
			}
		})
	}
}
