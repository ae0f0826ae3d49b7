package process

import (
	"fmt"
	"strings"
	"testing"
)

func TestTailKeepsTheCauseOfAPanic(t *testing.T) {
	trace := "\n\ngoroutine 7 [running]:\nmain.divide(0x0)\n\t/src/main.go:12 +0x1d\n" + strings.Repeat("sdk.call()\n\t/sdk/call.go:1\n", 200)
	for log, wantEnd := range map[string]string{
		"starting\npanic: oops" + trace:            "panic: oops\n\t/src/main.go:12 +0x1d",
		"2027 http: panic serving x: oops" + trace: "oops\n\t/src/main.go:12 +0x1d",
		"panic: oops" + trace + "and more\n":       "call.go:1\nand more",
	} {
		var tail Tail
		fmt.Fprint(&tail, log)
		if got := tail.String(); !strings.HasSuffix(got, wantEnd) || len(got) > 2048 {
			t.Errorf("got %q, want it to end in %q", got, wantEnd)
		}
	}
}
