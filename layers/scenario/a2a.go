package scenario

import (
	"context"
	"errors"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/coordinator"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/a2a/unitagent"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/mcpserve/revision"
)

const (
	mathURL = "https://math.example"
	hookURL = "https://hook.example"
)

var a2aSection = Section{
	ID:        "11.2",
	Revisions: []string{"A2A " + string(a2a.Version), "MCP " + revision.Stateless},
	Source:    "a2a/cmd/hello/main.go",
	Diagram:   "delegate",
	Scenes: []Scene{
		{ID: "delegate", Core: true, Question: "(123 + 456) * 2", Answer: "1158", play: a2aDelegate},
		{ID: "stream", play: a2aStream},
		{ID: "input", Core: true, play: a2aInput},
		{ID: "assistant", Core: true, play: a2aAssistant},
		{ID: "cancel", play: a2aCancel},
		{ID: "team", play: a2aTeam},
		{ID: "push", play: a2aPush},
	},
}

func a2aDelegate(ctx context.Context, s *stage) error {
	s.step("card")
	math, err := s.findMath(ctx, s.mathCalculator)
	if err != nil {
		return err
	}
	s.step("send")
	answer, err := s.askA2A(ctx, math)
	if err != nil {
		return err
	}
	return s.checkAnswer(answer)
}

func a2aInput(ctx context.Context, s *stage) error {
	s.step("pause")
	math, err := s.findMath(ctx, s.mathCalculator)
	if err != nil {
		return err
	}
	paused, err := send(ctx, math, request("12 /"))
	if err != nil {
		return err
	}
	if err := expect("the state", paused.Status.State, a2a.TaskStateInputRequired); err != nil {
		return err
	}

	s.step("resume")
	reply := request("4")
	reply.Message.TaskID = paused.ID
	task, err := send(ctx, math, reply)
	if err != nil {
		return err
	}
	return errors.Join(expect("the task", task.ID, paused.ID), expect("12 / 4", tasks.Text(task), "3"))
}

func a2aStream(ctx context.Context, s *stage) error {
	s.step("stream")
	slow := s.slowCalculator()
	math, err := s.findMath(ctx, slow.connect)
	if err != nil {
		return err
	}
	var id a2a.TaskID
	for event, err := range math.SendStreamingMessage(ctx, request("1 + 2 + 3")) {
		if err != nil {
			return err
		}
		if id != "" {
			break // One step is done. Leaving the loop cuts the connection.
		}
		id = event.TaskInfo().TaskID
		slow.allow()
	}
	s.Wait() // The agent has now noticed that the connection is gone.
	if _, err := slow.waitForCall(ctx, 2); err != nil {
		return err
	}

	s.step("resubscribe")
	task := &a2a.Task{ID: id}
	for event, err := range math.SubscribeToTask(ctx, &a2a.SubscribeToTaskRequest{ID: id}) {
		if err != nil {
			return err
		}
		if current, ok := event.(*a2a.Task); ok { // The first event is the task as it is now.
			task = current
			slow.allow() // We are listening again, so the last step may run.
			continue
		}
		task, err = tasks.Apply(task, event)
		if err != nil {
			return err
		}
	}
	return expect("1 + 2 + 3", tasks.Text(task), "6")
}

func a2aCancel(ctx context.Context, s *stage) error {
	s.step("start")
	slow := s.slowCalculator()
	connect, begin := delayConnect(slow.connect)
	math, task, err := s.startTask(ctx, connect)
	if err != nil {
		return err
	}
	s.step("work")
	begin()
	call, err := slow.waitForCall(ctx, 1)
	if err != nil {
		return err
	}

	s.step("cancel")
	task, err = math.CancelTask(ctx, &a2a.CancelTaskRequest{ID: task.ID})
	if err != nil {
		return err
	}
	if _, err := receive(ctx, call.Done()); err != nil {
		return fmt.Errorf("the calculator's call was not cancelled: %w", err)
	}
	return expect("the state", task.Status.State, a2a.TaskStateCanceled)
}

