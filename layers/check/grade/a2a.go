package grade

import (
	"context"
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

// The exercises of 11.2.

const (
	a2aSpec   = "A2A 1.0 § "
	taskID    = "result.task.id"
	taskState = "result.task.status.state"
	submitted = "TASK_STATE_SUBMITTED"
	working   = "TASK_STATE_WORKING"
	completed = "TASK_STATE_COMPLETED"
)

// startAgent starts the program as an A2A agent, and reads its card.
func startAgent(ctx context.Context, a *attempt) error {
	if err := startServer(ctx, a); err != nil {
		return err
	}
	card := a.Get(ctx, a.url+probe.CardPath)
	a.a2a = a.A2A(card)
	return card.HasStatus(http.StatusOK)
}

// send sends a text to a new task, and waits until the task ends or pauses.
func send(ctx context.Context, agent *probe.A2A, text string) probe.Reply {
	return asUnfinished(agent.Call(ctx, "SendMessage", agent.Message(text, "")))
}

// sendInContext is send for a conversation or a task that has begun. An empty id starts a new one.
func (a *attempt) sendInContext(ctx context.Context, text, contextID, task string) probe.Reply {
	agent := a.A2A(a.a2a.Card) // A client is for one goroutine.
	params := agent.Message(text, task)
	if contextID != "" {
		params["message"].(probe.Object)["contextId"] = contextID
	}
	return asUnfinished(agent.Call(ctx, "SendMessage", params))
}

// sendWithoutWaiting sends a text to a new task, and returns while the task is running.
func sendWithoutWaiting(ctx context.Context, agent *probe.A2A, text string) probe.Reply {
	params := agent.Message(text, "")
	params["configuration"] = probe.Object{"returnImmediately": true}
	return agent.Call(ctx, "SendMessage", params)
}

// asUnfinished names the cause if a task was left running. Then some SDKs never
// reply, and others reply with the task as it is.
func asUnfinished(r probe.Reply) probe.Reply {
	cause := check.CauseOf(r.Err)
	state := r.Get(taskState).Str
	if cause == check.Silent || cause == check.Endless || state == submitted || state == working {
		r.Err = &check.Problem{Evidence: check.Evidence{Cause: Unfinished, Sent: r.Sent, Got: r.Body}}
	}
	return r
}

// expectArtifact expects a completed task whose artifacts hold the text, in any number of parts.
func expectArtifact(r probe.Reply, text string) error {
	got := textAt(r, "result.task.artifacts.#.parts.#.text")
	return check.First(
		r.Equal(taskState, completed),
		r.Expect(got == text, fmt.Sprintf("result.task.artifacts[].parts[].text = %q", text)),
	)
}

var cardExercise = Exercise{
	Section: "11.2", ID: "card", Core: true, start: startAgent,
	rules: []rule{
		{id: "card.fields", spec: a2aSpec + "4.4.1", run: cardFields},
		{id: "card.url", spec: a2aSpec + "8.3", run: cardURL},
		{id: "card.skill", spec: a2aSpec + "4.4.1", run: cardSkill},
	},
}

func cardFields(ctx context.Context, a *attempt) error {
	// We name every missing field at once. The checker stops at the first.
	err := a.a2a.Card.Has(
		"name: string", "description: string", "version: string", "capabilities: object",
		"defaultInputModes.0: string", "defaultOutputModes.0: string",
		"supportedInterfaces.0: object", "skills.0: object",
	)
	if err != nil {
		return err
	}
	card := a.a2a.Card
	err = check.First(
		expectText(card, "name"), expectText(card, "description"), expectText(card, "version"),
		expectText(card, "skills.#.name"), expectText(card, "skills.#.description"),
		expectWholeMode(card, "defaultInputModes"), expectWholeMode(card, "defaultOutputModes"),
	)
	if err != nil {
		return err
	}
	return a.inspectCard(ctx, "a2a.card-fields")
}

// expectWholeMode notices "text/plain" in place of ["text/plain"], which Python splits into letters.
func expectWholeMode(card probe.Reply, path string) error {
	return check.WithCause(Letters, card.Expect(len(card.Get(path+".0").Str) != 1, path+` = ["text/plain"]`))
}

func cardURL(ctx context.Context, a *attempt) error {
	card := a.a2a.Card
	chosen := probe.Reply{Sent: card.Sent, Body: card.Get(`supportedInterfaces.#(protocolBinding=="JSONRPC")`).Raw}
	if chosen.Body == "" {
		chosen.Body = card.Get("supportedInterfaces.0").Raw
	}
	err := check.First(
		check.WithCause(BindingName, chosen.Equal("protocolBinding", "JSONRPC")),
		chosen.Expect(a.a2a.Version == "1.0", `protocolVersion = "1.0"`),
	)
	if err != nil {
		return err
	}
	return a.inspectCard(ctx, "a2a.card-url", "a2a.card-version")
}

func cardSkill(_ context.Context, a *attempt) error {
	card := a.a2a.Card
	return card.Expect(card.Get(`skills.#(id=="greet")`).Exists(), `skills[].id = "greet"`)
}

// inspectCard runs "protocols check" on the agent, and expects the named checks to pass.
func (a *attempt) inspectCard(ctx context.Context, ids ...string) error {
	report, err := rules.Inspect(ctx, a.url+probe.CardPath, &rules.Options{Probe: a.Probe, Protocol: wire.A2A})
	if err != nil {
		return err
	}
	for _, result := range report.Results {
		counts := slices.Contains(ids, result.ID) || report.Protocol == ""
		if counts && result.Verdict != check.Pass {
			return &check.Problem{Evidence: result.Evidence}
		}
	}
	return nil
}

var taskExercise = Exercise{
	Section: "11.2", ID: "task", start: startAgent,
	rules: []rule{
		{id: "task.completed", spec: a2aSpec + "3.1.1", run: taskCompleted},
		{id: "task.artifact", spec: a2aSpec + "3.7", run: taskArtifact},
	},
}

func taskCompleted(ctx context.Context, a *attempt) error {
	r := send(ctx, a.a2a, randomWord())
	err := r.Equal(taskState, completed)
	if r.Get("result.message").Exists() {
		return check.WithCause(NoTask, err)
	}
	return err
}

func taskArtifact(ctx context.Context, a *attempt) error {
	for _, text := range []string{randomWord(), "Hello, " + randomWord() + " 你好 42"} {
		if err := expectArtifact(send(ctx, a.a2a, text), strings.ToUpper(text)); err != nil {
			return err
		}
	}
	return nil
}

var streamExercise = Exercise{
	Section: "11.2", ID: "stream", start: startAgent,
	rules: []rule{
		{id: "stream.progress", spec: a2aSpec + "3.1.2", run: streamProgress},
		{id: "stream.cancel", spec: a2aSpec + "3.1.5", run: streamCancel},
	},
}

// streamProgress serves three pages. It holds the last one back until the agent
// has reported the first, so an agent that reports only at the end is noticed.
func streamProgress(ctx context.Context, a *attempt) error {
	pages := []string{randomWord(), randomWord(), randomWord()}
	firstReported := make(chan struct{})
	var late atomic.Bool
	var urls, want []string
	for i, page := range pages {
		want = append(want, working+" "+page)
		urls = append(urls, a.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if i == len(pages)-1 && !closedWithin(r.Context(), firstReported, a.shortTimeout()) {
				late.Store(true)
			}
			_, _ = io.WriteString(w, page)
		})))
	}
	want = append(want, completed)

	var got []string
	reported := 0 // pages so far; other events may come in between
	state := ""
	onEvent := func(event probe.Reply) bool {
		status := probe.Reply{Body: event.Get("result.*.status").Raw}
		if status.Body == "" {
			return true
		}
		state = status.Get("state").Str
		text := textAt(status, "message.parts.#.text")
		got = append(got, state+" "+text)
		if state == working && reported < len(pages) && strings.Contains(text, pages[reported]) {
			reported++
			if reported == 1 {
				close(firstReported)
			}
		}
		return true
	}
	r := asUnfinished(a.a2a.Stream(ctx, "SendStreamingMessage", a.a2a.Message(strings.Join(urls, " "), ""), onEvent))
	if len(got) > 0 {
		r.Body = strings.Join(got, "\n")
		r.Status = 0
	}
	return check.First(
		r.Expect(reported == len(pages), strings.Join(want, "\n")),
		check.WithCause(Unfinished, r.Expect(state != working, completed)),
		r.Expect(state == completed, completed),
		check.WithCause(Late, r.Expect(!late.Load(), "")),
	)
}

