package grade

// This file grades 11.2/team, a client that asks several agents at once.

import (
	"context"
	"fmt"
	"io"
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

// teamMember is a very small agent: it has a card, and answers each message with a message.
func teamMember(skills []string, answer func(ctx context.Context, text string) string) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+probe.CardPath, func(w http.ResponseWriter, r *http.Request) {
		var offered []probe.Object
		for _, id := range skills {
			offered = append(offered, probe.Object{"id": id, "name": "A skill", "description": "A skill", "tags": []string{"team"}})
		}
		endpoint := probe.Object{"url": "http://" + r.Host + "/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
		writeJSON(w, probe.Object{
			"name":                "member",
			"description":         "One of a team",
			"version":             "1",
			"capabilities":        probe.Object{},
			"defaultInputModes":   []string{"text/plain"},
			"defaultOutputModes":  []string{"text/plain"},
			"supportedInterfaces": []probe.Object{endpoint},
			"skills":              offered,
		})
	})
	mux.HandleFunc("POST /a2a", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(io.LimitReader(r.Body, probe.MaxOutput)) // A body that was cut short has no question in it.
		call := probe.Reply{Body: string(body)}
		text := answer(r.Context(), textAt(call, "params.message.parts.#.text"))
		writeJSON(w, probe.Object{"jsonrpc": "2.0", "id": call.Get("id").Value(), "result": probe.Object{"message": agentMessage(text)}})
	})
	return mux
}
