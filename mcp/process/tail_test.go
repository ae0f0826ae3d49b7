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

func TestTailKeepsTheReadersOwnPythonFrame(t *testing.T) {
	library := "  File \"/env/lib/python3.11/site-packages/mcp/tools.py\", line 1, in run\n    await call()\n    ^^^^^^^^^^^^\n"
	own := "  File \"/home/me/weather.py\", line 9, in get_weather\n    return cty\n"
	var tail Tail
	fmt.Fprint(&tail, "Traceback:\n", own, "NameError: cty\n", strings.Repeat(library, 100), "ToolError: failed\n")
	want := "Traceback:\n" + own + "NameError: cty\nToolError: failed"
	if tail.String() != want {
		t.Errorf("got:\n%s", &tail)
	}
}
