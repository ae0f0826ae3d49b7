// Package unitagent is an A2A 1.0 agent that converts between units.
//
// It knows units but does no arithmetic, so it is a client as well as a server: it
// finds an agent with the skill "arithmetic" and asks that agent. Read agent.go
// first. units.go turns a question into an arithmetic expression.
package unitagent

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/log"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
)

// Skill is the id by which other agents find this one.
const Skill = "unit-conversion"

// helperSkill is the skill that it looks for in other agents. It knows nothing
// else about the math agent, so any agent with this skill will do.
const helperSkill = "arithmetic"

// Card returns the agent card.
func Card() *a2a.AgentCard {
	return &a2a.AgentCard{
		Name:               "unit-agent",
		Description:        "Converts between units.",
		Version:            "1.0.0",
		Capabilities:       a2a.AgentCapabilities{Streaming: true, PushNotifications: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		Skills: []a2a.AgentSkill{{
			ID:          Skill,
			Name:        "Unit conversion",
			Description: "Length, mass, time and temperature.",
			Tags:        []string{"units"},
			Examples:    []string{"5 miles in km", "3 斤等于多少克"},
		}},
	}
}

type agent struct {
	client    *http.Client
	addresses []string
}

// New returns an agent that looks for a helper at these addresses, through client.
func New(client *http.Client, addresses []string) a2asrv.AgentExecutor {
	return a2asrv.AgentExecutorFunc(agent{client: client, addresses: addresses}.execute)
}

func (a agent) execute(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		setStatus := func(state a2a.TaskState, text string) bool {
			return yield(tasks.Status(req, state, text), nil)
		}
		if !yield(tasks.Submitted(req), nil) {
			return
		}
		expression, symbol, err := readQuestion(req.Message)
		if err != nil {
			setStatus(a2a.TaskStateRejected, err.Error())
			return
		}

		if !setStatus(a2a.TaskStateWorking, "delegating "+expression) {
			return
		}
		answer, err := a.delegate(ctx, expression)
		if err != nil {
			setStatus(a2a.TaskStateFailed, "delegating "+expression+": "+err.Error())
			return
		}

		// The unit goes before any remark, such as "(rounded; exactly 1/3)".
		number, remark, _ := strings.Cut(answer, " ")
		text := strings.TrimSpace(number + " " + symbol + " " + remark)
		result := a2a.NewArtifactEvent(req, a2a.NewTextPart(text))
		result.Artifact.Name = "answer"
		result.LastChunk = true
		if yield(result, nil) {
			setStatus(a2a.TaskStateCompleted, "")
		}
	}
}

// readQuestion parses the one part of a message that asks for a conversion.
func readQuestion(message *a2a.Message) (expression, symbol string, err error) {
	question, err := tasks.Request(message, func(text string) error {
		_, _, err := parse(text)
		return err
	})
	if err != nil {
		return "", "", err
	}
	return parse(question)
}

// delegate asks a helper. Canceling our task ends ctx, which cancels the helper's task.
func (a agent) delegate(ctx context.Context, expression string) (string, error) {
	// The cards are read for each task, so helpers may start and stop at any time.
	helper, err := remote.Discover(ctx, a.client, a.addresses).WithSkill(helperSkill)
	if err != nil {
		log.Error(ctx, "looking for a helper", err) // It names addresses, so our caller does not get it.
		return "", fmt.Errorf("no agent offers the skill %q", helperSkill)
	}
	answer, err := helper.Ask(ctx, expression)
	return answer, withoutAddress(ctx, err)
}
