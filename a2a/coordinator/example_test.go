package coordinator_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/a2aserve"
	"example.com/protocols/a2a/coordinator"
	"example.com/protocols/a2a/internal/a2atest"
	"example.com/protocols/a2a/mathagent"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/a2a/unitagent"
	"example.com/protocols/mcp/calculator"
)

func Example() {
	ctx := context.Background()
	agent := mathagent.New(mathagent.InProcess(calculator.New()))
	defer agent.Close()
	math := httptest.NewServer(a2atest.Must(a2aserve.New(agent, mathagent.Card(), nil)))
	defer math.Close()
	units := httptest.NewServer(a2atest.Must(a2aserve.New(unitagent.New(nil, []string{math.URL}), unitagent.Card(), nil)))
	defer units.Close()

	team := coordinator.New(ctx, nil, []string{units.URL, math.URL})
	outcomes := team.Series(ctx,
		coordinator.Job{Skill: "arithmetic", Question: "2 + 3"},
		coordinator.Job{Skill: "unit-conversion", Question: "{previous} miles in km"},
		coordinator.Job{Skill: "translation", Question: "{previous}"},
		coordinator.Job{Skill: "arithmetic", Question: "1 + 1"},
	)
	outcomes = append(outcomes, team.Parallel(ctx,
		coordinator.Job{Skill: "math", Question: "1 / 0"},
		coordinator.Job{Skill: "math", Question: "6 * 7"},
	)...)
	for _, outcome := range outcomes {
		if outcome.Err != nil {
			fmt.Println(outcome.Err)
		} else {
			fmt.Println(outcome.Agent, "says", outcome.Answer)
		}
	}
	// Output:
	// math-agent says 5
	// unit-agent says 8.04672 km
	// no agent offers the skill "translation"
	// skipped: an earlier job failed
	// failed: divide: cannot divide by zero
	// math-agent says 42
}

func TestParallelJobsOverlapDespiteAMissingAgent(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	site := a2atest.Serve(t, a2atest.Script(func(_ context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
		both.Done()
		both.Wait()
		emit(tasks.Status(req, a2a.TaskStateCompleted, tasks.Text(req.Message)))
	}), mathagent.Card(), nil)
	team := coordinator.New(t.Context(), nil, []string{site.URL + "/none.json", site.URL})
	got := team.Parallel(t.Context(), coordinator.Job{Skill: "math", Question: "a"}, coordinator.Job{Skill: "math", Question: "b"})
	if len(team.Missing) != 1 || got[0].Answer+got[1].Answer != "ab" {
		t.Errorf("got %+v, and missing %v", got, team.Missing)
	}
}
