package a2aserve_test

import (
	"context"
	"iter"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/store"
	"example.com/protocols/a2a/tasks"
)

// runKit is the kit's run_tck.py, with its webhook receiver on loopback
// instead of on all interfaces. It first puts the card that a 1.0 client gets
// to the schema test which the kit runs on the other one.
const runKit = `
import functools, sys, pytest, tck.webhook.server as hooks
import httpx, pathlib, tck.validators.json_schema as schema
card = httpx.get(sys.argv[1] + "/.well-known/agent-card.json", headers={"A2A-Version": "1.0"}).json()
assert schema.JSONSchemaValidator(pathlib.Path("specification/a2a.json")).validate(card, "Agent Card").valid
hooks.WebhookReceiver.__init__ = functools.partialmethod(hooks.WebhookReceiver.__init__, host="127.0.0.1")
pytest.main(["tests/compatibility", "-q", "--tb=short", "-rfEx", "--webhook-host=127.0.0.1", "--sut-host=" + sys.argv[1]])`

// kitFaults are the tests that fail because the kit is wrong.
var kitFaults = map[string]string{
	"test_create_push_config[jsonrpc]":                     "sends task_id for taskId",
	"test_get_task_history_does_not_exceed_limit[jsonrpc]": "sends history_length for historyLength",
	"test_must_requirement[CORE-SEND-003-jsonrpc]":         "has no expected_error, so it fails on the error that it requires",
	"test_must_requirement[CORE-SEND-003-http_json]":       "the same",
	"test_agent_card_validates_against_schema":             "sends no version, and refuses the 0.3 fields that this brings",
}

// TestTCK runs the official Technology Compatibility Kit. Set A2A_TCK to a
// clone of a2aproject/a2a-tck that is installed in its own .venv.
func TestTCK(t *testing.T) {
	kit := os.Getenv("A2A_TCK")
	if kit == "" {
		t.Skip("A2A_TCK is not set")
	}
	disk := a2atest.Must(store.Open(filepath.Join(t.TempDir(), "tasks.db")))
	t.Cleanup(func() { disk.Close() })
	// The kit registers webhooks at example.com. They are accepted, and never called.
	push := a2aserve.Push{Origins: []string{"http://127.0.0.1", "https://example.com"}, Client: &http.Client{Transport: loopbackOnly{}}}
	site := a2atest.Serve(t, a2asrv.AgentExecutorFunc(kitAgent), mathagent.Card(), &a2aserve.Options{Store: disk, Push: push})

	cmd := exec.CommandContext(t.Context(), filepath.Join(kit, ".venv", "bin", "python"), "-c", runKit, site.URL)
	cmd.Dir = kit
	output, err := cmd.CombinedOutput()
	t.Logf("%s", output)
	if err != nil || !regexp.MustCompile(`\d{3} passed`).Match(output) {
		t.Fatalf("the kit did not run: %v", err)
	}
	for _, failure := range regexp.MustCompile(`(?m)^(?:FAILED|ERROR) \S+::(\S+)`).FindAllSubmatch(output, -1) {
		if kitFaults[string(failure[1])] == "" {
			t.Errorf("%s failed", failure[1])
		}
	}
}

// kitAgent does what the kit's scenarios ask for, by the start of the messageId.
func kitAgent(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	is := func(prefix string) bool { return strings.HasPrefix(req.Message.ID, prefix) }
	artifact := func(part *a2a.Part) *a2a.TaskArtifactUpdateEvent { return a2a.NewArtifactEvent(req, part) }
	file := func(content a2a.PartContent) a2a.Event {
		return artifact(&a2a.Part{Content: content, Filename: "output.txt", MediaType: "text/plain"})
	}
	events := []a2a.Event{tasks.Submitted(req), tasks.Status(req, a2a.TaskStateWorking, "")}
	end := tasks.Status(req, a2a.TaskStateCompleted, "Hello from TCK")
	switch {
	case is("tck-message-response"):
		events = []a2a.Event{a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart("Direct message response"))}
	case is("tck-input-required"):
		end = tasks.Status(req, a2a.TaskStateInputRequired, "")
	case is("tck-reject-task"):
		end = tasks.Status(req, a2a.TaskStateRejected, "rejected")
	case is("tck-artifact-file-url"):
		events = append(events, file(a2a.URL("https://example.com/output.txt")))
	case is("tck-artifact-file"), is("tck-stream-artifact-file"):
		events = append(events, file(a2a.Raw("a file")))
	case is("tck-artifact-data"):
		events = append(events, artifact(a2a.NewDataPart(map[string]any{"key": "value", "count": 42})))
	case is("tck-stream-artifact-chunked"):
		first := artifact(a2a.NewTextPart("chunk-1 "))
		last := a2a.NewArtifactUpdateEvent(req, first.Artifact.ID, a2a.NewTextPart("chunk-2"))
		last.LastChunk = true
		events = append(events, first, last)
	}
	for prefix, text := range map[string]string{
		"tck-artifact-text": "Generated text content", "tck-stream-artifact-text": "Streamed text content",
		"tck-stream-001": "Stream hello from TCK", "tck-stream-003": "Stream task lifecycle", "tck-stream-ordering": "Ordered output",
	} {
		if is(prefix) {
			events = append(events, artifact(a2a.NewTextPart(text)))
		}
	}
	return func(yield func(a2a.Event, error) bool) {
		for _, event := range events {
			if !yield(event, nil) {
				return
			}
		}
		if is("test-resubscribe-message-id") { // a task that is slow on purpose
			select {
			case <-time.After(4 * time.Second):
			case <-ctx.Done():
			}
		}
		yield(end, nil)
	}
}