// streamCancel cancels a task in the middle of a download that never ends.
// Whatever the task's state says, the work has stopped only if the agent hangs up.
func streamCancel(ctx context.Context, a *attempt) error {
	started := make(chan struct{})
	dropped := make(chan struct{})
	var first sync.Once
	url := a.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		first.Do(func() {
			close(started)
			<-r.Context().Done()
			close(dropped)
		})
	}))
	r := sendWithoutWaiting(ctx, a.a2a, url)
	if err := r.Has(taskID + ": string"); err != nil {
		return err
	}
	if !closedWithin(ctx, started, a.Timeout) {
		return r.Expect(false, "GET "+url)
	}

	// An SDK may not answer CancelTask until the work has stopped.
	soon, cancel := context.WithTimeout(ctx, a.shortTimeout())
	defer cancel()
	r = a.a2a.Call(soon, "CancelTask", probe.Object{"id": r.Get(taskID).Str})
	download := probe.Reply{Sent: r.Sent, Body: "GET " + url + ": open"}
	return check.First(
		download.Expect(closedWithin(soon, dropped, a.shortTimeout()), "GET "+url+": closed"),
		r.Equal("result.status.state", "TASK_STATE_CANCELED"),
	)
}

var inputExercise = Exercise{
	Section: "11.2", ID: "input", start: startAgent,
	rules: []rule{
		{id: "input.asks", spec: a2aSpec + "3.4", run: inputAsks},
		{id: "input.resumes", spec: a2aSpec + "3.4", run: placeOrders(0)},
		{id: "input.apart", spec: a2aSpec + "3.4", run: placeOrders(1, 0, 2)},
	},
}

