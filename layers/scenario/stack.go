package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/layers/stack"
	"example.com/protocols/layers/wire"
	"example.com/protocols/mcp/host"
)

var stackSection = Section{
	ID:        "11.4",
	Revisions: slices.Concat(anpSection.Revisions, a2aSection.Revisions),
	Source:    "layers/stack/stack.go",
	Diagram:   "stack",
	Scenes: []Scene{
		{ID: "stack", Core: true, Question: "123 + 456", Answer: "579", play: stackAll},
		{ID: "compare", Question: "123 + 456", Answer: "579", play: stackCompare},
	},
}

func stackAll(ctx context.Context, s *stage) error {
	math, err := stack.New(demoIdentity("math"), s.mathCalculator, &auth.Options{Resolver: s.resolver("math")})
	if err != nil {
		return err
	}
	s.onClose(closeNow(math.Close))
	s.Handle(wire.ANP, "math.example/", math)
	s.Handle(wire.A2A, "math.example"+stack.Path, math)
	s.Handle(wire.A2A, "math.example"+stack.Path+"/", math)

	s.step("find")
	client, item, err := s.discover(ctx, nil)
	if err != nil {
		return err
	}
	description, err := client.Describe(ctx, item.URL)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(description.Interfaces, func(i agent.Interface) bool { return i.Protocol == "A2A" })
	if i < 0 {
		return errors.New("the agent lists no A2A interface")
	}
	card, _, err := remote.ReadCard(ctx, s.Client("alice"), description.Interfaces[i].URL)
	if err != nil {
		return err
	}
	// The caller needs only an A2A client whose HTTP client signs each request.
	connectAs := func(site string) (*remote.Agent, error) {
		return remote.New(ctx, auth.NewClient(s.publishDID(site), s.Client(site)), card)
	}

	s.step("ask")
	alice, err := connectAs("alice")
	if err != nil {
		return err
	}
	task, err := s.completeTask(ctx, alice)
	if err != nil {
		return err
	}

	s.step("owner")
	mallory, err := connectAs("mallory")
	if err != nil {
		return err
	}
	if _, err := mallory.GetTask(ctx, &a2a.GetTaskRequest{ID: task.ID}); !errors.Is(err, a2a.ErrTaskNotFound) {
		return errors.Join(errors.New("another DID should not find the task"), err)
	}
	return s.checkAnswer(tasks.Text(task))
}

// askFunc sends the scene's question to a server that has been found already.
type askFunc func() (answer string, err error)

// cost is what one question took.
type cost struct{ roundTrips, bytes int }

func stackCompare(ctx context.Context, s *stage) error {
	connect := map[wire.Protocol]func(context.Context) (askFunc, error){
		wire.MCP: s.connectByMCP,
		wire.A2A: s.connectByA2A,
		wire.ANP: s.connectByANP,
	}
	var rows [][]string
	for _, protocol := range []wire.Protocol{wire.MCP, wire.A2A, wire.ANP} {
		s.step(string(protocol))
		ask, err := connect[protocol](ctx)
		if err != nil {
			return err
		}
		first, err := s.measure(protocol, ask, 0)
		if err != nil {
			return err
		}
		second, err := s.measure(protocol, ask, len(s.stepFrames(protocol)))
		if err != nil {
			return err
		}

		// The narration draws these two conclusions, so check them for this question.
		if first.roundTrips <= second.roundTrips {
			return fmt.Errorf("the first question by %s should be the one with more round trips", protocol)
		}
		if protocol == wire.MCP {
			s.setValue("operations", second.roundTrips)
		} else if err := expect("the number of round trips to an agent", second.roundTrips, 1); err != nil {
			return err
		}
		name := strings.ToUpper(string(protocol))
		rows = append(rows, first.row(name+" #1"), second.row(name+" #2"))
	}
	s.step("count")
	s.currentStep().Rows = rows
	return nil
}

// measure asks the question, and returns the cost of the current step's frames
// of one protocol. It leaves out the first skip frames.
func (s *stage) measure(protocol wire.Protocol, ask askFunc, skip int) (cost, error) {
	answer, err := ask()
	if err != nil {
		return cost{}, err
	}
	var total cost
	for _, frame := range s.stepFrames(protocol)[skip:] {
		total.bytes += frame.Size()
		if frame.Kind == wire.Request {
			total.roundTrips++
		}
	}
	return total, s.checkAnswer(answer)
}

func (c cost) row(name string) []string {
	return []string{name, strconv.Itoa(c.roundTrips), fmt.Sprintf("%.1f kB", float64(c.bytes)/1000)}
}

func (s *stage) connectByMCP(ctx context.Context) (askFunc, error) {
	session, err := s.startCalculator(ctx, "alice", "")
	if err != nil {
		return nil, err
	}
	return func() (string, error) { return stack.Solve(ctx, session, s.question) }, nil
}

func (s *stage) connectByA2A(ctx context.Context) (askFunc, error) {
	calculator := func(ctx context.Context) (*host.Session, error) { return s.startCalculator(ctx, "agent", "") }
	if err := s.serveMath("agent", calculator); err != nil {
		return nil, err
	}
	math, err := remote.Find(ctx, s.Client("alice"), "https://agent.example")
	if err != nil {
		return nil, err
	}
	return func() (string, error) { return s.askA2A(ctx, math) }, nil
}

func (s *stage) connectByANP(ctx context.Context) (askFunc, error) {
	math, err := s.openANP(ctx, auth.Options{})
	if err != nil {
		return nil, err
	}
	return func() (string, error) { return s.askANP(ctx, math) }, nil
}
