package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/remote"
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
		{ID: "compare", Core: true, Question: "123 + 456", Answer: "579", play: stackCompare},
	},
}

func stackAll(ctx context.Context, s *stage) error {
	math, err := stack.New(demoIdentity("math"), s.mathCalculator, &auth.Options{Resolver: s.resolver("math")})
	if err != nil {
		return err
	}
	s.keep(abandon(math.Close))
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
	// All the glue, on the caller's side: an A2A client on a signing HTTP client.
	as := func(site string) (*remote.Agent, error) {
		return remote.New(ctx, auth.NewClient(s.publish(site), s.Client(site)), card)
	}

	s.step("ask")
	alice, err := as("alice")
	if err != nil {
		return err
	}
	task, err := send(ctx, alice, request(s.question))
	answer, err := answerOf(task, err)
	if err != nil {
		return err
	}

	s.step("owner")
	mallory, err := as("mallory")
	if err != nil {
		return err
	}
	if _, err := mallory.GetTask(ctx, &a2a.GetTaskRequest{ID: task.ID}); !errors.Is(err, a2a.ErrTaskNotFound) {
		return errors.Join(errors.New("another DID should not find the task"), err)
	}
	return s.conclude(answer)
}

func stackCompare(ctx context.Context, s *stage) error {
	var rows [][]string
	for _, way := range []struct {
		protocol wire.Protocol
		meet     func(context.Context) (asker, error)
	}{{wire.MCP, s.byMCP}, {wire.A2A, s.byA2A}, {wire.ANP, s.byANP}} {
		s.step(string(way.protocol))
		ask, err := way.meet(ctx)
		if err != nil {
			return err
		}
		counted := 0
		for _, nth := range []string{"#1", "#2"} {
			answer, err := ask()
			if err == nil {
				err = s.conclude(answer)
			}
			if err != nil {
				return err
			}
			frames := slices.DeleteFunc(s.frames(), func(f wire.Frame) bool { return f.Protocol != way.protocol })
			rows = append(rows, append([]string{strings.ToUpper(string(way.protocol)) + " " + nth}, cost(frames[counted:])...))
			counted = len(frames)
		}
	}
	s.step("count")
	s.current().Rows = rows
	return nil
}

// cost counts the round trips, bytes and time in frames.
func cost(frames []wire.Frame) []string {
	if len(frames) == 0 { // A bare number takes no tool call.
		return []string{"0", "-", "-"}
	}
	trips, size := 0, 0
	for _, frame := range frames {
		size += frame.Size()
		if frame.Kind == wire.Request {
			trips++
		}
	}
	took := frames[len(frames)-1].At - frames[0].At
	return []string{fmt.Sprint(trips), fmt.Sprintf("%.1f kB", float64(size)/1000), fmt.Sprintf("%.2f ms", took.Seconds()*1000)}
}

// An asker puts the scene's question to a server that has been found already.
type asker func() (answer string, err error)

func (s *stage) byMCP(ctx context.Context) (asker, error) {
	session, err := s.calculator(ctx, "host", "")
	return func() (string, error) { return stack.Solve(ctx, session, s.question) }, err
}

func (s *stage) byA2A(ctx context.Context) (asker, error) {
	session, err := s.calculator(ctx, "agent", "") // Started first, as the ANP agent's is.
	if err != nil {
		return nil, err
	}
	if err := s.serveMath("agent", func(context.Context) (*host.Session, error) { return session, nil }); err != nil {
		return nil, err
	}
	math, err := remote.Find(ctx, s.Client("you"), "https://agent.example")
	return func() (string, error) { return answerOf(send(ctx, math, request(s.question))) }, err
}

func (s *stage) byANP(ctx context.Context) (asker, error) {
	math, err := s.openANP(ctx, auth.Options{})
	return func() (string, error) { return s.askANP(ctx, math) }, err
}
