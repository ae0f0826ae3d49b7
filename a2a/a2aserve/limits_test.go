package a2aserve_test

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// anyInputCard accepts every media type, because it lists none.
var anyInputCard = &a2a.AgentCard{Name: "echo", Capabilities: a2a.AgentCapabilities{Streaming: true}}

func dataMessage(data string) string {
	return `{"message":{"messageId":"m","role":"ROLE_USER","parts":[{"data":` + data + `}]}}`
}

func TestPackageLinksNoDatabase(t *testing.T) {
	imports := string(a2atest.Must(exec.Command("go", "list", "-deps", ".").Output()))
	contains(t, imports, "a2a/store/memory")
	if strings.Contains(imports, "sqlite") || strings.Contains(imports, "database/sql\n") {
		t.Errorf("a2aserve imports a database:\n%s", imports)
	}
}

func TestDeepestMessageCanStillBeListed(t *testing.T) {
	site := a2atest.Serve(t, echo, anyInputCard, nil)
	nested := func(depth int) string {
		depth -= 4 // for the request, the message, its parts and the part
		return dataMessage(strings.Repeat("[", depth) + strings.Repeat("]", depth))
	}
	for _, depth := range []int{a2aserve.MaxDepth + 1, 9995} {
		contains(t, httpCall(site.URL+"/message:send", nested(depth)), "400", "limit of 90 levels")
	}
	contains(t, httpCall(site.URL+"/message:send", nested(a2aserve.MaxDepth)), "COMPLETED")
	page := a2atest.Must(site.ListTasks(t.Context(), &a2a.ListTasksRequest{IncludeArtifacts: true}))
	if len(page.Tasks) != 1 {
		t.Errorf("%d tasks are listed", len(page.Tasks))
	}
}

func TestHistoryIsLimitedInBytes(t *testing.T) {
	site := a2atest.Serve(t, askAgain, anyInputCard, nil)
	task := site.Run(t.Context(), a2atest.Say("go"))
	send := func(text string) (a2a.SendMessageResult, error) {
		config := &a2a.SendMessageConfig{HistoryLength: new(0)}
		return site.SendMessage(t.Context(), &a2a.SendMessageRequest{Message: answer(task, text), Config: config})
	}
	large := strings.Repeat("x", 1_000_000)
	for range a2aserve.MaxHistoryBytes / len(large) {
		a2atest.Must(send(large))
	}
	_, err := send(large)
	if !errors.Is(err, a2a.ErrUnsupportedOperation) || !strings.Contains(err.Error(), "8 MiB") {
		t.Errorf("got %v", err)
	}
	a2atest.Must(send("small"))
}

var askAgain = a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(tasks.Status(req, a2a.TaskStateInputRequired, "More?"))
})

// Small objects take far more memory than their text, and are counted so.
func TestRunningTasksAreLimitedInBytes(t *testing.T) {
	site, _ := serveChunkAgent(t, nil)
	wide := `{"configuration":{"returnImmediately":true},"metadata":{"list":[` + strings.Repeat(`{"a":0},`, 70_000) + `0]},` + message("go")[1:]
	for _, id := range []string{`"first"`, `"second"`} {
		contains(t, httpCall(site.URL+"/message:send", strings.Replace(wide, `"m"`, id, 1)), "200 OK")
	}
	contains(t, httpCall(site.URL+"/message:send", wide), "64 MiB")
	if answer, err := site.Ask(t.Context(), "ping"); answer != "pong" {
		t.Errorf("the next caller got %q, %v", answer, err)
	}
}

func TestBadFiltersAreRefused(t *testing.T) {
	url := serveMath(t, nil).URL
	for _, call := range []string{
		rpc("ListTasks", `{"status":"TASK_STATE_RUNNING"}`),
		rpc("ListTasks", `{"historyLength":-5}`),
		rpc("GetTask", `{"id":"x","historyLength":-5}`),
		rpc("SendMessage", `{"configuration":{"historyLength":-5},`+message("1")[1:]),
	} {
		contains(t, httpCall(url, call), "-32602")
	}
	contains(t, httpCall(url+"/tasks?status=working", ""), "400", "TASK_STATE_WORKING")
	contains(t, httpCall(url+"/tasks?historyLength=-5", ""), "400")
	contains(t, httpCall(url+"/tasks?status=TASK_STATE_UNSPECIFIED", ""), "200")
}

