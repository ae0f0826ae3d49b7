package main

import (
	"bytes"
	"fmt"
	"path/filepath"
)

// sendMessage waits for a whole task. Its text must come back in an artifact.
var sendMessage = load{
	header: "A2A-Version: 1.0\r\n",
	request: func(n int64) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"SendMessage","params":{"message":`+
			`{"messageId":"m%[1]d","role":"ROLE_USER","parts":[{"text":"%[1]d"}]}}}`, n)
	},
	answers: func(reply []byte, n int64) bool {
		_, artifacts, _ := bytes.Cut(reply, []byte(`"artifacts":[{`))
		return numberAfter(artifacts, `"text":"`) == float64(n) && bytes.Contains(reply, []byte(`"TASK_STATE_COMPLETED"`))
	},
}

func a2aSend(b *bench) {
	var contenders []contender
	for _, s := range []server{
		{"ours", []string{b.build("peers/a2aours"), ":memory:"}},
		{"ours on disk", []string{b.build("peers/a2aours"), filepath.Join(b.dir, "tasks.db")}},
		{"JavaScript", []string{"node", root + "/cmd/interop/js/a2a-agent.mjs"}},
		{"a2a-go", []string{b.build("peers/a2ago")}},
	} {
		p := b.start(s.argv...)
		defer p.stop()
		url := p.url()
		contenders = append(contenders, contender{s.name, func() float64 { return sendMessage.overHTTP(url, b.turn) }})
	}
	b.race("A2A `SendMessage`, 16 connections", "tasks/s", b.rounds, contenders...).print(
		goal{"ours", "JavaScript", "≥", 2}, goal{"ours", "a2a-go", "≥", 2}, goal{"ours on disk", "JavaScript", "≥", 1})
}
