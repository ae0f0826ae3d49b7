package hub_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/protocols/anp/hub"
	"example.com/protocols/anp/message"
)

func TestMain(m *testing.M) {
	crowdMain()
	goleak.VerifyTestMain(m)
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want %q", err, text)
	}
}

func TestRoundRobinBySkill(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var workers []string
	for range 3 {
		_, id := n.worker(echo)
		workers = append(workers, id)
		n.peer("/?skill=other")
	}
	if got := n.hub.Load().Agents("work"); !slices.Equal(got, workers) {
		t.Errorf("the registry has %q, want %q", got, workers)
	}
	alice := n.caller()
	for i := range 7 {
		if got := n.call(alice, "hi").From; got != workers[i%3] {
			t.Errorf("call %d went to worker %d", i, slices.Index(workers, got))
		}
	}
	_, err := alice.Call(t.Context(), "fly", "hi")
	wantError(t, err, `no agent has the skill "fly"`)
}

func TestLeastLoad(t *testing.T) {
	n := newNetwork(t, hub.Options{Choice: hub.LeastLoad})
	busy := n.peer("/?skill=work")
	_, bob := n.worker(echo)
	_, carol := n.worker(echo)
	n.peer("/").ask(busy.DID, "q", "a long job")
	alice := n.caller()
	for i := range 6 {
		if got, want := n.call(alice, "hi").From, []string{bob, carol}[i%2]; got != want {
			t.Errorf("call %d went to %s, want %s", i, got, want)
		}
	}
}

func TestFailureOfASkillEndsTheCall(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var runs atomic.Int32
	for range 2 {
		n.worker(func(_ context.Context, _, text string) (string, error) {
			runs.Add(1)
			switch text {
			case "panic":
				panic("secret")
			case "long":
				return strings.Repeat("x", hub.MaxFrame), nil
			case "binary":
				return "\xff", nil
			case "nested":
				return "", message.TargetNotFound.Errorf("my own call failed")
			}
			return "", errors.New("division by zero")
		})
	}
	alice := n.caller()
	for text, want := range map[string]string{
		"1/0": "division by zero", "panic": "internal error", "long": "over the limit", "binary": "invalid UTF-8", "nested": "my own call",
	} {
		_, err := alice.Call(t.Context(), "work", text)
		wantError(t, err, want)
	}
	if runs.Load() != 5 {
		t.Errorf("5 calls ran %d times", runs.Load())
	}
}

func TestFrameLimit(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	n.worker(echo)
	alice := n.caller()
	n.call(alice, strings.Repeat("<", hub.MaxFrame-1200)) // must not grow on its way
	_, err := alice.Call(t.Context(), "work", strings.Repeat("x", hub.MaxFrame))
	wantError(t, err, "over the limit of 65536 bytes")

	eve := n.peer("/")
	_ = eve.write(strings.Repeat("x", 10*hub.MaxFrame)) // the hub may hang up before the end
	if _, data, err := eve.ws.ReadMessage(); err == nil {
		t.Errorf("a frame far over the limit got %s", data)
	}
	n.call(alice, "still here")
}

func TestSenderIsTold(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	alice, bob := n.peer("/"), n.peer("/")
	alice.ask(bob.DID, "q", "hello")
	bob.ws.Close()
	want := fmt.Sprintf(`{"message_id":"q","target_did":%q,"reason":"left"}`, bob.DID)
	if got := alice.notification(); got.Method != hub.MethodUnanswered || string(got.Params) != want {
		t.Errorf("got %s %s", got.Method, got.Params)
	}
	if got := alice.ask(bob.DID, "q", "hello"); got.code() != message.RecipientUnreachable {
		t.Errorf("to an agent that has left: %v", got.Error)
	}

	// Carol learns that alice has left when her own question is abandoned.
	carol := n.peer("/")
	alice.ask(carol.DID, "q", "hello")
	carol.ask(alice.DID, "q", "hello")
	alice.ws.Close()
	for carol.notification().Method != hub.MethodUnanswered {
		continue
	}
	if got := carol.exchange(send(reply(carol.Identity, alice.DID, "q", "hi"))); got.code() != message.RecipientUnreachable {
		t.Errorf("a reply to an agent that has left: %v", got.Error)
	}
}

