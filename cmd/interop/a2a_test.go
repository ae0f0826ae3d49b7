//go:build interop

package interop

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

func TestA2AOfficialClients(t *testing.T) {
	const token = "0123456789abcdef"
	url := serve(t, "PROTOCOLS_TOKENS=sdk="+token, protocols(t), "a2a", "serve", "--db", ":memory:", "--allow-webhook", "http://127.0.0.1")
	for _, client := range []string{"node js/a2a-client.mjs", "python py/a2a_client.py"} {
		for _, binding := range []string{"JSONRPC 1.0", "HTTP+JSON 1.0", "JSONRPC 0.3"} {
			t.Run(client+" "+binding, func(t *testing.T) {
				output := run(t, strings.Fields(client+" "+url+" "+binding+" "+token)...)
				contains(t, output, "card: math-agent http", "version: "+binding[len(binding)-3:],
					"sum: TASK_STATE_COMPLETED 9007199254740993", "step: 123 + 456 = 579\nstep: 579 * 2 = 1158",
					"paused: TASK_STATE_INPUT_REQUIRED", "resumed: TASK_STATE_COMPLETED 3",
					"watched: TASK_STATE_CANCELED", "missing: ", "task not found", "webhooks: 1, then 0")
			})
		}
	}
}

// Unlike the clients above, this one is from before 1.0.
func TestA2ALegacyClient(t *testing.T) {
	const token = "0123456789abcdef"
	url := serve(t, "PROTOCOLS_TOKENS=sdk="+token, protocols(t), "a2a", "serve", "--db", ":memory:", "--allow-webhook", "http://127.0.0.1")
	contains(t, run(t, "node", "js/a2a-legacy-client.mjs", url, token), "card: math-agent http",
		"sum: completed 9007199254740993", "step: 123 + 456 = 579\nstep: 579 * 2 = 1158", "paused: input-required",
		"resumed: completed 3", "pushed: mine completed 3", "watched: canceled", "missing: TaskNotFoundError")
}

func TestA2AOfficialAgents(t *testing.T) {
	const (
		modern = "JSONRPC   1.0"
		rest   = "HTTP+JSON 1.0"
		legacy = "JSONRPC   0.3"
	)
	for agent, offered := range map[string]string{
		"node js/a2a-agent.mjs": modern, "node js/a2a-agent.mjs --rest": rest, "node js/a2a-agent.mjs --legacy": legacy,
		"python py/a2a_agent.py": modern, "python py/a2a_agent.py --rest": rest, "python py/a2a_agent.py --legacy": legacy,
		"node js/a2a-legacy-agent.mjs": legacy,
	} {
		t.Run(agent, func(t *testing.T) {
			url := serve(t, strings.Fields(agent)...)
			succeed := func(args ...string) string { return run(t, append([]string{protocols(t), "a2a"}, args...)...) }
			fail := func(args ...string) string {
				output, err := command(t, append([]string{protocols(t), "a2a"}, args...)...).CombinedOutput()
				if err == nil {
					t.Errorf("%s succeeded: %s", args, output)
				}
				return string(output)
			}
			pause := func() string {
				output := fail("send", url, "ask")
				contains(t, output, "Echo what?")
				return strings.TrimPrefix(regexp.MustCompile(`--task \S+`).FindString(output), "--task ")
			}

			contains(t, succeed("card", url), "-echo 1.0.0", offered)
			contains(t, succeed("send", url, "你好"), "你好\n")
			id := pause()
			contains(t, succeed("send", url, "--task", id, "again"), "again\n")
			contains(t, succeed("task", "get", url, id), "completed", "artifact  again")
			contains(t, succeed("task", "watch", url, id), "again\n")
			contains(t, succeed("task", "cancel", url, pause()), "canceled")
			contains(t, fail("task", "get", url, "none"), "only a task's owner")
			if offered == legacy {
				contains(t, fail("task", "list", url), "new in A2A 1.0")
			} else {
				contains(t, succeed("task", "list", url), id)
			}
		})
	}
}

func TestA2AShortMain(t *testing.T) {
	url := serve(t, binary(t, "a2a/cmd/mathagent"))
	contains(t, run(t, protocols(t), "a2a", "send", url, "(123 + 456) * 2"), "1158\n")
}

func TestA2AHello(t *testing.T) {
	url := serve(t, binary(t, "a2a/cmd/hello"), "-port", "0")
	contains(t, run(t, protocols(t), "a2a", "send", url, "Alice"), "Hello, Alice!\n")
	contains(t, run(t, protocols(t), "a2a", "card", url), "hello-agent", "greet")
}

// fasta2a sends times with no zone, and its stream has states but not the answer.
func TestA2AAgentOnFastA2A(t *testing.T) {
	url := serve(t, os.Getenv("PYTHON_FRAMEWORKS"), "testdata/check/fasta2a_agent.py")
	contains(t, run(t, protocols(t), "a2a", "send", url, "hi"), "hello\n")
}

// Every task that a caller has heard of is there after kill -9, in the state
// that was heard or a later one, and none is left running.
func TestA2AKilledUnderLoad(t *testing.T) {
	argv := []string{protocols(t), "a2a", "serve", "--db", filepath.Join(t.TempDir(), "tasks.db")}
	var mu sync.Mutex
	heard := map[a2a.TaskID]*a2a.Task{}
	for round := range 3 {
		server := command(t, argv...)
		stdout, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		url, _ := bufio.NewReader(stdout).ReadString('\n')
		agent, err := remote.Find(t.Context(), nil, strings.TrimSpace(url))
		if err != nil {
			t.Fatal(err)
		}
		var callers sync.WaitGroup
		for i := range 16 {
			question := []string{"1 + 2", "12 /"}[i%2]
			if i == 0 {
				question = strings.Repeat("1+", 20_000) + "1" // still running at the end
			}
			callers.Go(func() {
				for err := error(nil); err == nil; {
					var result a2a.SendMessageResult
					result, err = agent.Send(t.Context(), a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(question)), nil)
					mu.Lock()
					if task, ok := result.(*a2a.Task); ok {
						heard[task.ID] = task
					}
					if err != nil || len(heard) >= 500*(round+1) {
						_ = server.Process.Kill()
					}
					mu.Unlock()
				}
			})
		}
		callers.Wait()
		_ = server.Wait()
	}

	agent, err := remote.Find(t.Context(), nil, serve(t, argv...))
	if err != nil {
		t.Fatal(err)
	}
	states := map[string]int{}
	for id, before := range heard {
		after, err := agent.GetTask(t.Context(), &a2a.GetTaskRequest{ID: id})
		if err != nil {
			t.Fatalf("task %s: %v", id, err)
		}
		outcome := func(task *a2a.Task) string { return fmt.Sprint(task.Status.State, tasks.Text(task)) }
		hasChanged := !tasks.Running(before.Status.State) && outcome(before) != outcome(after)
		if tasks.Running(after.Status.State) || hasChanged {
			t.Errorf("task %s was %s and is %s", id, outcome(before), outcome(after))
		}
		states[tasks.StateName(after.Status.State)]++
		if tasks.Paused(after.Status.State) {
			result, err := agent.Send(t.Context(), a2a.NewMessageForTask(a2a.MessageRoleUser, after, a2a.NewTextPart("4")), nil)
			if tasks.Text(result) != "3" {
				t.Errorf("resuming task %s: %v, %v", id, result, err)
			}
		}
	}
	t.Log(states)
	if len(heard) < 1500 || len(states) != 3 {
		t.Errorf("got %v, want 1,500 tasks that are completed, paused and cut short", states)
	}
}
