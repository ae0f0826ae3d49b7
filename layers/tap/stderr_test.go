package tap

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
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
		_, _ = io.Copy(stderr, choppyReader{data: strings.NewReader(input), random: rand.New(rand.NewPCG(seed, 0))})
		stderr.flush()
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
	stderr.to = io.Discard
	for range 100 {
		fmt.Fprintln(stderr, strings.Repeat("x ", maxStderrLine))
	}
	fmt.Fprintln(stderr, "the last words")
	close(release)
	closeAndWait(w)

	got := recordedStderr(t, path)
	if !strings.HasPrefix(got, leftOut) || !strings.HasSuffix(got, "\nthe last words\n") || len(got) > 2*maxStderrWaiting {
		t.Errorf("%d bytes were recorded, starting with %.20q", len(got), got)
	}
}
