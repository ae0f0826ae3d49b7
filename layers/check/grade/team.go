package grade

// This file grades 11.2/team, a client that asks several agents at once.

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
)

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

// teamMember is an agent that answers each message with a message.
func teamMember(skills []string, answer func(ctx context.Context, text string) string) http.Handler {
	return agentHandler(skills, func(ctx context.Context, text string) probe.Object {
		return probe.Object{"message": agentMessage(answer(ctx, text))}
	})
}
