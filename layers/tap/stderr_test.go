package tap

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"example.com/protocols/layers/wire"
)

func recordedStderr(t *testing.T, path string) string {
	var text strings.Builder
	for _, record := range readRecords(t, path) {
		if record.Stderr != nil {
			text.WriteString(record.Stderr.Text)
		}
	}
	return text.String()
}

func TestStderrPassesUnchangedAndIsRecordedWithoutSecrets(t *testing.T) {
	const logged = "the key is %s, 你好\r\nit sent {\"password\": \"%s\"}\n\nno newline after %[1]s"
	input := fmt.Sprintf(logged, "correct-horse", "battery")
	for seed := range uint64(30) {
		w, path := newTestWriter(t, "stdio")
		_, _, stderr := newStreams(w, secretsOf([]string{"server", "--api-key", "correct-horse"}))
		var passed bytes.Buffer
		stderr.to = &passed
		pipe, serverEnd, _ := os.Pipe()
		stderr.pipe = pipe
		go func() {
			_, _ = io.Copy(serverEnd, choppyReader{data: strings.NewReader(input), random: rand.New(rand.NewPCG(seed, 0))})
			serverEnd.Close()
		}()
		stderr.copy()
		pipe.Close()
		closeAndWait(w)

		got := recordedStderr(t, path)
		if passed.String() != input || got != fmt.Sprintf(logged, "[redacted]", "[redacted]") {
			t.Fatalf("seed %d: passed on %q, and recorded %q", seed, passed.String(), got)
		}
	}
}

func TestAFloodOfStderrKeepsItsEnd(t *testing.T) {
	w, path := newTestWriter(t, "stdio")
	release := make(chan struct{})
	w.later(0, func() { <-release })
	_, _, stderr := newStreams(w, nil)
	for range 100 {
		stderr.add([]byte(strings.Repeat("x ", maxStderrLine) + "\n"))
	}
	stderr.add([]byte("the last words\n"))
	close(release)
	closeAndWait(w)

	got := recordedStderr(t, path)
	if !strings.HasPrefix(got, leftOut) || !strings.HasSuffix(got, "\nthe last words\n") || len(got) > 2*maxStderrWaiting {
		t.Errorf("%d bytes were recorded, starting with %.20q", len(got), got)
	}
}

func TestAKeyInTheWordsOfAFailureIsHidden(t *testing.T) {
	const key = "sk-proj-a1B2c3D4e5F6g7H8i9J0"
	for body, isHidden := range map[string]bool{
		`{"id":"KEY","result":{"isError":true,"content":[{"type":"text","text":"bad:\nKEY"}]}}`:                             true,
		`data: {"id":"KEY","error":{"code":1,"message":"bad: KEY"}}`:                                                        true,
		`{"id":"KEY","result":{"task":{"status":{"state":"TASK_STATE_FAILED","message":{"parts":[{"text":"bad: KEY"}]}}}}}`: true,
		`{"id":"KEY","result":{"isError":false,"content":[{"type":"text","text":"your order: KEY"}]}}`:                      false,
	} {
		want := body
		if isHidden { // The id must stay, or the reply would lose its request.
			want = strings.Replace(body, `KEY"}`, `[redacted]"}`, 1)
		}
		frame := HideKeysInFailure(wire.Frame{Kind: wire.Reply, Body: strings.ReplaceAll(body, "KEY", key)})
		if frame.Body != strings.ReplaceAll(want, "KEY", key) {
			t.Errorf("got %s", frame.Body)
		}
	}
}
