package grade

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
)

const (
	a2aSpec   = "A2A 1.0 § "
	taskState = "result.task.status.state"
	working   = "TASK_STATE_WORKING"
	completed = "TASK_STATE_COMPLETED"
)

func a2aExercises() []Exercise {
	return []Exercise{
		{"11.2", "card", true, asAgent, []rule{
			{"card.fields", a2aSpec + "4.4.1", inspected("a2a.card-fields")},
			{"card.url", a2aSpec + "8.3", inspected("a2a.card-url", "a2a.card-version")},
			{"card.skill", a2aSpec + "4.4.1", func(_ context.Context, t *trial) error {
				return t.a2a.Card.Expect(t.a2a.Card.Get(`skills.#(id=="greet")`).Exists(), `skills[].id = "greet"`)
			}},
		}},
		{"11.2", "task", true, asAgent, []rule{
			{"task.completed", a2aSpec + "3.1.1", func(ctx context.Context, t *trial) error {
				return t.send(ctx, word(), "").Equal(taskState, completed)
			}},
			{"task.artifact", a2aSpec + "3.7", func(ctx context.Context, t *trial) error {
				text := word()
				return delivers(t.send(ctx, text, ""), strings.ToUpper(text))
			}},
		}},
		{"11.2", "stream", false, asAgent, []rule{
			{"stream.progress", a2aSpec + "3.1.2", streamProgress},
			{"stream.cancel", a2aSpec + "3.1.5", streamCancel},
		}},
		{"11.2", "input", false, asAgent, []rule{
			{"input.asks", a2aSpec + "3.4", func(ctx context.Context, t *trial) error { return asksBack(t.send(ctx, word(), "")) }},
			{"input.resumes", a2aSpec + "3.4", takesOrders(1)},
			{"input.apart", a2aSpec + "3.4", takesOrders(3)},
		}},
		{"11.2", "team", false, nil, []rule{
			{"team.skill", "", asksTeam(false)},
			{"team.parallel", "", asksTeam(true)},
		}},
	}
}

// asAgent starts the program as an A2A agent, and reads its card.
func asAgent(ctx context.Context, t *trial) error {
	if err := asServer(ctx, t); err != nil {
		return err
	}
	card := t.Get(ctx, t.url+probe.CardPath)
	t.a2a = t.A2A(card)
	return card.HasStatus(http.StatusOK)
}

// send sends a text to a new task, or to the one with taskID, and waits until that is at rest.
func (t *trial) send(ctx context.Context, text, taskID string) probe.Reply {
	return unfinished(t.a2a.Call(ctx, "SendMessage", t.a2a.Message(text, taskID)))
}

// unfinished blames a late reply on its usual cause: a task that was left running.
func unfinished(r probe.Reply) probe.Reply {
	if slip := causeOf(r.Err); slip == check.Silent || slip == check.Endless {
		r.Err = &check.Problem{Evidence: check.Evidence{Cause: Unfinished, Sent: r.Sent, Got: r.Body}}
	}
	return r
}

// delivers expects a completed task whose artifact is the text.
func delivers(r probe.Reply, text string) error {
	return cmp.Or(r.Equal(taskState, completed), r.Equal("result.task.artifacts.0.parts.0.text", text))
}

// inspected borrows checks from "protocols check".
func inspected(ids ...string) step {
	return func(ctx context.Context, t *trial) error {
		report, err := rules.Inspect(ctx, t.url+probe.CardPath, &rules.Options{Probe: t.Probe, Protocol: wire.A2A})
		for _, r := range report.Results {
			if r.Verdict != check.Pass && (slices.Contains(ids, r.ID) || report.Protocol == "") {
				return &check.Problem{Evidence: r.Evidence}
			}
		}
		return err
	}
}

// streamProgress holds the last page back until it has heard of the first.
func streamProgress(ctx context.Context, t *trial) error {
	pages := []string{word(), word(), word()}
	reported := make(chan struct{})
	heard := sync.OnceFunc(func() { close(reported) })
	var late atomic.Bool
	var urls, want, got []string
	for i, page := range pages {
		want = append(want, working+" "+page)
		urls = append(urls, t.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if i == len(pages)-1 && !closes(r.Context(), reported, t.moment()) {
				late.Store(true)
			}
			_, _ = io.WriteString(w, page)
		})))
	}
	seen, state := 0, "" // Other events may come in between.
	r := unfinished(t.a2a.Stream(ctx, "SendStreamingMessage", t.a2a.Message(strings.Join(urls, " "), ""), func(event probe.Reply) bool {
		if status := event.Get("result.*.status"); status.Exists() {
			state = status.Get("state").Str
			got = append(got, state+" "+status.Get("message.parts.0.text").Str)
			if seen < len(pages) && state == working && strings.Contains(status.Get("message.parts").Raw, pages[seen]) {
				seen++
				heard()
			}
		}
		return true
	}))
	if len(got) > 0 {
		r.Body, r.Status = strings.Join(got, "\n"), 0
	}
	if err := r.Expect(seen == len(pages) && state == completed, strings.Join(append(want, completed), "\n")); err != nil {
		return err
	}
	return check.WithCause(Late, r.Expect(!late.Load(), ""))
}

