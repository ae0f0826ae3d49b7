package mathagent

import (
	"errors"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/planner"
)

// readQuestion plans the caller's first message, with the missing numbers filled in
// from later ones: "12 /" and "4" make "12 / 4". The agent remembers nothing but
// the task's history, so a paused task can be answered even after a restart.
func readQuestion(task *a2a.Task) (*planner.Plan, error) {
	question, err := tasks.Request(task.History[0], checkQuestion)
	if err != nil {
		return nil, err
	}
	for _, reply := range tasks.Replies(task) {
		question = withNumber(question, reply)
	}
	plan, err := planner.Parse(question)
	if err != nil {
		return nil, err
	}
	// A number alone is probably the end of another part, as in "15% of", "200".
	isOnlyANumber := plan.Next() == nil
	if isOnlyANumber && len(task.History[0].Parts) > 1 {
		return nil, errors.New("the question must be in one part, such as: 123 + 456")
	}
	return plan, nil
}

// checkQuestion accepts a question, also one that lacks a number.
func checkQuestion(text string) error {
	_, err := planner.Parse(text)
	if _, ok := errors.AsType[*planner.MissingNumberError](err); ok {
		return nil
	}
	return err
}

// withNumber fills in the first missing number. If the reply is not one number, the
// number stays missing and the agent asks again.
func withNumber(question string, reply *a2a.Message) string {
	number, err := tasks.Request(reply, func(text string) error {
		_, err := planner.Supply(question, text)
		return err
	})
	if err != nil {
		return question
	}
	filled, err := planner.Supply(question, number)
	if err != nil {
		return question
	}
	return filled
}
