package a2aserve_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/httpserve"
)

// webhook returns a receiver that answers each notification only once the test
// has taken it from the channel.
func webhook(t *testing.T) (string, <-chan string) {
	heard := make(chan string)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body a2a.StreamResponse
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Error(err)
		}
		select {
		case heard <- r.Header.Get("A2A-Notification-Token") + " " + tasks.StateName(tasks.State(body.Event)) + " " + tasks.Text(body.Event):
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(receiver.Close)
	return receiver.URL, heard
}

func TestSlowWebhookHearsAllAndDelaysNothing(t *testing.T) {
	url, heard := webhook(t)
	site := serveMath(t, &a2aserve.Options{Push: a2aserve.Push{Origins: []string{url}}})
	task := site.Start(t.Context(), "1 + 2", &a2a.PushConfig{URL: url + "/hook", Token: "t"})
	contains(t, a2atest.Outcome(a2atest.Must(site.Watch(t.Context(), task.ID, nil))), "completed 3")
	for _, want := range []string{"t submitted", "t working 1 + 2 = 3", "t unspecified 3", "t completed"} {
		contains(t, <-heard, want)
	}
}

func TestWebhookIsRefusedWhenRegistered(t *testing.T) {
	url, _ := webhook(t)
	for _, origins := range [][]string{nil, {"https://hook.example"}} {
		site := serveMath(t, &a2aserve.Options{Push: a2aserve.Push{Origins: origins}})
		task := site.Run(t.Context(), a2atest.Say("12 /"))
		for _, refused := range []string{url, "file:///etc/passwd", ""} {
			config := &a2a.PushConfig{TaskID: task.ID, URL: refused}
			fails(t, a2a.ErrInvalidParams)(site.CreateTaskPushConfig(t.Context(), config))
			fails(t, a2a.ErrInvalidParams)(site.SendMessage(t.Context(),
				&a2a.SendMessageRequest{Message: a2atest.Say("1"), Config: &a2a.SendMessageConfig{PushConfig: config}}))
		}
	}
}

func TestWebhookCannotRedirect(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	hook := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer hook.Close()
	site := serveMath(t, &a2aserve.Options{Push: a2aserve.Push{Origins: []string{hook.URL}}})
	site.Start(t.Context(), "1 + 2", &a2a.PushConfig{URL: hook.URL})
	if err := site.Server.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestWebhookHearsOfACrash(t *testing.T) {
	url, heard := webhook(t)
	path := filepath.Join(t.TempDir(), "tasks.db")
	before := a2atest.Must(store.Open(path))
	a2atest.Must(0, before.SaveWebhook(t.Context(), tasks.Webhook{PushConfig: &a2a.PushConfig{TaskID: "id", URL: url, Token: "t"}}))
	a2atest.Must(before.Create(t.Context(), &a2a.Task{ID: "id", Status: a2a.TaskStatus{State: a2a.TaskStateWorking}}))
	before.Close()

	after := a2atest.Must(store.Open(path))
	defer after.Close()
	serveMath(t, &a2aserve.Options{Store: after, Push: a2aserve.Push{Origins: []string{url}}})
	contains(t, <-heard, "t failed the agent stopped in mid-task")
}

// acceptingWebhook returns the URL of a webhook that accepts every post.
func acceptingWebhook(t *testing.T) string {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(receiver.Close)
	return receiver.URL
}

func TestCancelingTwiceIsToldOnce(t *testing.T) {
	var posts atomic.Int32
	hook := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { posts.Add(1) }))
	defer hook.Close()
	site := serveMath(t, &a2aserve.Options{Push: a2aserve.Push{Origins: []string{hook.URL}}})
	ctx := t.Context()
	task := site.Run(ctx, a2atest.Say("12 /"))
	a2atest.Must(site.CreateTaskPushConfig(ctx, &a2a.PushConfig{TaskID: task.ID, URL: hook.URL}))
	for range 2 {
		contains(t, a2atest.Outcome(a2atest.Must(site.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID}))), "canceled")
	}
	if err := site.Server.Close(ctx); err != nil || posts.Load() != 1 {
		t.Errorf("%d posts, %v", posts.Load(), err)
	}
}