func TestFailoverInMidCall(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var doomed atomic.Pointer[hub.Agent]
	a, first := n.worker(func(context.Context, string, string) (string, error) {
		doomed.Load().Kill()
		return "never sent", nil
	})
	doomed.Store(a)
	_, second := n.worker(echo)
	if got := n.call(n.caller(), "hi"); got.From != second || !slices.Equal(got.Failed, []string{first}) {
		t.Errorf("got %+v", got)
	}
}

// A worker that serves its own document can die between its reply and the
// caller's fetch.
func TestFailoverWhenAReplyCannotBeVerified(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	_, first := n.worker(echo)
	second := n.identity()
	must(n.tryJoin(second, map[string]hub.Handler{"work": echo}))
	known := network{documents: new(sync.Map)}
	known.documents.Store(second.DID, must(n.Resolve(t.Context(), second.DID)))
	alice := must(hub.Join(t.Context(), n.url, n.identity(), &hub.AgentOptions{Dialer: n.dialer, Resolver: &known}))
	defer alice.Close()
	if got := n.call(alice, "hi"); got.From != second.DID || !slices.Equal(got.Failed, []string{first}) {
		t.Errorf("got %+v", got)
	}
}

func TestOneCallAsksAtMost32Workers(t *testing.T) {
	for _, doomed := range []int{31, 32, 100} {
		n := newNetwork(t, hub.Options{})
		for range doomed {
			var self atomic.Pointer[hub.Agent]
			a, _ := n.worker(func(context.Context, string, string) (string, error) {
				self.Load().Kill()
				return "never sent", nil
			})
			self.Store(a)
		}
		n.worker(echo) // its turn comes last
		if doomed == 31 {
			if got := n.call(n.caller(), "hi"); len(got.Failed) != doomed {
				t.Errorf("%d workers failed, want %d", len(got.Failed), doomed)
			}
			continue
		}
		_, err := n.caller().Call(t.Context(), "work", "hi")
		wantError(t, err, "gave up after 32 agents")
	}
}

func TestHeartbeatsFindASilentAgent(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, hub.Options{Heartbeat: 300 * time.Millisecond, AnswerTimeout: time.Hour})
	alice := n.caller()
	_, bob := n.worker(echo)
	silent := n.peer("/?skill=work") // its socket stays open
	n.call(alice, "bob's turn")
	if got := n.call(alice, "hi"); got.From != bob || !slices.Equal(got.Failed, []string{silent.DID}) {
		t.Errorf("got %+v", got)
	}
	if got := n.hub.Load().Agents("work"); !slices.Equal(got, []string{bob}) {
		t.Errorf("the registry has %q; bob was idle, but answered pings", got)
	}
}

