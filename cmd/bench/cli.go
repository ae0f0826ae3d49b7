package main

import (
	"os"
	"path/filepath"
	"time"
)

// runAll plays the whole course. Each scene checks its own outcome.
func runAll(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	play := contender{"run all", func() float64 {
		start := time.Now()
		check(b.command(protocols, "run", "all").Run())
		return time.Since(start).Seconds() * 1000
	}}
	b.race("`protocols run all`, beside a Python server's start", "ms", b.rounds, play, b.spawner(python)).
		print(goal{"run all", python.name, "≤", 2})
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
	f.print(goal{"our CLI", "bare net/http", "≤", 5})
}
