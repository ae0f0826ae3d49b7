package hub_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

func TestACallMovesOnlyIfItsSkillIsSafeToRepeat(t *testing.T) {
	for _, failure := range []string{"dies", "is late"} {
		for _, c := range []struct{ first, second []string }{{}, {first: []string{"work"}}, {second: []string{"work"}}} {
			n := newNetwork(t, hub.Options{})
			if failure == "is late" {
				n = newNetwork(t, hub.Options{Heartbeat: 300 * time.Millisecond, AnswerTimeout: time.Nanosecond})
			}
			var runs atomic.Int32
			var first atomic.Pointer[hub.Agent]
			pay := map[string]hub.Handler{"work": func(ctx context.Context, _, _ string) (string, error) {
				runs.Add(1)
				if failure == "dies" {
					first.Load().Kill()
				}
				<-ctx.Done()
				return "paid", nil
			}}
			first.Store(must(n.joinWith(n.identity(), hub.AgentOptions{Skills: pay, Repeatable: c.first})))
			must(n.joinWith(n.identity(), hub.AgentOptions{Skills: pay, Repeatable: c.second}))
			_, err := n.caller().Call(t.Context(), "work", "pay 5")
			if !errors.Is(err, hub.ErrMayHaveRun) || runs.Load() != 1 {
				t.Errorf("the worker %s, with %v: %d runs, %v", failure, c, runs.Load(), err)
			}
		}
	}
}

func TestACallThatReachedNobodyDidNotRun(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	_, err := n.caller().CallAgent(t.Context(), n.identity().DID, "work", "hi")
	if err == nil || errors.Is(err, hub.ErrMayHaveRun) {
		t.Errorf("got %v", err)
	}
}

func TestARepeatGetsTheSameResult(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	alice := n.peer("/")
	bob := n.peer("/?skill=work")
	asked := alice.ask(bob.DID, "q", "pay 5")
	answer := send(reply(bob.Identity, alice.DID, "q", "paid"))
	replied := bob.exchange(answer)
	alice.incoming()

	if again := bob.exchange(answer); again.Error != nil || !bytes.Equal(again.Result, replied.Result) {
		t.Errorf("the reply again: %s, %v", again.Result, again.Error)
	}
	if got := bob.exchange(send(reply(bob.Identity, alice.DID, "q", "not paid"))); got.code() != message.IdempotencyConflict {
		t.Errorf("the reply's id with other text: %v", got.Error)
	}
	if got := alice.ask(bob.DID, "q", "pay 9"); got.code() != message.IdempotencyConflict {
		t.Errorf("the question's id with other text: %v", got.Error)
	}
	if again := alice.ask(bob.DID, "q", "pay 5"); !bytes.Equal(again.Result, asked.Result) || len(alice.pushed) > 0 {
		t.Errorf("the question again: %s, %v; and Alice got %d more messages", again.Result, again.Error, len(alice.pushed))
	}

	// A message that was refused is not remembered.
	carol := n.identity()
	alice.ask(carol.DID, "r", "pay 5")
	n.dial("/", n.signed(carol, "/"))
	if got := alice.ask(carol.DID, "r", "pay 9"); got.Error != nil {
		t.Errorf("an id that was never accepted: %v", got.Error)
	}
}

func TestARepeatFromAnotherHubGetsTheSameResult(t *testing.T) {
	n := newInternet(t)
	here := n.domain(hub.Options{})
	there := n.domain(hub.Options{})
	alice := n.identity(here.origin)
	bob := n.identity(there.origin)
	var runs atomic.Int32
	n.join(there, bob, counting(&runs))
	for range 2 {
		must(0, n.post(here.identity, there, send(question(alice, bob.DID, "q", "pay 5"))))
	}
	err := n.post(here.identity, there, send(question(alice, bob.DID, "q", "pay 9")))
	if message.CodeOf(err) != message.IdempotencyConflict || runs.Load() > 1 {
		t.Errorf("after %d runs, other text got %v", runs.Load(), err)
	}
}

type countingNonces struct {
	*auth.MemoryNonces
	used atomic.Int32
}

func (c *countingNonces) Use(ctx context.Context, caller, nonce string, now time.Time) error {
	c.used.Add(1)
	return c.MemoryNonces.Use(ctx, caller, nonce, now)
}

func TestStrangersLeaveNoNonceOnAHubWithAnAllowList(t *testing.T) {
	n := newInternet(t)
	outside := n.domain(hub.Options{})
	club := n.domain(hub.Options{})
	member := n.identity(club.origin)
	stranger := n.identity(outside.origin)
	nonces := &countingNonces{MemoryNonces: auth.NewMemoryNonces(0)}
	n.start(club, hub.Options{Allow: auth.AllowList(member.DID), Nonces: nonces})
	n.join(club, member, echo)

	for frame, want := range map[string]string{
		send(question(stranger, member.DID, "q", "hi")): "not allowed",
		send(question(member, member.DID, "q", "hi")):   "does not name",
		send(reply(stranger, member.DID, "q", "hi")):    "nobody awaits",
		`{"jsonrpc":"2.0","id":"1","method":"other"}`:   "a hub has direct.send",

		`{"jsonrpc":"2.0","id":"1","method":"anp.get_capabilities"}`: "params must be",
	} {
		wantError(t, n.post(outside.identity, club, frame), want)
	}
	wantError(t, n.post(outside.identity, club, strings.Repeat(" ", hub.MaxFrame+1)), "over the limit of 65536 bytes")
	if nonces.used.Load() != 1 {
		t.Errorf("%d nonces are stored, and only the member's joining should have one", nonces.used.Load())
	}
}

// MaxRemote has two guards: for requests that are on their way, and for questions
// that another hub has accepted.
func TestRequestsToOtherHubsAreLimited(t *testing.T) {
	for want, isSilent := range map[string]bool{"on their way": true, "unanswered questions": false} {
		n := newInternet(t)
		here := n.domain(hub.Options{Rate: 1 << 20})
		release := make(chan struct{})
		other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if isSilent {
				<-release
			}
			fmt.Fprint(w, `{"jsonrpc":"2.0","id":"1","result":{"accepted":true}}`)
		}))
		bob := n.identity(localOrigin(other))
		alice := &peer{Identity: n.identity(here.origin)}
		site := network{t: t, url: here.origin, dialer: websocket.DefaultDialer}
		alice.ws, _ = site.dial("/", site.signed(alice.Identity, "/"))

		for i := range hub.MaxRemote {
			request := send(question(alice.Identity, bob.DID, fmt.Sprint(i), "hi"))
			if isSilent {
				must(0, alice.write(request))
			} else if got := alice.exchange(request); got.Error != nil {
				t.Fatalf("question %d: %v", i, got.Error)
			}
		}
		got := alice.ask(bob.DID, "one more", "hi")
		if got.code() != message.RateLimited || !strings.Contains(got.Error.Message, want) {
			t.Errorf("got %s, %v; want %q", got.Result, got.Error, want)
		}
		close(release)
		here.hub.Load().Close()
		other.Close()
	}
}
