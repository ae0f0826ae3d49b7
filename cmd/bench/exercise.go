package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// exerciseSave times "exercise watch" from saving a Go solution to its verdict.
// Beside it is the least that any grader has to do: build the same program, start
// it, and get one answer. Each turn changes the source, so no build is cached.
func exerciseSave(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	watched := filepath.Join(b.dir, "watched")
	byHand := filepath.Join(b.dir, "by-hand")
	for _, dir := range []string{watched, byHand} {
		check(b.command(protocols, "exercise", "init", "--lang", "en", dir).Run())
	}
	printSolution := b.command(protocols, "exercise", "solution", "weather")
	printSolution.Stderr = nil
	solution := string(must(printSolution.Output()))
	save := func(dir string) {
		changed := strings.Replace(solution, "cloudy", fmt.Sprint("cloudy ", time.Now().UnixNano()), 1)
		check(os.WriteFile(filepath.Join(dir, "11.1", "weather", "weather.go"), []byte(changed), 0o644))
	}

	watch := b.command(protocols, "exercise", "watch", "weather")
	watch.Dir = watched
	output := bufio.NewReader(must(watch.StdoutPipe()))
	check(watch.Start())
	defer (&process{cmd: watch}).stop()
	readVerdict(output) // of the starter

	graded := contender{name: "exercise watch", turn: func() float64 {
		start := time.Now()
		save(watched)
		verdict := readVerdict(output)
		if !strings.Contains(verdict, "4 of 4 checks pass") {
			check(fmt.Errorf("the solution did not pass: %s", verdict))
		}
		return time.Since(start).Seconds() * 1000
	}}
	built := contender{name: "build and start", turn: func() float64 {
		start := time.Now()
		save(byHand)
		buildAndAsk(b, byHand)
		return time.Since(start).Seconds() * 1000
	}}
	b.race("Saving an exercise to its verdict", "ms", b.rounds, graded, built).
		print(goal{dividend: graded.name, divisor: built.name, relation: "≤", bound: 1.05})
}

// readVerdict returns what watch prints until it waits for the next save.
func readVerdict(output *bufio.Reader) string {
	verdict := ""
	for !strings.Contains(verdict, "Waiting for you") {
		verdict += must(output.ReadString('\n'))
	}
	return verdict
}

// buildAndAsk builds the weather server with the flags that watch uses, and asks for its tools.
func buildAndAsk(b *bench, dir string) {
	const request = `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{` +
		`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	program := filepath.Join(dir, "weather.exe")
	build := b.goCommand(dir, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./11.1/weather")
	build.Env = append(build.Env, "GOWORK=off")
	check(build.Run())

	server := b.start(program)
	defer server.stop()
	must(server.in.WriteString(request + "\n"))
	check(server.in.Flush())
	reply := must(server.out.ReadString('\n'))
	if !strings.Contains(reply, "get_weather") {
		check(fmt.Errorf("wrong reply from %s: %s", program, reply))
	}
}