func a2aTeam(ctx context.Context, s *stage) error {
	s.step("cards")
	if err := s.serveMath("math", s.mathCalculator); err != nil {
		return err
	}
	units := unitagent.New(s.Client("units"), []string{mathURL})
	if err := s.serveA2A("units", units, unitagent.Card()); err != nil {
		return err
	}
	team := coordinator.New(ctx, s.Client("boss"), []string{mathURL, "https://units.example"})
	job := func(skill, question string) coordinator.Job { return coordinator.Job{Skill: skill, Question: question} }

	s.step("series")
	series := team.Series(ctx, job(mathagent.Skill, "2 + 3"), job(unitagent.Skill, coordinator.Previous+" miles in km"))
	if err := errors.Join(series[0].Err, series[1].Err, expect("5 miles", series[1].Answer, "8.04672 km")); err != nil {
		return err
	}

	s.step("parallel")
	parallel := team.Parallel(ctx, job(mathagent.Skill, "6 * 7"), job(mathagent.Skill, "1 / 0"), job(unitagent.Skill, "2 kg in g"))
	for _, outcome := range parallel {
		result := "✓ " + outcome.Answer
		if outcome.Err != nil {
			result = "✗ " + outcome.Err.Error()
		}
		s.addRow(outcome.Question, outcome.Agent, result)
	}
	if parallel[1].Err == nil {
		return errors.New("1 / 0 should be a failed task")
	}
	return errors.Join(expect("6 * 7", parallel[0].Answer, "42"), expect("2 kg", parallel[2].Answer, "2000 g"))
}

func a2aPush(ctx context.Context, s *stage) error {
	heard := make(chan a2a.Event, 8)
	s.Handle(wire.A2A, "hook.example/", webhook(heard))

	s.step("start")
	connect, begin := delayConnect(s.mathCalculator)
	math, task, err := s.startTask(ctx, connect)
	if err != nil {
		return err
	}
	s.step("register")
	if _, err := math.CreateTaskPushConfig(ctx, &a2a.PushConfig{TaskID: task.ID, URL: hookURL + "/events"}); err != nil {
		return err
	}

	s.step("notify")
	begin()
	for tasks.Running(task.Status.State) {
		event, err := receive(ctx, heard)
		if err != nil {
			return err
		}
		task, err = tasks.Apply(task, event)
		if err != nil {
			return err
		}
	}
	return errors.Join(expect("6 * 7", tasks.Text(task), "42"), s.waitForReplies(ctx))
}

func request(text string) *a2a.SendMessageRequest {
	return &a2a.SendMessageRequest{Message: a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart(text))}
}

// send is SendMessage, for an agent that always answers with a task.
func send(ctx context.Context, agent *remote.Agent, req *a2a.SendMessageRequest) (*a2a.Task, error) {
	result, err := agent.SendMessage(ctx, req)
	if err != nil {
		return nil, err
	}
	task, ok := result.(*a2a.Task)
	if !ok {
		return nil, errors.New("the reply is not a task")
	}
	return task, nil
}

// startTask gives the math agent a sum, and does not wait for the answer.
func (s *stage) startTask(ctx context.Context, calculator mathagent.Connect) (*remote.Agent, *a2a.Task, error) {
	math, err := s.findMath(ctx, calculator)
	if err != nil {
		return nil, nil, err
	}
	req := request("6 * 7")
	req.Config = &a2a.SendMessageConfig{ReturnImmediately: true}
	task, err := send(ctx, math, req)
	return math, task, err
}

// findMath starts the math agent and reads its card.
func (s *stage) findMath(ctx context.Context, calculator mathagent.Connect) (*remote.Agent, error) {
	if err := s.serveMath("math", calculator); err != nil {
		return nil, err
	}
	return remote.Find(ctx, s.Client("you"), mathURL)
}
