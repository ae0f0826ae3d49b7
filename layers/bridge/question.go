package bridge

import (
	"errors"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/a2a/tasks"
	"example.com/protocols/layers/arguments"
	"example.com/protocols/mcp/secret"
)

// A question is an MCP elicitation on its way to the task's caller.
type question struct {
	params *mcp.ElicitParams
	form   *form
	answer chan *mcp.ElicitResult // holds the one answer; never closed

	secrets *secret.Set // hidden only from the caller: the tool still gets a field's real default
}

func newQuestion(params *mcp.ElicitParams, secrets *secret.Set) *question {
	return &question{
		params:  params,
		form:    newForm(arguments.Fields(params.RequestedSchema)),
		answer:  make(chan *mcp.ElicitResult, 1),
		secrets: secrets,
	}
}

// questionKey marks, in its metadata, a status message that comes from a running
// tool. Its value is the elicitation, for a caller that is a program.
const questionKey = "elicitation"

// event pauses the task with the question.
func (q *question) event(task a2a.TaskInfoProvider, mistake error) a2a.Event {
	request := strings.TrimSpace(q.params.Message + " " + q.params.URL)
	state, howToAnswer := a2a.TaskStateInputRequired, "Answer with NAME=VALUE, or with accept, decline or cancel."
	if q.params.URL != "" { // The user gives a credential or an approval outside the task: A2A §7.6.1.
		state, howToAnswer = a2a.TaskStateAuthRequired, "Open the link, and then answer with accept. Or answer with decline or cancel."
	}
	event := tasks.Status(task, state, q.secrets.HideCertain(q.form.prompt(request, mistake)+"\n"+howToAnswer))
	event.Status.Message.Metadata = map[string]any{
		questionKey: map[string]any{
			"message":         q.params.Message, // Package host has hidden the credentials in it.
			"url":             q.secrets.HideCertain(q.params.URL),
			"requestedSchema": hideInJSON(q.params.RequestedSchema, q.secrets),
		},
	}
	return event
}

var errOtherText = errors.New("send the answer by itself, because the other text could take it back")

// read returns the answer for the tool, or nil while the caller has more to give.
// Only the word "accept", or a valid value for a field, counts as consent.
func (q *question) read(message *a2a.Message) (*mcp.ElicitResult, error) {
	part, err := findAnswer(message)
	if err != nil {
		return nil, err
	}
	action := actionOf(part)
	if action == decline || action == cancel {
		return &mcp.ElicitResult{Action: action}, nil
	}
	if len(message.Parts) > 1 && !slices.ContainsFunc(message.Parts, tasks.StartsTranscript) {
		return nil, errOtherText
	}
	if action != accept {
		if len(q.form.fields) == 0 {
			return nil, errNoAnswer
		}
		if err := q.form.fillFromAnswer(part); err != nil {
			return nil, err
		}
	}
	for _, field := range q.form.fields {
		if field.Default != nil && !q.form.has(field) {
			q.form.values[field.Name] = field.Default
		}
	}
	if len(q.form.missing()) > 0 && action == accept {
		return nil, errors.New("accept is not enough, because the question needs a value")
	}
	if len(q.form.missing()) > 0 {
		return nil, nil
	}
	return &mcp.ElicitResult{Action: accept, Content: q.form.values}, nil
}
