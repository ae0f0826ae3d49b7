// Package unitagent is an A2A 1.0 agent that converts between units.
//
// It knows units but cannot count, so it is a client as well as a server: it
// finds an agent with the skill "arithmetic" and hands that one the sum. Read
// agent.go first; units.go turns a question into the sum.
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

// needs is the skill that it looks for in others. A name on a card is all that
// it shares with the math agent, so any agent with that skill will do.
const needs = "arithmetic"

// Card returns what the agent tells the world about itself.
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

// New returns an agent that looks for help at these addresses, through client.
func New(client *http.Client, addresses []string) a2asrv.AgentExecutor {
	// Cards are read for each task, so that agents may come and go.
	delegate := func(ctx context.Context, sum string) (string, error) {
		helper, err := remote.Discover(ctx, client, addresses).WithSkill(needs)
		if err != nil {
			log.Error(ctx, "looking for help", err) // not for the caller: it names our peers
			return "", fmt.Errorf("no agent offers the skill %q", needs)
		}
		return helper.Ask(ctx, sum) // canceling our task cancels the helper's
	}

	return a2asrv.AgentExecutorFunc(func(ctx context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			status := func(state a2a.TaskState, text string) bool {
				return yield(tasks.Status(req, state, text), nil)
			}
			if !yield(tasks.Submitted(req), nil) {
				return
			}
			sum, symbol, err := parse(tasks.Text(req.Message))
			if err != nil {
				status(a2a.TaskStateRejected, err.Error())
				return
			}
			if !status(a2a.TaskStateWorking, "delegating "+sum) {
				return
			}
			answer, err := delegate(ctx, sum)
			if err != nil {
				status(a2a.TaskStateFailed, "delegating "+sum+": "+err.Error())
				return
			}

			// The unit goes before any remark, such as "(rounded; exactly 1/3)".
			number, remark, _ := strings.Cut(answer, " ")
			result := a2a.NewArtifactEvent(req, a2a.NewTextPart(strings.TrimSpace(number+" "+symbol+" "+remark)))
			result.Artifact.Name, result.LastChunk = "answer", true
			if yield(result, nil) {
				status(a2a.TaskStateCompleted, "")
			}
		}
	})
}
