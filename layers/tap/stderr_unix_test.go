//go:build unix

package tap

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// slowWriter is a client that takes a byte at a time, so that stderr falls behind.
type slowWriter struct{}

func (slowWriter) Write(data []byte) (int, error) {
	for range data {
		runtime.Gosched()
	}
	return len(data), nil
}

func TestAReplyDoesNotOvertakeTheLogBeforeIt(t *testing.T) {
	const calls = 300
	w, path := newTestWriter(t, "stdio")
	server := []string{"sh", "-c", `while read n; do echo "log $n" >&2; echo "reply $n"; done`}
	var requests strings.Builder
	for n := range calls {
		fmt.Fprintln(&requests, n)
	}
	if _, err := RunStdio(server, Stdio{In: strings.NewReader(requests.String()), Out: &closableBuffer{}, Err: slowWriter{}}, w); err != nil {
		t.Fatal(err)
	}
	closeAndWait(w)

	recorded := strings.Join(outline(readRecords(t, path)), "\n") + "\n"
	for n := range calls {
		logged := strings.Index(recorded, fmt.Sprintln("log", n))
		if logged < 0 || logged > strings.Index(recorded, fmt.Sprintln("reply", n)) {
			t.Fatalf("reply %d was recorded before its log", n)
		}
	}
}