// streamCancel cancels a task in the middle of a download that never ends.
// Whatever the task's state says, the work has stopped only if the agent hangs up.
func streamCancel(ctx context.Context, t *trial) error {
	asked, dropped := make(chan struct{}), make(chan struct{})
	var first sync.Once
	url := t.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		first.Do(func() {
			close(asked)
			<-r.Context().Done()
			close(dropped)
		})
	})) + "/" + word()
	params := t.a2a.Message(url, "")
	params["configuration"] = probe.Object{"returnImmediately": true}
	r := t.a2a.Call(ctx, "SendMessage", params)
	if err := r.Has("result.task.id: string"); err != nil {
		return err
	} else if !closes(ctx, asked, t.Timeout) {
		return r.Expect(false, "GET "+url)
	}
	soon, cancel := context.WithTimeout(ctx, t.moment()) // An SDK may hold its answer until the work stops.
	defer cancel()
	r = t.a2a.Call(soon, "CancelTask", probe.Object{"id": r.Get("result.task.id").Str})
	download := probe.Reply{Sent: r.Sent, Body: "GET " + url + ": open"}
	return cmp.Or(download.Expect(closes(soon, dropped, t.moment()), "GET "+url+": closed"), r.Equal("result.status.state", "TASK_STATE_CANCELED"))
}

func asksBack(r probe.Reply) error {
	return cmp.Or(r.Equal(taskState, "TASK_STATE_INPUT_REQUIRED"), r.Has("result.task.status.message.parts.0.text: string"))
}

// takesOrders opens some tasks, and only then answers the question of each.
func takesOrders(n int) step {
	return func(ctx context.Context, t *trial) error {
		var dishes, tasks []string
		for range n {
			dish := word()
			r := t.send(ctx, dish, "")
			if err := asksBack(r); err != nil {
				return err
			}
			dishes, tasks = append(dishes, dish), append(tasks, r.Get("result.task.id").Str)
		}
		for i, task := range tasks {
			count := strconv.Itoa(2 + rand.N(98))
			r := t.send(ctx, count, task)
			if err := cmp.Or(delivers(r, count+" x "+dishes[i]), r.Equal("result.task.id", task)); err != nil {
				return err
			}
		}
		return nil
	}
}

// asksTeam plays five agents, of which three have the skill. If together is set,
// they answer only once all three have been asked.
func asksTeam(together bool) step {
	return func(ctx context.Context, t *trial) error {
		const able = 3
		skill, question := word(), word()
		var asked atomic.Int32
		all := make(chan struct{})
		var urls, answers []string
		for _, place := range rand.Perm(5) {
			skills, answer := []string{word(), word()}, "not-my-skill"
			if place < able {
				skills[rand.N(2)], answer = skill, word()
				answers = append(answers, answer)
			}
			urls = append(urls, t.serve(member(skills, func(ctx context.Context, text string) string {
				if asked.Add(1) == able {
					close(all)
				}
				if text != question {
					return "not-the-question"
				} else if together && !closes(ctx, all, t.moment()/2) {
					return "asked-alone"
				}
				return answer
			})))
		}
		t.setenv("AGENTS", strings.Join(urls, " "))
		r := t.run(ctx, skill+" "+question)
		calls := probe.Reply{Sent: r.Sent, Body: fmt.Sprint("SendMessage × ", asked.Load())}
		return cmp.Or(prints(r, answers...), calls.Expect(asked.Load() == able, fmt.Sprint("SendMessage × ", able)))
	}
}

// member is the least that an agent can be: a card, and a message for each message.
func member(skills []string, answer func(ctx context.Context, text string) string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+probe.CardPath, func(w http.ResponseWriter, r *http.Request) {
		var offered []probe.Object
		for _, id := range skills {
			offered = append(offered, probe.Object{"id": id, "name": "A skill", "description": "A skill", "tags": []string{"team"}})
		}
		writeJSON(w, probe.Object{
			"name": "member", "description": "One of a team", "version": "1", "capabilities": probe.Object{}, "skills": offered,
			"defaultInputModes": []string{"text/plain"}, "defaultOutputModes": []string{"text/plain"},
			"supportedInterfaces": []probe.Object{{"url": fmt.Sprintf("http://%s/a2a", r.Host), "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}},
		})
	})
	mux.HandleFunc("POST /a2a", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(io.LimitReader(r.Body, probe.MaxOutput)) // What is cut short has no question in it.
		call := probe.Reply{Body: string(body)}
		parts := []probe.Object{{"text": answer(r.Context(), call.Get("params.message.parts.0.text").Str)}}
		writeJSON(w, probe.Object{"jsonrpc": "2.0", "id": call.Get("id").Value(),
			"result": probe.Object{"message": probe.Object{"messageId": word(), "role": "ROLE_AGENT", "parts": parts}}})
	})
	return mux
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // It fails only if the program has hung up.
}
