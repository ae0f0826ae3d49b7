//go:build unix

package tap

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

// logThenReply gives the tap a log line and then a reply, and returns what it records.
// start is called with the function that reads stderr, once the log is waiting.
func logThenReply(t *testing.T, maxWait time.Duration, start func(read func())) string {
	w, path := newTestWriter(t, "stdio")
	_, replies, stderr := newStreams(w, nil)
	pipe, serverEnd, _ := os.Pipe()
	defer serverEnd.Close()
	stderr.pipe = pipe
	stderr.to = io.Discard
	stderr.maxWait = maxWait

	fmt.Fprintln(serverEnd, "log")
	start(stderr.copy)
	replies.copy(io.Discard, strings.NewReader("reply\n"))
	closeAndWait(w)
	return strings.Join(outline(readRecords(t, path)), "|")
}

func TestAReplyDoesNotOvertakeTheLogBeforeIt(t *testing.T) {
	for range 20 {
		got := logThenReply(t, time.Hour, func(read func()) { go read() })
		if got != "STDERR log\n|reply|END" {
			t.Fatalf("got %q", got)
		}
	}
}

func TestAReplyPassesIfNobodyTakesTheLog(t *testing.T) {
	if got := logThenReply(t, time.Millisecond, func(func()) {}); got != "reply|END" {
		t.Errorf("got %q", got)
	}
}
