package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// tapStdio compares the recording tap with the least that can stand in its place:
// one cat for each direction. Both have our calculator behind them.
func tapStdio(b *bench) {
	protocols := b.build(root + "/cmd/protocols")
	recording := filepath.Join(b.dir, "recording.jsonl")
	for _, inFlight := range []int{1, 64} {
		tap := b.start(protocols, "tap", "--out", recording, "--", protocols, "mcp", "serve")
		cats := b.start("sh", "-c", `cat | "$0" mcp serve | cat`, protocols)
		speed := b.race(fmt.Sprintf("Tap on stdio, recording, %d in flight", inFlight), "calls/s", b.rounds,
			contender{name: "tap", turn: func() float64 { return add.overStdio(tap, inFlight, b.turn) }},
			contender{name: "two cats", turn: func() float64 { return add.overStdio(cats, inFlight, b.turn) }},
		)
		tap.stop()
		cats.stop()
		checkRecorded(recording)
		speed.print(atLeast("tap", "two cats", 0.95))
	}
}

// checkRecorded fails the row if the tap kept up by leaving frames out.
func checkRecorded(path string) {
	older, _ := os.ReadFile(path + ".old") // It exists only if the recording reached its size limit.
	recorded := append(older, must(os.ReadFile(path))...)
	lostFrames := bytes.Contains(recorded, []byte(`"gap":"slow"`)) || bytes.Contains(recorded, []byte(`"gap":"write"`))
	if lostFrames || !bytes.Contains(recorded, []byte(`"kind":"reply"`)) {
		check(errors.New("the tap did not record all the traffic"))
	}
}
