package bridge_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
)

func TestNoIsNotConsent(t *testing.T) {
	f := newFixture(t, "")
	for _, answer := range []string{"no", "取消", "please do not", "accept" + andPart + "decline", "I do not" + andPart + "accept", "note=x" + andPart + "cancel that", "FILE"} {
		f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", answer, "INPUT_REQUIRED Wipe the disk?")
	}
	f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", "note=no", "INPUT_REQUIRED The backups too?")
	f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", "accept"+andPart+transcript, "INPUT_REQUIRED The backups too?")

	for _, answer := range []string{`{"confirm":"no"}`, "no", "confirm=no", "{}"} {
		f.talk("verify", "INPUT_REQUIRED Really?", answer, "INPUT_REQUIRED Really?")
	}
	f.talk("verify", "INPUT_REQUIRED Really?", `{"confirm":false}`, "COMPLETED accept false")

	for _, answer := range []string{"取消吧", "nevermind", "等一下我想想"} {
		f.talk("note", "INPUT_REQUIRED text=<string>", answer, "INPUT_REQUIRED not an answer", "Cancel.", "CANCELED not run")
	}
	f.talk("pair a=1", "INPUT_REQUIRED b=<number|string>", "no", "INPUT_REQUIRED not an answer", "2", `COMPLETED {"a":1,"b":2}`)
	f.talk("book", "INPUT_REQUIRED How many?", "accept", "INPUT_REQUIRED needs a value")
}

// start sends a message, and returns the id of its task once the tool has started.
func (f *fixture) start(content string) string {
	reply := f.rpc(stack.Path, "SendMessage", `{"configuration":{"returnImmediately":true},`+message("", content)+"}")
	<-f.started
	return gjson.Get(reply, "result.task.id").String()
}

// On this revision a question does not say which call it comes from, and callers
// who do not sign cannot be told apart.
const olderRevision = "2025-11-25"

// newImpatientFixture has an older server, and calls that hardly wait for their turn.
func newImpatientFixture(t *testing.T) *fixture {
	return newFixtureWith(t, olderRevision, bridge.Options{MaxWait: time.Millisecond})
}

func (f *fixture) cancel(id string) {
	f.t.Helper()
	contains(f.t, f.rpc(stack.Path, "CancelTask", `{"id":"`+id+`"}`), "TASK_STATE_CANCELED")
}

// wantRunning accepts "submitted" too, because a tool may start before "working" is stored.
func (f *fixture) wantRunning(id string) {
	f.t.Helper()
	state := gjson.Get(f.rpc(stack.Path, "GetTask", `{"id":"`+id+`"}`), "result.status.state").String()
	if state != "TASK_STATE_SUBMITTED" && state != "TASK_STATE_WORKING" {
		f.t.Errorf("the task is at %q", state)
	}
}

func TestASecondQuestionReachesNoOtherCall(t *testing.T) {
	f := newImpatientFixture(t)
	asking := f.talk("wipe", "INPUT_REQUIRED Wipe the disk?")
	other := f.start("wait")
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+message(asking, "accept")+"}"), "TASK_STATE_FAILED", "cannot tell which call")
	f.talk("wipe", "FAILED not run, because it may ask a question and another call is running")
	f.wantRunning(other)
	f.cancel(other)
}

func TestAnAnswerWaitsForTheOtherCalls(t *testing.T) {
	f := newFixtureWith(t, olderRevision, bridge.Options{MaxWait: time.Hour})
	asking := f.talk("wipe", "INPUT_REQUIRED Wipe the disk?")
	other := f.start("wait")
	f.rpc(stack.Path, "SendMessage", `{"configuration":{"returnImmediately":true},`+message(asking, "accept")+"}")
	f.talk("tally", "COMPLETED call 1 ") // This takes a second, in which an answer that did not wait would fail.
	f.cancel(other)
	for state := "TASK_STATE_WORKING"; state == "TASK_STATE_WORKING"; {
		state = gjson.Get(f.rpc(stack.Path, "GetTask", `{"id":"`+asking+`"}`), "result.status.state").String()
	}
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+message(asking, "accept")+"}"), "wiped")
}

func TestCancelingTakesBackAnAnswerThatWaits(t *testing.T) {
	f := newFixtureWith(t, olderRevision, bridge.Options{MaxWait: time.Hour})
	close(f.purging)
	asking := f.talk("purge", "INPUT_REQUIRED Purge it?")
	<-f.started
	other := f.start("wait")
	f.rpc(stack.Path, "SendMessage", `{"configuration":{"returnImmediately":true},`+message(asking, "accept")+"}")
	f.talk("tally", "COMPLETED call 1 ") // This takes a second, in which the answer starts to wait.
	f.cancel(asking)
	told := <-f.purged
	if told != "refused" {
		t.Errorf("the canceled tool was told %q", told)
	}
	f.cancel(other)
}

func TestAQuestionOfACanceledCallReachesNobody(t *testing.T) {
	f := newImpatientFixture(t)
	f.talk("book", "INPUT_REQUIRED How many?", "2", "COMPLETED accept 2")
	f.cancel(f.start("purge"))
	f.talk("book", "FAILED not run, because it may ask a question and a call that was canceled or cut off may still be running")
	other := f.start("wait")
	close(f.purging)
	told := <-f.purged
	if told != "refused" {
		t.Errorf("the canceled tool was told %q", told)
	}
	f.wantRunning(other)
	f.cancel(other)
}

func TestAnOlderServerKeepsItsState(t *testing.T) {
	f := newFixtureWith(t, olderRevision, bridge.Options{MaxWait: time.Hour})
	f.talk("tally", "COMPLETED call 1 ")
	contains(t, f.signed().rpc("/rpc", "tally", `{}`), "call 2 ")

	// A question that is open, canceled or sent over ANP costs no session.
	asking := f.talk("book", "INPUT_REQUIRED How many?")
	f.talk("tally", "COMPLETED call 3 ")
	f.cancel(asking)
	contains(t, f.signed().rpc("/rpc", "book", `{}`), "send it as an A2A task")
	f.talk("verify", "INPUT_REQUIRED Really?", "decline", "COMPLETED decline")

	// Nor does a canceled call. Once it has ended, questions are passed on again.
	slow := f.start("wait")
	f.talk("tally", "COMPLETED call 4 ")
	f.cancel(slow)
	f.talk("book", "INPUT_REQUIRED How many?", "2", "COMPLETED accept 2")
	f.talk("tally", "COMPLETED call 5 ")
	if f.sessions.Load() != 1 {
		t.Errorf("the tools ran in %d sessions", f.sessions.Load())
	}
}

func TestToolsThatAskTakeTurns(t *testing.T) {
	f := newFixtureWith(t, olderRevision, bridge.Options{MaxWait: time.Hour})
	f.talk("book", "INPUT_REQUIRED How many?", "2", "COMPLETED accept 2")
	var callers sync.WaitGroup
	for i := range 40 {
		callers.Go(func() { f.talk("book", "INPUT_REQUIRED How many?", fmt.Sprint(i), fmt.Sprint("COMPLETED accept ", i)) })
	}
	callers.Wait()
}

func TestWaitingToolsAreLimitedInNumber(t *testing.T) {
	f := newFixture(t, "")
	var last string
	for range bridge.MaxCalls {
		last = f.talk("book", "INPUT_REQUIRED How many?")
	}
	f.talk("book", fmt.Sprintf("REJECTED limit of %d running tools", bridge.MaxCalls))
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+message(last, "2")+"}"), "accept 2")
	f.talk("book", "INPUT_REQUIRED How many?")
}
