package hub_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

func TestSlowReaderHurtsOnlyItself(t *testing.T) {
	t.Parallel()
	const maxQueue = 1 << 20
	n := newNetwork(t, hub.Options{Heartbeat: time.Hour, MaxQueue: maxQueue})
	slow := n.peer("/")
	_, bob := n.worker(echo)
	text := strings.Repeat("x", hub.MaxFrame-1200)

	// Fill its socket and then its outbox. Nobody who does so is held up.
	for accepted := 0; ; {
		p := n.peer("/")
		for i := range hub.MaxOpen {
			got := p.ask(slow.DID, fmt.Sprint(i), text)
			if got.Error == nil {
				accepted += len(text)
				continue
			}
			wantError(t, got.Error, "not reading its messages")
			if accepted < maxQueue-2*hub.MaxFrame {
				t.Errorf("refused after %d bytes", accepted)
			}
			p.ask(bob, "q", "hi")
			if *p.incoming().Body.Text != "re: hi" {
				t.Error("no answer from bob")
			}
			slow.ws.Close()
			return
		}
		if accepted > 100<<20 {
			t.Fatal("the outbox has no limit")
		}
	}
}

func TestFloodHurtsOnlyItsSource(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	_, bob := n.worker(func(ctx context.Context, caller, text string) (string, error) {
		if text == "flood" {
			<-ctx.Done()
		}
		return echo(ctx, caller, text)
	})
	eve := n.peer("/")
	for i := range 2 * hub.MaxOpen {
		got := eve.ask(bob, fmt.Sprint(i), "flood")
		if (got.code() == message.RateLimited) != (i >= hub.MaxOpen) {
			t.Fatalf("question %d: %v", i, got.Error)
		}
	}
	n.call(n.caller(), "hi")
}

func TestRateIsPerAgent(t *testing.T) {
	t.Parallel()
	const rate = 2
	n := newNetwork(t, hub.Options{Rate: rate, Heartbeat: time.Hour})
	n.worker(echo)
	eve := n.peer("/")
	start := time.Now()
	for range 1000 {
		must(0, eve.write("noise"))
	}
	for range 10 {
		n.call(n.caller(), "hi")
	}
	must(0, eve.ws.SetReadDeadline(time.Now().Add(50*time.Millisecond)))
	served := 0
	for ; eve.ws.ReadJSON(new(frame)) == nil; served++ {
		continue
	}
	elapsed := time.Since(start)
	most := rate + 1 + int(rate*elapsed.Seconds())
	if served > most {
		t.Errorf("%d frames of the flood were served in %v, and %d are allowed", served, elapsed, most)
	}
}

func TestRepliesAreNotRateLimited(t *testing.T) {
	n := newNetwork(t, hub.Options{Rate: 1, Heartbeat: time.Hour})
	bob := n.peer("/")
	const callers = 30
	for range callers {
		n.peer("/").ask(bob.DID, "q", "hi")
	}
	must(0, bob.ws.SetReadDeadline(time.Now().Add(callers*time.Second/2))) // With a rate limit they would take twice as long
	for range callers {
		got := bob.exchange(send(reply(bob.Identity, bob.incoming().Meta.SenderDID, "q", "hello")))
		if got.Error != nil {
			t.Error(got.Error)
		}
	}
}

func TestCallerWaitsItsTurn(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var started atomic.Int32
	full := make(chan struct{})
	n.worker(func(ctx context.Context, caller, text string) (string, error) {
		if started.Add(1) == hub.MaxOpen {
			close(full)
		}
		<-full
		return echo(ctx, caller, text)
	})
	alice := n.caller()
	var calls sync.WaitGroup
	for i := range 2 * hub.MaxOpen {
		calls.Go(func() { n.call(alice, fmt.Sprint(i)) })
	}
	calls.Wait()
}
