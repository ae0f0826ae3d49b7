package planner

// This file uses the earlier messages to understand a follow-up question.

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/host"
)

func splitAtLastQuestion(messages []host.Message) (earlier, last []host.Message) {
	last = host.LastQuestion(messages)
	return messages[:len(messages)-len(last)], last
}

// withoutTranscript returns the one sum in a message to which Google's ADK has added the
// conversation so far, in further paragraphs. Any other text is returned as it is.
func withoutTranscript(text string) string {
	if len(text) > MaxLength || !strings.Contains(text, "For context:") {
		return text
	}
	var sums []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if isFollowUp(paragraph) || isSum(paragraph) {
			sums = append(sums, paragraph)
		}
	}
	if len(sums) != 1 {
		return text
	}
	return sums[0]
}

func tokensOf(text string) []token { return scan([]rune(strings.Map(fold, text))) }

func isFollowUp(text string) bool {
	tokens := tokensOf(text)
	return len(tokens) > 0 && tokens[0].kind == then
}

// wholeQuestion completes a follow-up. After the answer 579, "then times 2" becomes
// "579 then times 2", and "times 2" becomes "579 times 2". After the question "12 /",
// "4" becomes "12 / 4".
func wholeQuestion(earlier []host.Message, text string) string {
	if len(earlier) == 0 || len(text) > MaxLength {
		return text
	}
	before, previous := splitAtLastQuestion(earlier)
	answer, hasAnswer := numberIn(previous[len(previous)-1].Text)
	plan, err := Parse(text)
	gap, isGap := errors.AsType[*MissingNumberError](err)
	lacksFirstNumber := isGap && !hasNumber(gap.Before) && hasNumber(gap.After)
	switch {
	case hasAnswer && isFollowUp(text):
		return bracket(answer) + " " + text
	case hasAnswer && lacksFirstNumber:
		return gap.Before + "(" + answer + ")" + gap.After
	case err == nil && plan.Next() == nil: // A whole sum is a new question.
		supplied, err := Supply(wholeQuestion(before, previous[0].Text), text)
		if err == nil {
			return supplied
		}
	}
	return text
}

// numberIn returns the number that an answer is. Only a remark in brackets may follow it.
func numberIn(answer string) (number string, ok bool) {
	firstLine, rest, _ := strings.Cut(answer, "\n")
	number = valueOf(resultIn(host.Message{Text: firstLine})).Exact
	return number, isExact(number) && (rest == "" || strings.HasPrefix(rest, "("))
}

func hasNumber(text string) bool {
	return slices.ContainsFunc(tokensOf(text), func(t token) bool { return t.kind == number })
}

// isSum reports whether text is a whole question, with something to work out.
func isSum(text string) bool {
	plan, err := Parse(text)
	return err == nil && plan.Next() != nil
}

// agentAsks matches the result that package assistant writes for an agent's question.
var agentAsks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^The agent asks: (.*)\nTo answer, call this tool again with task_id "([^"]+)"`)
})

// agentResult returns the last result of one question, if the tool was not a calculator's.
func agentResult(question []host.Message) (tool string, result *mcp.CallToolResult) {
	for i := len(question) - 1; i > 0; i-- {
		calls := question[i-1].Calls
		if question[i].Role != host.RoleTool || len(calls) == 0 {
			continue
		}
		if symbols[lastWord(calls[0].Name)] != "" {
			break
		}
		return calls[0].Name, resultIn(question[i])
	}
	return "", nil
}

// relay passes on what an agent has said. ok is false if no agent has been asked.
func relay(question []host.Message) (reply host.Message, ok bool, err error) {
	tool, result := agentResult(question)
	if result == nil {
		return host.Message{}, false, nil
	}
	text := host.ResultText(result)
	if result.IsError {
		return host.Message{}, true, &ToolError{Tool: tool, Message: text}
	}
	asked := agentAsks().FindStringSubmatch(text)
	if asked != nil {
		text = asked[1]
	}
	return host.Message{Text: text}, true, nil
}

// answerToAgent returns the call that gives text to an agent, if one has just asked a question.
func answerToAgent(earlier []host.Message, text string) (*mcp.CallToolParams, bool) {
	tool, result := agentResult(host.LastQuestion(earlier))
	if result == nil || isSum(text) {
		return nil, false
	}
	asked := agentAsks().FindStringSubmatch(host.ResultText(result))
	if asked == nil {
		return nil, false
	}
	return &mcp.CallToolParams{Name: tool, Arguments: map[string]string{"message": text, "task_id": asked[2]}}, true
}
