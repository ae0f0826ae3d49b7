package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"
)

// twoSteps is a question that takes a call to add and then one to multiply.
// The stand-in model does no arithmetic, so a right answer shows that both were made.
func twoSteps(n int64) (question, answer string) {
	return fmt.Sprintf("(%d + 456) * 2", n), strconv.FormatInt((n+456)*2, 10)
}

// modelScript is the command line of a Python program that uses a model, with
// warnings and tracing off.
func modelScript(script string, args ...string) []string {
	python := []string{"env", "OTEL_SDK_DISABLED=true", "OTEL_INSTRUMENTATION_A2A_SDK_ENABLED=false", os.Getenv("PYTHON_MODELS"), "-W", "ignore"}
	return slices.Concat(python, []string{root + "/cmd/interop/models/" + script}, args)
}

// agentLoop races two loops. They share the stand-in model, and each has its own calculator on stdio.
func agentLoop(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	standIn := b.start(protocols, "model", "--quiet")
	defer standIn.stop()
	model := standIn.url()

	ours := b.start(b.build("peers/loop"), model, protocols, "mcp", "serve")
	defer ours.stop()
	theirs := b.start(modelScript("openai_agent.py", model, "-", protocols, "mcp", "serve")...)
	defer theirs.stop()
	tenTimes := atLeast("Agents SDK", "ours", 10)
	b.race("Agent loop, a question with two tool calls", "ms", b.rounds,
		b.asker("ours", ours), b.asker("Agents SDK", theirs),
	).print(tenTimes)

	question, answer := twoSteps(123)
	b.race("Agent loop, start to first answer", "ms", 3*b.rounds,
		b.timed("ours", answer, protocols, "mcp", "ask", question, "--model", "stand-in", "--base-url", model,
			"--yes", "--json", "--", protocols, "mcp", "serve"),
		b.timed("Agents SDK", answer, modelScript("openai_agent.py", model, question, protocols, "mcp", "serve")...),
	).print(tenTimes)
}

// asker gives a program one question at a time, a line each, and scores the mean time to an answer.
func (b *bench) asker(name string, p *process) contender {
	return contender{name: name, turn: func() float64 {
		start, asked := time.Now(), 0
		for ; time.Since(start) < b.turn; asked++ {
			question, answer := twoSteps(requests.Add(1))
			must(p.in.WriteString(question + "\n"))
			check(p.in.Flush())
			if reply := must(p.out.ReadString('\n')); reply != answer+"\n" {
				check(fmt.Errorf("wrong answer from %s to %s: %s", name, question, reply))
			}
		}
		return time.Since(start).Seconds() * 1000 / float64(asked)
	}}
}

// twoStepTask waits for a whole task, whose artifact is the model's answer.
var twoStepTask = load{
	header: sendMessage.header,
	request: func(n int64) string {
		question, _ := twoSteps(n)
		return sendText(n, question)
	},
	answers: func(reply []byte, n int64) bool {
		_, answer := twoSteps(n)
		return bytes.HasPrefix(resultText(reply), []byte(answer+`\n`))
	},
}

// assistantTasks races two A2A servers that run such a loop for each task.
func assistantTasks(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	standIn := b.start(protocols, "model", "--quiet")
	defer standIn.stop()
	model := standIn.url()

	var contenders []contender
	for _, s := range []server{
		{name: "bridge", argv: []string{protocols, "bridge", "--model", "stand-in", "--base-url", model, "--db", ":memory:", "--"}},
		{name: "ADK", argv: modelScript("adk_server.py", model)},
	} {
		p := b.start(append(s.argv, protocols, "mcp", "serve")...)
		defer p.stop()
		url := p.url()
		contenders = append(contenders, contender{name: s.name, turn: func() float64 { return twoStepTask.overHTTP(url, b.turn) }})
	}
	b.race("Bridge with a model, 16 connections", "tasks/s", b.rounds, contenders...).print(atLeast("bridge", "ADK", 5))
}