func inputAsks(ctx context.Context, a *attempt) error {
	return expectQuestion(send(ctx, a.a2a, randomWord()))
}

func expectQuestion(r probe.Reply) error {
	return check.First(
		r.Equal(taskState, "TASK_STATE_INPUT_REQUIRED"),
		expectText(r, statusText),
	)
}

// placeOrders opens one task for each number, all in the same context. Only then
// does it answer their questions, in the order that the numbers give.
func placeOrders(answerOrder ...int) step {
	return func(ctx context.Context, a *attempt) error {
		contextID := "" // The agent chooses it, in its first reply.
		var dishes, tasks []string
		for range answerOrder {
			dish := "Beijing 烤鸭 " + randomWord()
			r := a.sendInContext(ctx, dish, contextID, "")
			if err := expectQuestion(r); err != nil {
				return err
			}
			contextID = r.Get("result.task.contextId").Str
			dishes = append(dishes, dish)
			tasks = append(tasks, r.Get(taskID).Str)
		}
		for _, i := range answerOrder {
			count := strconv.Itoa(2 + rand.N(98))
			r := a.sendInContext(ctx, count, contextID, tasks[i])
			if err := check.First(expectArtifact(r, count+" x "+dishes[i]), r.Equal(taskID, tasks[i])); err != nil {
				return err
			}
		}
		return nil
	}
}

var teamExercise = Exercise{
	Section: "11.2", ID: "team",
	rules: []rule{
		{id: "team.skill", run: askTeam(false)},
		{id: "team.parallel", run: askTeam(true)},
	},
}

// askTeam plays five agents, of which three have the skill. If waitForAll is
// set, they answer only once all three have been asked.
func askTeam(waitForAll bool) step {
	return func(ctx context.Context, a *attempt) error {
		skill := randomWord()
		question := randomWord()
		skillsOfAgents := [][]string{
			{skill, randomWord()},
			{randomWord(), skill},
			{skill},
			{randomWord(), skill + "-pro"}, // It only looks like the skill.
			{randomWord()},
		}
		const wantedCalls = 3

		var calls atomic.Int32
		allAsked := make(chan struct{})
		var urls, answers []string
		for _, i := range rand.Perm(len(skillsOfAgents)) {
			answer := "not-my-skill"
			if slices.Contains(skillsOfAgents[i], skill) {
				answer = randomWord()
				answers = append(answers, answer)
			}
			urls = append(urls, a.serve(teamMember(skillsOfAgents[i], func(ctx context.Context, text string) string {
				if calls.Add(1) == wantedCalls {
					close(allAsked)
				}
				if text != question {
					return "not-the-question"
				}
				if waitForAll && !closedWithin(ctx, allAsked, a.shortTimeout()/2) {
					return "asked-alone"
				}
				return answer
			})))
		}
		a.setenv("AGENTS", strings.Join(urls, " "))
		r := a.run(ctx, skill+" "+question)
		counted := probe.Reply{Sent: r.Sent, Body: fmt.Sprint("SendMessage × ", calls.Load())}
		return check.First(
			expectLines(r, answers...),
			counted.Expect(calls.Load() == wantedCalls, fmt.Sprint("SendMessage × ", wantedCalls)),
		)
	}
}

// teamMember is a very small agent: it has a card, and answers each message with a message.
func teamMember(skills []string, answer func(ctx context.Context, text string) string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+probe.CardPath, func(w http.ResponseWriter, r *http.Request) {
		var offered []probe.Object
		for _, id := range skills {
			offered = append(offered, probe.Object{"id": id, "name": "A skill", "description": "A skill", "tags": []string{"team"}})
		}
		endpoint := probe.Object{"url": "http://" + r.Host + "/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
		writeJSON(w, probe.Object{
			"name":                "member",
			"description":         "One of a team",
			"version":             "1",
			"capabilities":        probe.Object{},
			"defaultInputModes":   []string{"text/plain"},
			"defaultOutputModes":  []string{"text/plain"},
			"supportedInterfaces": []probe.Object{endpoint},
			"skills":              offered,
		})
	})
	mux.HandleFunc("POST /a2a", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(io.LimitReader(r.Body, probe.MaxOutput)) // A body that was cut short has no question in it.
		call := probe.Reply{Body: string(body)}
		text := answer(r.Context(), textAt(call, "params.message.parts.#.text"))
		writeJSON(w, probe.Object{"jsonrpc": "2.0", "id": call.Get("id").Value(), "result": probe.Object{"message": agentMessage(text)}})
	})
	return mux
}
