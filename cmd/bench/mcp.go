package main

import (
	"bytes"
	"fmt"
	"strconv"
	"time"
)

// add calls the tool of that name in revision 2026-07-28, which has no handshake.
var add = load{
	header: "Accept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2026-07-28\r\n" +
		"Mcp-Method: tools/call\r\nMcp-Name: add\r\n",
	request: func(n int64) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"_meta":{`+
			`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}},`+
			`"name":"add","arguments":{"a":%[1]d,"b":456}}}`, n)
	},
	answers: func(reply []byte, n int64) bool {
		return numberAfter(reply, `"id":`) == float64(n) && numberAfter(reply, `"text":"`) == float64(n+456) &&
			bytes.Contains(reply, []byte(`"structuredContent":{`))
	},
}

// numberAfter returns the number that follows key in a reply, or 0.
func numberAfter(reply []byte, key string) float64 {
	_, rest, _ := bytes.Cut(reply, []byte(key))
	end := bytes.IndexAny(rest, `",}`)
	if end < 0 {
		return 0
	}
	x, _ := strconv.ParseFloat(string(rest[:end]), 64)
	return x
}

var python = server{name: "Python", argv: []string{"python", root + "/cmd/interop/py/calculator.py"}}

// atLeast is the goal that one figure divided by another reaches a bound.
func atLeast(dividend, divisor string, bound float64) goal {
	return goal{dividend: dividend, divisor: divisor, relation: "≥", bound: bound}
}

var memoryGoal = goal{dividend: "ours", divisor: "TypeScript", relation: "≤", bound: 0.2}

// calculators serve stdio, or HTTP when given "--http 0". Ours is "protocols mcp serve".
func (b *bench) calculators() []server {
	return []server{
		{name: "ours", argv: []string{b.build(root + "/cmd/protocols"), "mcp", "serve"}},
		{name: "TypeScript", argv: []string{"node", root + "/cmd/interop/js/mcp-server.mjs"}},
		python,
		{name: "go-sdk", argv: []string{b.build("peers/gosdk")}},
		{name: "mcp-go", argv: []string{b.build("peers/mcpgo")}},
	}
}

// spawner times a calculator from its start to its first result.
func (b *bench) spawner(c server) contender {
	return contender{name: c.name, turn: func() float64 {
		start := time.Now()
		p := b.start(c.argv...)
		defer p.stop()
		add.overStdio(p, 1, 0)
		return time.Since(start).Seconds() * 1000
	}}
}

func mcpSpawn(b *bench) {
	var contenders []contender
	for _, c := range b.calculators() {
		contenders = append(contenders, b.spawner(c))
	}
	b.race("MCP, spawn to first result", "ms", 3*b.rounds, contenders...).print(atLeast("TypeScript", "ours", 30))
}

// underLoad races servers, and notes the memory that each took. newTurn returns
// the function that puts a running server under load for one turn.
func (b *bench) underLoad(work string, servers []server, newTurn func(*process) func() float64) (speed, memory *figures) {
	var contenders []contender
	var processes []*process
	for _, s := range servers {
		p := b.start(s.argv...)
		defer p.stop()
		contenders = append(contenders, contender{name: s.name, turn: newTurn(p)})
		processes = append(processes, p)
	}
	speed = b.race(work, "calls/s", b.rounds, contenders...)
	memory = newFigures(work+", peak memory", "MiB")
	for i, p := range processes {
		memory.add(contenders[i].name, p.peakMiB())
	}
	return speed, memory
}

func mcpStdio(b *bench) {
	speed, memory := b.underLoad("MCP stdio, 64 calls in flight", b.calculators(), func(p *process) func() float64 {
		return func() float64 { return add.overStdio(p, 64, b.turn) }
	})
	speed.print(atLeast("ours", "TypeScript", 2), atLeast("ours", "mcp-go", 1))
	memory.print(memoryGoal)
}

func mcpSerial(b *bench) {
	servers := append(b.calculators(), server{name: "no work", argv: []string{b.build("peers/nowork")}})
	speed, _ := b.underLoad("MCP stdio, one call at a time", servers, func(p *process) func() float64 {
		return func() float64 { return add.overStdio(p, 1, b.turn) }
	})
	speed.of["best peer"] = max(speed.of["TypeScript"], speed.of["Python"], speed.of["go-sdk"], speed.of["mcp-go"])
	speed.print(atLeast("ours", "best peer", 1), atLeast("ours", "no work", 0.9))
}

func mcpHTTP(b *bench) {
	servers := b.calculators()
	for i := range servers {
		servers[i].argv = append(servers[i].argv, "--http", "0")
	}
	speed, memory := b.underLoad("MCP HTTP, 16 connections", servers, func(p *process) func() float64 {
		url := p.url()
		return func() float64 { return add.overHTTP(url, b.turn) }
	})
	speed.print(atLeast("ours", "TypeScript", 8), atLeast("ours", "mcp-go", 1))
	memory.print(memoryGoal)
}
