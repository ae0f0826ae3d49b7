package grade

// This file grades 11.1/context, a server with a resource and a prompt.

import (
	"context"
	"fmt"
	"os"
	"strings"

	"example.com/protocols/layers/check/probe"
)

var contextExercise = Exercise{
	Section: "11.1", ID: "context", start: startWithReadme,
	rules: []rule{
		{id: "context.resource", spec: mcpSpec + "server/resources", run: contextResource},
		{id: "context.prompt", spec: mcpSpec + "server/prompts", run: contextPrompt},
	},
}

func startWithReadme(ctx context.Context, a *attempt) error {
	a.secret = randomWord()
	readme, err := a.tempFile("README.md")
	if err != nil {
		return err
	}
	if err := os.WriteFile(readme, []byte("# Project\n\nIts name is "+a.secret+".\n"), 0o600); err != nil {
		return err
	}
	a.setenv("README", readme)
	return startOnStdio(ctx, a)
}

func contextResource(ctx context.Context, a *attempt) error {
	const uri = "file:///README.md"
	if err := a.findListed(ctx, "resources", "uri", uri).Err; err != nil {
		return err
	}
	r := a.mcp.Call(ctx, "resources/read", probe.Object{"uri": uri})
	return expectWord(r, "result.contents.#.text", a.secret)
}

func contextPrompt(ctx context.Context, a *attempt) error {
	prompt := a.findListed(ctx, "prompts", "name", "code_review")
	required := prompt.Get(`arguments.#(name=="code").required`).Bool()
	if err := prompt.Expect(required, `arguments[] = {"name":"code","required":true}`); err != nil {
		return err
	}
	code := "def " + randomWord() + "(n):\n    return {n % 7}"
	r := a.mcp.Call(ctx, "prompts/get", probe.Object{"name": "code_review", "arguments": probe.Object{"code": code}})
	fromUser := textAt(r, `result.messages.#(role=="user")#.content.text`)
	return r.Expect(strings.Contains(fromUser, code), fmt.Sprintf(`result.messages[] = {"role":"user","content":{"text":%q}}`, "…"+code+"…"))
}
