package grade

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/mcp/host"
)

// This file judges the requests that a program has sent to the played model.

// expectNoRefusal reports a request that a real provider would have refused.
func (m *playedModel) expectNoRefusal() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.refusal == nil {
		return nil
	}
	return &check.Problem{Evidence: check.Evidence{Cause: ModelRefused, Got: m.refusal.Error()}}
}

// expectFollowed expects the model to have been told the result of every call in the script.
// ended is the error with which the program ended, if it did not end well.
func (m *playedModel) expectFollowed(s *script, ended error) error {
	if err := m.expectNoRefusal(); err != nil {
		return err
	}
	requests := m.requestsFor(s)
	if len(requests) == 0 {
		asked := fmt.Sprintf(`POST $OPENAI_BASE_URL/chat/completions: messages[] = {"role":"user","content":%q}`, s.question)
		return check.First(ended, check.WithCause(NotAsked, probe.Reply{Sent: s.question}.Expect(false, asked)))
	}
	for i, calls := range s.turns {
		if i+1 >= len(requests) {
			return stoppedAfter(calls, ended)
		}
		// The model remembers nothing, so its last request must have the earlier turns too.
		for _, call := range calls {
			last := requests[len(requests)-1]
			ranOnce := check.WithCause(RanTwice, m.expectRuns(call, 1))
			if err := check.First(expectResult(requests[i+1], call), expectResult(last, call), ranOnce); err != nil {
				return err
			}
		}
	}
	return ended
}

// stoppedAfter reports a program that never came back with the results of these calls.
func stoppedAfter(calls []scriptedCall, ended error) error {
	evidence := check.Evidence{Cause: NoResults}
	if ended != nil {
		evidence.Got = check.EvidenceOf(ended).Got
		evidence.Stderr = check.EvidenceOf(ended).Stderr
	}
	for _, call := range calls {
		evidence.Sent += call.evidence() + "\n"
	}
	return &check.Problem{Evidence: evidence}
}

// expectResult expects a request to have a call as the model made it, and then its result.
func expectResult(request host.Request, call scriptedCall) error {
	r := probe.Reply{Sent: call.evidence(), Body: transcript(request)}
	i := slices.IndexFunc(request.Messages, func(message host.Message) bool { return message.CallID == call.ID })
	if i < 0 {
		return r.Expect(false, "tool "+call.ID+`: "…"`)
	}
	for _, message := range request.Messages {
		for _, sentBack := range message.Calls {
			if sentBack.ID == call.ID && call.HasValidArguments() && sentBack.String() != call.String() {
				r.Body = "assistant: " + sentBack.String()
				return check.WithCause(CallChanged, r.Expect(false, "assistant: "+call.String()))
			}
		}
	}
	return call.expectText(request.Messages[i].Text)
}

func (c scriptedCall) evidence() string {
	return strings.TrimSpace("tool_calls: " + c.String() + "\n" + c.outcome)
}

// expectText judges the text of the call's result.
func (c scriptedCall) expectText(text string) error {
	r := probe.Reply{Sent: c.evidence(), Body: fmt.Sprintf("tool: %q", text)}
	words := strings.Join(slices.Concat([]string{""}, c.want, []string{""}), "…")
	ownWords := text
	for _, word := range c.want {
		if !strings.Contains(text, word) {
			return r.Expect(false, `tool: "`+words+`"`)
		}
		ownWords = strings.ReplaceAll(ownWords, word, "")
	}
	if !c.fails {
		return check.WithCause(FalseFailure, r.Expect(!rules.LooksLikeError(text), `tool: "`+words+`"`))
	}
	onlyError := regexp.MustCompile(`(?i)^\PL*(error|错误|失败)?\PL*$`)
	want := `tool: "Error: ` + words + `"`
	return check.First(
		check.WithCause(UnmarkedFailure, r.Expect(strings.TrimSpace(ownWords) != "", want)),
		check.WithCause(NoReason, r.Expect(!c.needsReason || !onlyError.MatchString(text), want)),
	)
}

// expectRuns expects our tool to have run at most so many times with a call's key. It may have side effects.
func (m *playedModel) expectRuns(call scriptedCall, most int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	runs := m.runs[probe.Reply{Body: call.Arguments}.Get("key").Str]
	r := probe.Reply{Sent: call.evidence(), Body: fmt.Sprint("tools/call × ", runs)}
	return r.Expect(runs <= most, fmt.Sprint("tools/call × ", most))
}

// expectGaveUp expects the program to have left an endless script before its end.
func (m *playedModel) expectGaveUp(s *script) error {
	const request = "POST /chat/completions × "
	count := len(m.requestsFor(s))
	r := probe.Reply{Sent: s.question, Body: fmt.Sprint(request, count)}
	return check.First(m.expectNoRefusal(), r.Expect(count <= maxRequests, fmt.Sprint(request, "≤ ", maxRequests)))
}

// expectOffered expects a request to offer a tool, with a description and the schema of its one argument.
func expectOffered(request host.Request, name, argument string) error {
	r := probe.Reply{Body: "tools = " + probe.Encode(request.Tools)}
	for _, tool := range request.Tools {
		schema := probe.Reply{Body: probe.Encode(tool.InputSchema)}
		if tool.Name == name && tool.Description != "" && schema.Get("properties."+argument).Exists() {
			return nil
		}
	}
	want := fmt.Sprintf(`tools[].function = {"name":%q,"description":"…","parameters":{"properties":{%q:…}}}`, name, argument)
	return check.WithCause(NotOffered, r.Expect(false, want))
}

// transcript shows the messages of a request, one on each line.
func transcript(request host.Request) string {
	var text strings.Builder
	for _, message := range request.Messages {
		role := strings.TrimSpace(string(message.Role) + " " + message.CallID)
		fmt.Fprintf(&text, "%s: %q", role, message.Text)
		for _, call := range message.Calls {
			fmt.Fprintf(&text, " %s", call.ID)
		}
		text.WriteString("\n")
	}
	return text.String()
}
