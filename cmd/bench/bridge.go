package main

import (
	"bytes"
	"fmt"
)

// sumTask is a task that costs one call of the tool add. format words the sum of a number and 456.
func sumTask(format string) load {
	return load{
		header: "A2A-Version: 1.0\r\n",
		request: func(n int64) string {
			return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"SendMessage","params":{"message":`+
				`{"messageId":"m%[1]d","role":"ROLE_USER","parts":[{"text":%q}]}}}`, n, fmt.Sprintf(format, n))
		},
		answers: func(reply []byte, n int64) bool {
			_, artifacts, _ := bytes.Cut(reply, []byte(`"artifacts":[{`))
			return numberAfter(artifacts, `"text":"`) == float64(n+456) && bytes.Contains(reply, []byte(`"TASK_STATE_COMPLETED"`))
		},
	}
}

// bridgeTasks races the bridge and the math agent, each with its own calculator on stdio.
func bridgeTasks(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	var contenders []contender
	for _, agent := range []struct {
		name    string
		command []string
		path    string
		load    load
	}{
		{name: "bridge", command: []string{protocols, "bridge"}, path: "/a2a", load: sumTask("add a=%d b=456")},
		{name: "math agent", command: []string{protocols, "a2a", "serve"}, load: sumTask("%d + 456")},
	} {
		p := b.start(append(agent.command, "--db", ":memory:", "--", protocols, "mcp", "serve")...)
		defer p.stop()
		url := p.url() + agent.path
		contenders = append(contenders, contender{name: agent.name, turn: func() float64 { return agent.load.overHTTP(url, b.turn) }})
	}
	b.race("Bridge, 16 connections", "tasks/s", b.rounds, contenders...).print(atLeast("bridge", "math agent", 0.8))
}
