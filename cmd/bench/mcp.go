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
	x, _ := strconv.ParseFloat(string(rest[:max(0, bytes.IndexAny(rest, `",}`))]), 64)
	return x
}

var python = server{"Python", []string{"python", root + "/cmd/interop/py/calculator.py"}}

// calculators serve stdio, or HTTP when given "--http 0".
func (b *bench) calculators() []server {
	return []server{
		{"ours", []string{b.build(root + "/mcp/cmd/calculator")}},
		{"our CLI", []string{b.build(root + "/cmd/protocols"), "mcp", "serve"}},
		{"TypeScript", []string{"node", root + "/cmd/interop/js/mcp-server.mjs"}},
		python,
		{"go-sdk", []string{b.build("peers/gosdk")}},
		{"mcp-go", []string{b.build("peers/mcpgo")}},
	}
}

// spawner times a calculator from its start to its first result.
func (b *bench) spawner(c server) contender {
	return contender{c.name, func() float64 {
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
	b.race("MCP, spawn to first result", "ms", 3*b.rounds, contenders...).
		print(goal{"TypeScript", "ours", "≥", 30}, goal{"TypeScript", "our CLI", "≥", 5})
}

// underLoad races the calculators, and notes the memory that it took.
func (b *bench) underLoad(work string, args []string, drive func(*process) func() float64) (speed, memory *figures) {
	var (
		contenders []contender
		processes  []*process
	)
	for _, c := range b.calculators() {
		p := b.start(append(c.argv, args...)...)
		defer p.stop()
		contenders, processes = append(contenders, contender{c.name, drive(p)}), append(processes, p)
	}
	speed = b.race(work, "calls/s", b.rounds, contenders...)
	memory = newFigures(work+", peak memory", "MiB")
	for i, p := range processes {
		memory.add(contenders[i].name, p.peakMiB())
	}
	return speed, memory
}

var memoryGoals = []goal{{"ours", "TypeScript", "≤", 0.25}, {"our CLI", "TypeScript", "≤", 0.25}}

func mcpStdio(b *bench) {
	speed, memory := b.underLoad("MCP stdio, 64 calls in flight", nil, func(p *process) func() float64 {
		return func() float64 { return add.overStdio(p, 64, b.turn) }
	})
	speed.print(goal{"ours", "TypeScript", "≥", 2}, goal{"ours", "mcp-go", "≥", 1})
	memory.print(memoryGoals...)
}

func mcpSerial(b *bench) {
	speed, _ := b.underLoad("MCP stdio, one call at a time", nil, func(p *process) func() float64 {
		return func() float64 { return add.overStdio(p, 1, b.turn) }
	})
	speed.of["best peer"] = max(speed.of["TypeScript"], speed.of["Python"], speed.of["go-sdk"], speed.of["mcp-go"])
	speed.print(goal{"ours", "best peer", "≥", 1}, goal{"ours", "TypeScript", "≥", 2})
}

func mcpHTTP(b *bench) {
	speed, memory := b.underLoad("MCP HTTP, 16 connections", []string{"--http", "0"}, func(p *process) func() float64 {
		url := p.url()
		return func() float64 { return add.overHTTP(url, b.turn) }
	})
	speed.print(goal{"ours", "TypeScript", "≥", 8}, goal{"ours", "mcp-go", "≥", 1})
	memory.print(memoryGoals...)
}
