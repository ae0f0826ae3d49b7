// Package coordinator shares work among A2A agents.
//
// [New] reads their cards, and each [Job] goes to an agent with the skill that
// it names, in [Coordinator.Series] or in [Coordinator.Parallel]. A2A has no
// notion of a team: a coordinator is just a client of several agents.
package coordinator

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/protocols/a2a/remote"
)

// A Job is a question for any agent that has a skill.
type Job struct {
	Skill    string // a skill's id, or one of its tags
	Question string
}

// An Outcome is the result of one job. Each has its own error, so that one failed
// agent does not lose the answers of the others.
type Outcome struct {
	Job
	Agent  string // the name of the agent that took it, if one did
	Answer string
	Err    error
}

// Previous is replaced, in a question of a series, by the answer before it. That
// is the whole text, including any unit or remark such as "(rounded; …)".
const Previous = "{previous}"

// ErrSkipped is the outcome of a job that comes after a failure in a series.
var ErrSkipped = errors.New("skipped: an earlier job failed")

// maxParallel is how many jobs run at once.
const maxParallel = 16

// Coordinator routes jobs to the agents of its directory.
type Coordinator struct {
	*remote.Directory
}

// New reads the card at each address, through client. An agent that cannot be
// found is listed in Missing, and only the jobs that needed it fail. The client's
// Timeout limits each reply, as package remote describes.
func New(ctx context.Context, client *http.Client, addresses []string) *Coordinator {
	return &Coordinator{Directory: remote.Discover(ctx, client, addresses)}
}

// Do gives one job to the first agent that has its skill.
func (c *Coordinator) Do(ctx context.Context, job Job) Outcome {
	agent, err := c.WithSkill(job.Skill)
	if err != nil {
		return Outcome{Job: job, Err: err}
	}
	answer, err := agent.Ask(ctx, job.Question)
	return Outcome{Job: job, Agent: agent.Card().Name, Answer: answer, Err: err}
}

// Series does the jobs one after another, and skips the rest once one fails.
func (c *Coordinator) Series(ctx context.Context, jobs ...Job) []Outcome {
	outcomes := make([]Outcome, len(jobs))
	var last Outcome
	for i, job := range jobs {
		if last.Err != nil {
			outcomes[i] = Outcome{Job: job, Err: ErrSkipped}
			continue
		}
		job.Question = strings.ReplaceAll(job.Question, Previous, last.Answer)
		last = c.Do(ctx, job)
		outcomes[i] = last
	}
	return outcomes
}

// Parallel does the jobs at the same time, and returns their outcomes in order.
func (c *Coordinator) Parallel(ctx context.Context, jobs ...Job) []Outcome {
	outcomes := make([]Outcome, len(jobs))
	var group errgroup.Group
	group.SetLimit(maxParallel)
	for i, job := range jobs {
		group.Go(func() error {
			outcomes[i] = c.Do(ctx, job)
			return nil
		})
	}
	_ = group.Wait() // The failures are in the outcomes.
	return outcomes
}
