package hub

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/message"
)

// stuckResolver is a resolver that makes every question wait until it times out.
type stuckResolver struct{ asked atomic.Int32 }

func (s *stuckResolver) Resolve(ctx context.Context, _ string) (*did.Document, error) {
	s.asked.Add(1)
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestRunningQuestionsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		id, _ := did.New("agents.example")
		var resolver stuckResolver
		a := &Agent{
			signer: auth.Signer{Identity: id}, ctx: t.Context(), handlers: make(chan struct{}, maxHandlers),
			opts: AgentOptions{Resolver: &resolver, Logger: slog.New(slog.DiscardHandler)},
		}
		params, _ := message.Sign(a.signer, id.DID, "q", message.Body{Text: new("hi")})
		question, err := message.Parse(params)
		if err != nil {
			t.Fatal(err)
		}
		ask := func(count, want int32) {
			t.Helper()
			for range count {
				a.receive(nil, question)
			}
			synctest.Wait()
			got := resolver.asked.Load()
			if got != want {
				t.Errorf("%d questions were taken, want %d", got, want)
			}
		}
		ask(4096, 4096)
		ask(4096, 4096)  // all dropped
		a.running.Wait() // they time out, which makes room
		ask(1, 4097)
		a.running.Wait()
	})
}

func TestAnswersAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a answerCache
		answer := string(make([]byte, 1<<20))
		ask := func(caller string, id int) (ran bool, err error) {
			m := &message.Message{Meta: message.Meta{SenderDID: caller, MessageID: fmt.Sprint(id)}}
			_, err = a.once(m, func() (string, error) {
				ran = true
				return answer, nil
			})
			return ran, err
		}
		for caller := range 9 { // each has its share, until all is taken
			for id := range 40 {
				ran, err := ask(fmt.Sprint(caller), id)
				fits := id < 32 && caller < 8
				if ran != fits || ran == isUnavailable(err) {
					t.Fatalf("caller %d, question %d: ran %t, %v", caller, id, ran, err)
				}
			}
		}
		time.Sleep(6 * time.Minute) // the longest that a proof passes
		if ran, err := ask("0", 0); ran || err != nil {
			t.Errorf("a retry while full: ran %t, %v", ran, err)
		}
		time.Sleep(2 * time.Minute)
		ran, _ := ask("0", 99)
		if !ran || len(a.byID) != 1 || len(a.byCaller) != 1 {
			t.Errorf("ran %t, with %d answers kept", ran, len(a.byID))
		}
	})
}