func TestDataAndIDsComeBackUnchanged(t *testing.T) {
	const data = `{"big":1234567890123456789,"empty":[],"huge":1e999,"small":0.5}`
	const id = "9007199254740993"
	withID := func(call string) string { return strings.Replace(call, `"id":1`, `"id":`+id, 1) }
	url := a2atest.Serve(t, echo, anyInputCard, nil).URL
	legacy := strings.Replace(legacyMessage("x"), `"kind":"text","text":"x"`, `"kind":"data","data":`+data, 1)
	for _, reply := range []string{
		httpCall(url, withID(rpc("SendMessage", dataMessage(data)))),
		httpCall(url, withID(rpc("SendStreamingMessage", dataMessage(data)))),
		httpCall(url, withID(rpc("message/send", legacy)), "A2A-Version: 0.3"),
	} {
		if strings.Count(reply, data) != 2 || !strings.Contains(reply, `"id":`+id+",") {
			t.Errorf("got %s", reply)
		}
	}
	contains(t, httpCall(url, withID(rpc("GetTask", `{"id":"none"}`))), `"id":`+id+",")

	// The SDK would copy a paused task before it cancels it.
	url = a2atest.Serve(t, askAgain, anyInputCard, nil).URL
	task := strings.Split(httpCall(url+"/message:send", dataMessage(data)), `"`)[5]
	contains(t, httpCall(url, rpc("CancelTask", `{"id":"`+task+`"}`)), "CANCELED", data)
}

// A deep copy of this task would take its megabyte once for each level.
func TestResumingAndCancelingDoNotCopyTheTask(t *testing.T) {
	const depth = 84
	data := strings.Repeat("[", depth) + `"` + strings.Repeat("x", 1_000_000) + `"` + strings.Repeat("]", depth)
	url := a2atest.Serve(t, askAgain, anyInputCard, nil).URL
	task := strings.Split(httpCall(url+"/message:send", dataMessage(data)), `"`)[5]
	reply := func(id string) string {
		return rpc("SendMessage", `{"message":{"messageId":"`+id+`","taskId":"`+task+`","role":"ROLE_USER","parts":[{"text":"more"}]}}`)
	}
	for _, step := range []struct{ name, call, state string }{
		{name: "an answer", call: reply("new"), state: "INPUT_REQUIRED"},
		{name: "a repeated answer", call: reply("new"), state: "INPUT_REQUIRED"},
		{name: "a cancellation", call: rpc("CancelTask", `{"id":"`+task+`"}`), state: "CANCELED"},
	} {
		// Two collections empty every sync.Pool, so no buffer of the last step is reused.
		runtime.GC()
		runtime.GC()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := httpCall(url, step.call)
		runtime.ReadMemStats(&after)
		contains(t, got, step.state, data)
		allocated := (after.TotalAlloc - before.TotalAlloc) >> 20
		if allocated > depth {
			t.Errorf("%s allocated %d MiB", step.name, allocated)
		}
	}
}

func TestTaskWithAStructCanBeResumedAndCanceled(t *testing.T) {
	type draft struct{ Version int }
	agent := a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		emit(a2a.NewArtifactEvent(req, a2a.NewDataPart(draft{Version: 1})))
		emit(tasks.Status(req, a2a.TaskStateInputRequired, "Is this right?"))
	})
	site := a2atest.Serve(t, agent, anyInputCard, nil)
	task := site.Run(t.Context(), a2atest.Say("go"))
	site.Run(t.Context(), answer(task, "no"))
	task = a2atest.Must(site.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: task.ID}))
	if len(task.Artifacts) != 2 || len(task.History) != 4 || len(task.Metadata) != 0 {
		t.Errorf("got %+v", task)
	}
}

func TestNilPointerStoreMeansTheDefault(t *testing.T) {
	var none *store.Store
	site := serveMath(t, &a2aserve.Options{Store: none})
	contains(t, a2atest.Outcome(site.Run(t.Context(), a2atest.Say("1 + 2"))), "completed 3")
}
