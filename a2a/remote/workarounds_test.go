package remote_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/tasks"
)

// askWithSDK returns the answer that the SDK's own client gets from a reply.
func askWithSDK(t *testing.T, status int, reply string) (string, error) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		w.WriteHeader(status)
		fmt.Fprint(w, reply)
	}))
	defer site.Close()
	task := &a2a.Task{ID: "t", ContextID: "c"}
	request := &a2a.SendMessageRequest{Message: a2atest.Say("hello")}
	for event, err := range a2aclient.NewJSONRPCTransport(site.URL, nil).SendStreamingMessage(t.Context(), nil, request) {
		if err != nil {
			return "", err
		}
		if snapshot, ok := event.(*a2a.Task); ok {
			task = snapshot
			continue
		}
		if update, ok := event.(*a2a.TaskArtifactUpdateEvent); ok {
			update.Append = false
		}
		task = a2atest.Must(tasks.Apply(task, event))
	}
	return tasks.Text(task), nil
}

// When the SDK reads one of these, delete the code that mends it.
func TestSDKStillCannotReadTheseReplies(t *testing.T) {
	if got, err := askWithSDK(t, http.StatusOK, sse(working, chunk, completed)); got != "ha" {
		t.Fatalf("an ordinary reply gave %q, %v", got, err)
	}
	for _, test := range oddReplies {
		got, _ := askWithSDK(t, http.StatusOK, test.reply)
		if got == test.want {
			t.Errorf("the SDK now reads a reply with %s", test.name)
		}
	}
	_, err := askWithSDK(t, http.StatusInternalServerError, "out of credit")
	if strings.Contains(err.Error(), "out of credit") {
		t.Error("the SDK now gives the reason for an HTTP error")
	}
}

func TestSDKStillCannotReadTheseLegacyParts(t *testing.T) {
	for part, canRead := range map[string]bool{
		`{"kind":"data","data":{}}`:           true,
		`{"kind":"data","data":[]}`:           false,
		`{"kind":"file","file":{"bytes":""}}`: false,
	} {
		client := &http.Client{Transport: fixedReply(`{"result":{"artifacts":[{"parts":[` + part + `]}]}}`)}
		sdk := a2av0.NewJSONRPCTransport(a2av0.JSONRPCTransportConfig{URL: "http://agent.example", Client: client})
		_, err := sdk.GetTask(t.Context(), nil, &a2a.GetTaskRequest{ID: "t"})
		if (err == nil) != canRead {
			t.Errorf("%s: got %v", part, err)
		}
	}
}

func TestSDKStillShowsCredentialsInErrors(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := a2aclient.NewJSONRPCTransport(site.URL+"?api_key=secret", nil).GetTask(canceled, nil, &a2a.GetTaskRequest{ID: "t"})
	if !strings.Contains(fmt.Sprint(err), "secret") {
		t.Errorf("got %v", err)
	}
}