func TestHungAgentIsPassedOver(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, hub.Options{Heartbeat: 300 * time.Millisecond, AnswerTimeout: 700 * time.Millisecond})
	_, hung := n.worker(func(ctx context.Context, _, _ string) (string, error) {
		<-ctx.Done()
		return "", ctx.Err()
	})
	n.worker(echo)
	alice := n.caller()
	for i, want := range [][]string{{hung}, nil, nil, nil} {
		if got := n.call(alice, "hi").Failed; !slices.Equal(got, want) {
			t.Errorf("call %d first tried %q, want %q", i, got, want)
		}
	}
}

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
			if p.ask(bob, "q", "hi"); *p.incoming().Body.Text != "re: hi" {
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
		if got := eve.ask(bob, fmt.Sprint(i), "flood"); (got.code() == message.RateLimited) != (i >= hub.MaxOpen) {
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
	if most := rate + 1 + int(rate*elapsed.Seconds()); served > most {
		t.Errorf("%d frames of the flood were served in %v, and %d are allowed", served, elapsed, most)
	}
}

func TestRepliesAreNotRated(t *testing.T) {
	n := newNetwork(t, hub.Options{Rate: 1, Heartbeat: time.Hour})
	bob := n.peer("/")
	const callers = 30
	for range callers {
		n.peer("/").ask(bob.DID, "q", "hi")
	}
	must(0, bob.ws.SetReadDeadline(time.Now().Add(callers*time.Second/2))) // rated, they would take twice as long
	for range callers {
		if got := bob.exchange(send(reply(bob.Identity, bob.incoming().Meta.SenderDID, "q", "hello"))); got.Error != nil {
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

func TestRestartInMidCall(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var runs atomic.Int32
	_, bob := n.worker(func(ctx context.Context, caller, text string) (string, error) {
		if runs.Add(1) == 1 {
			n.hub.Load().Close()
			n.start()
		}
		return echo(ctx, caller, text)
	})
	alice := n.caller()
	if got := n.call(alice, "across the restart"); got.From != bob || got.Failed != nil || runs.Load() != 1 {
		t.Errorf("got %+v after %d runs", got, runs.Load())
	}
	n.call(alice, "afterwards")

	n.hub.Load().Close()
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := alice.Call(ctx, "work", "with no hub")
	wantError(t, err, "hub")
	alice.Close()
	_, err = alice.Call(t.Context(), "work", "when closed")
	wantError(t, err, "the agent is closed")
}

func TestAgentLeavesASilentHub(t *testing.T) {
	joins := make(chan string, 100)
	n := newNetwork(t, hub.Options{Heartbeat: time.Hour, Wrap: func(id string, conn hub.Conn) hub.Conn {
		joins <- id
		return conn
	}})
	a := must(hub.Join(t.Context(), n.url, n.identity(), &hub.AgentOptions{Dialer: n.dialer, Heartbeat: 10 * time.Millisecond}))
	defer a.Close()
	if first, second := <-joins, <-joins; first != second {
		t.Errorf("%s joined, then %s", first, second)
	}
}

func TestKillsUnderLoad(t *testing.T) {
	const workers, callers, each = 30, 12, 40
	for _, choice := range []hub.Choice{hub.RoundRobin, hub.LeastLoad} {
		n := newNetwork(t, hub.Options{Choice: choice})
		var ran sync.Map
		var agents [workers]atomic.Pointer[hub.Agent]
		var doomsday atomic.Bool
		for i := range workers {
			var taken atomic.Int32
			a, _ := n.worker(func(ctx context.Context, caller, text string) (string, error) {
				if _, again := ran.LoadOrStore(fmt.Sprint(i, " ", text), true); again {
					t.Errorf("worker %d ran %s twice", i, text)
				}
				if doomsday.Load() || (i%3 == 0 && int(taken.Add(1)) > i/6) {
					agents[i].Load().Kill()
				}
				return echo(ctx, caller, text)
			})
			agents[i].Store(a)
		}
		load := func(call func(*hub.Agent, string)) {
			var calls sync.WaitGroup
			for range callers {
				a := n.caller()
				calls.Go(func() {
					for i := range each {
						call(a, fmt.Sprintf("%p/%d", a, i))
					}
				})
			}
			calls.Wait()
		}

		var failovers atomic.Int32
		load(func(a *hub.Agent, text string) { failovers.Add(int32(len(n.call(a, text).Failed))) })
		if left := len(n.hub.Load().Agents("work")); left != workers*2/3 || failovers.Load() < workers/3 {
			t.Errorf("%d workers are left, after %d failovers", left, failovers.Load())
		}

		doomsday.Store(true)
		load(func(a *hub.Agent, text string) {
			_, err := a.Call(t.Context(), "work", text)
			wantError(t, err, `agent has the skill "work"`)
		})
	}
}
