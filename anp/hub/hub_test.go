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

	"example.com/protocols/anp/auth"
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
	got := n.hub.Load().Agents("work")
	if !slices.Equal(got, workers) {
		t.Errorf("the registry has %q, want %q", got, workers)
	}
	alice := n.caller()
	for i := range 7 {
		got := n.call(alice, "hi").From
		if got != workers[i%3] {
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
		got := n.call(alice, "hi").From
		want := []string{bob, carol}[i%2]
		if got != want {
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
	alice := n.peer("/")
	bob := n.peer("/")
	alice.ask(bob.DID, "q", "hello")
	bob.ws.Close()
	want := fmt.Sprintf(`{"message_id":"q","target_did":%q,"reason":"left"}`, bob.DID)
	got := alice.notification()
	if got.Method != hub.MethodUnanswered || string(got.Params) != want {
		t.Errorf("got %s %s", got.Method, got.Params)
	}
	got = alice.ask(bob.DID, "q", "hello")
	if got.code() != message.RecipientUnreachable {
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
	got = carol.exchange(send(reply(carol.Identity, alice.DID, "q", "hi")))
	if got.code() != message.RecipientUnreachable {
		t.Errorf("a reply to an agent that has left: %v", got.Error)
	}
}

func TestFailoverInMidCall(t *testing.T) {
	n := newNetwork(t, hub.Options{})
	var dying atomic.Pointer[hub.Agent]
	a, first := n.worker(func(context.Context, string, string) (string, error) {
		dying.Load().Kill()
		return "never sent", nil
	})
	dying.Store(a)
	_, second := n.worker(echo)
	got := n.call(n.caller(), "hi")
	if got.From != second || !slices.Equal(got.Failed, []string{first}) {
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
	got := n.call(alice, "hi")
	if got.From != second.DID || !slices.Equal(got.Failed, []string{first}) {
		t.Errorf("got %+v", got)
	}
}

func TestOneCallAsksAtMost32Workers(t *testing.T) {
	for _, dying := range []int{31, 32, 100} {
		n := newNetwork(t, hub.Options{})
		for range dying {
			var self atomic.Pointer[hub.Agent]
			a, _ := n.worker(func(context.Context, string, string) (string, error) {
				self.Load().Kill()
				return "never sent", nil
			})
			self.Store(a)
		}
		n.worker(echo) // its turn comes last
		if dying == 31 {
			got := n.call(n.caller(), "hi")
			if len(got.Failed) != dying {
				t.Errorf("%d workers failed, want %d", len(got.Failed), dying)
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
	silent := n.peer("/?skill=work&repeatable=work") // its socket stays open
	n.call(alice, "bob's turn")
	got := n.call(alice, "hi")
	if got.From != bob || !slices.Equal(got.Failed, []string{silent.DID}) {
		t.Errorf("got %+v", got)
	}
	registered := n.hub.Load().Agents("work")
	if !slices.Equal(registered, []string{bob}) {
		t.Errorf("the registry has %q; bob was idle, but answered pings", registered)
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
		got := n.call(alice, "hi").Failed
		if !slices.Equal(got, want) {
			t.Errorf("call %d first tried %q, want %q", i, got, want)
		}
	}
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
	got := n.call(alice, "across the restart")
	if got.From != bob || got.Failed != nil || runs.Load() != 1 {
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
	first := <-joins
	second := <-joins
	if first != second {
		t.Errorf("%s joined, then %s", first, second)
	}
}

func TestKillsUnderLoad(t *testing.T) {
	const (
		workers   = 30
		callers   = 12
		callsEach = 40
	)
	for _, choice := range []hub.Choice{hub.RoundRobin, hub.LeastLoad} {
		n := newNetwork(t, hub.Options{Choice: choice})
		var ran sync.Map
		var agents [workers]atomic.Pointer[hub.Agent]
		var killAll atomic.Bool
		for i := range workers {
			var taken atomic.Int32
			a, _ := n.worker(func(ctx context.Context, caller, text string) (string, error) {
				if _, ok := ran.LoadOrStore(fmt.Sprint(i, " ", text), true); ok {
					t.Errorf("worker %d ran %s twice", i, text)
				}
				if killAll.Load() || (i%3 == 0 && int(taken.Add(1)) > i/6) {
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
					for i := range callsEach {
						call(a, fmt.Sprintf("%p/%d", a, i))
					}
				})
			}
			calls.Wait()
		}

		var failovers atomic.Int32
		load(func(a *hub.Agent, text string) { failovers.Add(int32(len(n.call(a, text).Failed))) })
		left := len(n.hub.Load().Agents("work"))
		if left != workers*2/3 || failovers.Load() < workers/3 {
			t.Errorf("%d workers are left, after %d failovers", left, failovers.Load())
		}

		killAll.Store(true)
		load(func(a *hub.Agent, text string) {
			_, err := a.Call(t.Context(), "work", text)
			wantError(t, err, `agent has the skill "work"`)
		})
	}
}

// lateNonces is a record that becomes ready while the first request waits for it.
type lateNonces struct {
	auth.NonceStore
	isReady atomic.Bool
}

func (n *lateNonces) Since(context.Context) (time.Time, error) {
	if !n.isReady.Swap(true) {
		return auth.NextSecond(time.Now()), nil
	}
	return time.Time{}, nil
}

func TestAnAgentJoinsAHubThatIsStillStarting(t *testing.T) {
	nonces := &lateNonces{NonceStore: auth.NewMemoryNonces(0)}
	n := newNetwork(t, hub.Options{Nonces: nonces})
	n.worker(echo)
	if !nonces.isReady.Load() {
		t.Error("the hub did not use the record")
	}
}
