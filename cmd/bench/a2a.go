package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
)

// sendMessage sends a number, which must come back in an artifact.
var sendMessage = sumTask("%d", 0)

// sumTask waits for a whole task. format puts a number into its text, and the
// task's artifact must be that number plus addend.
func sumTask(format string, addend int64) load {
	return load{
		header:  "A2A-Version: 1.0\r\n",
		request: func(n int64) string { return sendText(n, fmt.Sprintf(format, n)) },
		answers: func(reply []byte, n int64) bool {
			x, err := strconv.ParseFloat(string(resultText(reply)), 64)
			return err == nil && x == float64(n+addend)
		},
	}
}

// sendText is request number n, which starts a task with text.
func sendText(n int64, text string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"SendMessage","params":{"message":`+
		`{"messageId":"m%[1]d","role":"ROLE_USER","parts":[{"text":%q}]}}}`, n, text)
}

// resultText returns the first text in a task's artifacts, if the task has completed.
func resultText(reply []byte) []byte {
	if !bytes.Contains(reply, []byte(`"TASK_STATE_COMPLETED"`)) {
		return nil
	}
	_, artifacts, _ := bytes.Cut(reply, []byte(`"artifacts":[{`))
	_, text, _ := bytes.Cut(artifacts, []byte(`"text":"`))
	text, _, _ = bytes.Cut(text, []byte(`"`))
	return text
}

// a2aSend sends a bare number. Our math agent returns that as its artifact with no
// call to the calculator, so it does the same work as the echo agents.
func a2aSend(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	var contenders []contender
	for _, s := range []server{
		{name: "ours", argv: []string{protocols, "a2a", "serve", "--db", ":memory:"}},
		{name: "ours on disk", argv: []string{protocols, "a2a", "serve", "--db", filepath.Join(b.dir, "tasks.db")}},
		{name: "JavaScript", argv: []string{"node", root + "/cmd/interop/js/a2a-agent.mjs"}},
		{name: "a2a-go", argv: []string{b.build("peers/a2ago")}},
	} {
		p := b.start(s.argv...)
		defer p.stop()
		url := p.url()
		turn := func() float64 { return sendMessage.overHTTP(url, b.turn) }
		contenders = append(contenders, contender{name: s.name, turn: turn})
	}
	b.race("A2A `SendMessage`, 16 connections", "tasks/s", b.rounds, contenders...).print(
		goal{dividend: "ours", divisor: "JavaScript", relation: "≥", bound: 4},
		goal{dividend: "ours", divisor: "a2a-go", relation: "≥", bound: 2},
		goal{dividend: "ours on disk", divisor: "JavaScript", relation: "≥", bound: 2},
	)
}