// A webhook keeps the version that registered it, through a restart and
// whichever version then moves its task on.
func TestLegacyWebhookHearsWholeTasks(t *testing.T) {
	var last atomic.Value
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		last.Store(r.Header.Get("X-A2A-Notification-Token") + " " + string(a2atest.Must(io.ReadAll(r.Body))))
	}))
	defer hook.Close()
	path := filepath.Join(t.TempDir(), "tasks.db")
	during := func(use func(*a2atest.Site)) {
		disk := a2atest.Must(store.Open(path))
		defer disk.Close()
		site := serveMath(t, &a2aserve.Options{Store: disk, Push: a2aserve.Push{Origins: []string{hook.URL}}})
		use(site)
		if err := site.Server.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	during(func(site *a2atest.Site) {
		params := `{"configuration":{"pushNotificationConfig":{"token":"t","url":"` + hook.URL + `"}},` + legacyMessage("12 /")[1:]
		httpCall(site.URL, rpc("message/send", params), "A2A-Version: ")
	})
	contains(t, last.Load().(string), "t {", `"kind":"task"`, `"state":"input-required"`)
	during(func(site *a2atest.Site) {
		site.Run(t.Context(), answer(a2atest.Must(site.ListTasks(t.Context(), &a2a.ListTasksRequest{})).Tasks[0], "4"))
	})
	contains(t, last.Load().(string), "t {", `"kind":"task"`, `"state":"completed"`, `"text":"3"`)
}

func TestUndeliveredResultIsPostedAfterARestart(t *testing.T) {
	var isUp atomic.Bool
	var accepted atomic.Int32
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isUp.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		accepted.Add(1)
		contains(t, string(a2atest.Must(io.ReadAll(r.Body))), "TASK_STATE_COMPLETED", `"text":"3"`)
	}))
	defer hook.Close()
	path := filepath.Join(t.TempDir(), "tasks.db")
	for run, want := range []int32{0, 1, 1} {
		disk := a2atest.Must(store.Open(path))
		site := serveMath(t, &a2aserve.Options{Store: disk, Push: a2aserve.Push{Origins: []string{hook.URL}}})
		if run == 0 {
			site.Start(t.Context(), "1 + 2", &a2a.PushConfig{URL: hook.URL})
		}
		if err := site.Server.Close(t.Context()); err != nil || accepted.Load() != want {
			t.Errorf("after run %d: %d posts, %v", run, accepted.Load(), err)
		}
		disk.Close()
		isUp.Store(true)
	}
}

func TestWebhookSecretsGoOnlyToANamedOwner(t *testing.T) {
	url := acceptingWebhook(t)
	for _, tokens := range []httpserve.Tokens{nil, {"a": "alice"}} {
		site := serveMath(t, &a2aserve.Options{Auth: a2aserve.Bearer(tokens), Push: a2aserve.Push{Origins: []string{url}}})
		const alice = "Authorization: Bearer a"
		id := strings.Split(httpCall(site.URL+"/message:send", message("12 /"), alice), `"`)[5]
		webhooks := site.URL + "/tasks/" + id + "/pushNotificationConfigs"
		config := `{"id":"h","url":"` + url + `/?key=secret","token":"secret","authentication":{"scheme":"Bearer","credentials":"secret"}}`
		contains(t, httpCall(webhooks, config, alice), url)
		for _, reply := range []string{
			httpCall(webhooks, "", alice),
			httpCall(webhooks+"/h", "", alice),
			httpCall(site.URL, rpc("tasks/pushNotificationConfig/list", `{"id":"`+id+`"}`), alice, "A2A-Version: 0.3"),
		} {
			contains(t, reply, url)
			if strings.Count(reply, "secret") != 3*len(tokens) {
				t.Errorf("with tokens %v: %s", tokens, reply)
			}
		}
	}
}

func TestDeletingAWebhookHasAResult(t *testing.T) {
	site := serveMath(t, nil)
	id := string(site.Run(t.Context(), a2atest.Say("12 /")).ID)
	contains(t, httpCall(site.URL, rpc("DeleteTaskPushNotificationConfig", `{"taskId":"`+id+`","id":"h"}`)), `"result":{}`)
	legacy := rpc("tasks/pushNotificationConfig/delete", `{"id":"`+id+`","pushNotificationConfigId":"h"}`)
	contains(t, httpCall(site.URL, legacy, "A2A-Version: 0.3"), `"result":null`)
	contains(t, httpCall(site.URL, rpc("tasks/pushNotificationConfig/list", `{"id":"`+id+`"}`), "A2A-Version: 0.3"), `"result":[]`)
}
