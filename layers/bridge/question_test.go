package bridge_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/protocols/layers/bridge"
	"example.com/protocols/layers/stack"
)

func TestNoIsNotConsent(t *testing.T) {
	f := newFixture(t, "")
	for _, answer := range []string{"no", "取消", "please do not", "accept" + andPart + "decline", "FILE"} {
		f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", answer, "INPUT_REQUIRED Wipe the disk?")
	}
	f.talk("wipe", "INPUT_REQUIRED Wipe the disk?", "note=no", "INPUT_REQUIRED The backups too?")

	for _, answer := range []string{`{"confirm":"no"}`, "no", "confirm=no", "{}"} {
		f.talk("verify", "INPUT_REQUIRED Really?", answer, "INPUT_REQUIRED Really?")
	}
	f.talk("verify", "INPUT_REQUIRED Really?", `{"confirm":false}`, "COMPLETED accept false")

	for _, answer := range []string{"取消吧", "nevermind", "等一下我想想"} {
		f.talk("note", "INPUT_REQUIRED text=<string>", answer, "INPUT_REQUIRED send: text="+answer, "Cancel.", "CANCELED not run")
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

func TestASecondQuestionReachesNoOtherCall(t *testing.T) {
	f := newFixture(t, olderRevision)
	asking := f.talk("wipe", "INPUT_REQUIRED Wipe the disk?")
	other := f.start("wait")
	contains(t, f.rpc(stack.Path, "SendMessage", "{"+message(asking, "accept")+"}"), "TASK_STATE_FAILED", "try the call again")
	f.talk("wipe", "INPUT_REQUIRED new session", "accept", "INPUT_REQUIRED The backups too?", "accept", "COMPLETED wiped")
	contains(t, f.rpc(stack.Path, "GetTask", `{"id":"`+other+`"}`), "TASK_STATE_WORKING")
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+other+`"}`), "TASK_STATE_CANCELED")
}

func TestAQuestionOfACanceledCallReachesNobody(t *testing.T) {
	f := newFixture(t, olderRevision)
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+f.start("purge")+`"}`), "TASK_STATE_CANCELED")
	other := f.start("wait")
	close(f.purging)
	told := <-f.purged
	if told != "refused" {
		t.Errorf("the canceled tool was told %q", told)
	}
	contains(t, f.rpc(stack.Path, "GetTask", `{"id":"`+other+`"}`), "TASK_STATE_WORKING")
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+other+`"}`), "TASK_STATE_CANCELED")
	f.talk("book", "FAILED try the call again")
	f.talk("book", "INPUT_REQUIRED How many?", "2", "COMPLETED accept 2")
}

func TestAnOlderServerKeepsItsState(t *testing.T) {
	f := newFixture(t, olderRevision)
	f.talk("tally", "COMPLETED call 1 ")
	contains(t, f.signed().rpc("/rpc", "tally", `{}`), "call 2 ")

	// A question that is open, canceled or sent over ANP costs no session.
	asking := f.talk("book", "INPUT_REQUIRED How many?")
	f.talk("tally", "COMPLETED call 3 ")
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+asking+`"}`), "TASK_STATE_CANCELED")
	contains(t, f.signed().rpc("/rpc", "book", `{}`), "send it as an A2A task")
	f.talk("verify", "INPUT_REQUIRED Really?", "decline", "COMPLETED decline")

	slow := f.start("wait")
	f.talk("tally", "COMPLETED call 4 ")
	contains(t, f.rpc(stack.Path, "CancelTask", `{"id":"`+slow+`"}`), "TASK_STATE_CANCELED")
	f.talk("book", "INPUT_REQUIRED new session", "2", "COMPLETED accept 2")
	f.talk("tally", "COMPLETED call 5 ")
}

func TestExtraSessionsAreLimited(t *testing.T) {
	f := newFixture(t, olderRevision)
	var callers sync.WaitGroup
	for range 1 + 32 {
		callers.Go(func() { f.talk("book", "INPUT_REQUIRED How many?") })
	}
	callers.Wait()
	f.talk("book", "FAILED not run")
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
