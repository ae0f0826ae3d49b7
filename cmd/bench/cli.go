package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// timed returns a contender that runs a command, whose output must hold want.
func (b *bench) timed(name, want string, argv ...string) contender {
	return contender{name: name, turn: func() float64 {
		start := time.Now()
		output := must(b.command(argv...).Output())
		elapsed := time.Since(start)
		if !bytes.Contains(output, []byte(want)) {
			check(fmt.Errorf("no %q in the output of %s:\n%s", want, name, output))
		}
		return elapsed.Seconds() * 1000
	}}
}

// listAndCheck races our client commands and Inspector's CLI on our calculator.
func listAndCheck(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	calculator := b.build(root + "/mcp/cmd/calculator")
	inspector := root + "/cmd/interop/node_modules/.bin/mcp-inspector"
	b.race("Listing and checking the calculator", "ms", 3*b.rounds,
		b.timed("mcp list", "divide", protocols, "mcp", "list", "--", calculator),
		b.timed("check", "Failed: 0", protocols, "check", "--lang", "en", "--", calculator),
		b.timed("Inspector", "divide", inspector, "--cli", calculator, "--method", "tools/list"),
	).print(atLeast("Inspector", "mcp list", 25), atLeast("Inspector", "check", 20))
}

// runAll plays the whole course. Each scene checks its own outcome.
func runAll(b *bench) {
	play := b.timed("run all", "11.4", b.build(root+"/cmd/protocols"), "run", "all")
	b.race("`protocols run all`, beside a Python server's start", "ms", b.rounds, play, b.spawner(python)).
		print(atMost(play.name, python.name, 0.4))
}

// coldBuild compiles with an empty build cache, once, since it takes a while.
func coldBuild(b *bench) {
	cpuTime := func(dir string) float64 {
		scratch := must(os.MkdirTemp(b.dir, "cold"))
		defer os.RemoveAll(scratch)
		cmd := b.goCommand(dir, "build", "-o", filepath.Join(scratch, "program"))
		cmd.Env = append(cmd.Env, "GOCACHE="+scratch)
		check(cmd.Run())
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	f := newFigures("Cold build", "CPU seconds")
	f.add("our CLI", cpuTime(root+"/cmd/protocols"))
	f.add("bare net/http", cpuTime("peers/bare"))
	f.print(atMost("our CLI", "bare net/http", 3.5))
}
