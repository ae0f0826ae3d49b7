//go:build linux && !race

package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/protocols/mcp/process"
)

// This file runs the protocols command under a memory cap, for the tests in
// badrequests_test.go and badpeers_test.go. The race detector needs more memory
// than the cap allows, so they are left out of its runs.

var (
	scale = flag.Int("scale", 1, "make bad requests and bad peers this many times larger")
	seed  = flag.Uint64("seed", 1, "the seed of the bad requests")
)

// memoryCapMiB is the same at every scale: input past a limit must cost nothing more.
const memoryCapMiB = 512

// hangLimit ends a command that hangs. It is far above what a slow machine needs.
const hangLimit = 5 * time.Minute

// capped prepares a protocols command with a home folder of its own. If it takes
// more than memoryCapMiB, the Go runtime dies with "out of memory".
func capped(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	t.Cleanup(cancel)
	script := fmt.Sprintf(`ulimit -d %d && exec protocols "$@"`, memoryCapMiB<<10)
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script, "sh"}, args...)...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir}
	cmd.WaitDelay = time.Second
	return cmd
}

// runCapped runs a command to its end, and returns its exit code and all its output.
func runCapped(t *testing.T, args ...string) (int, string) {
	t.Helper()
	cmd := capped(t, args...)
	output, _ := cmd.CombinedOutput() // The exit code tells the rest.
	if strings.Contains(string(output), "goroutine ") {
		t.Fatalf("protocols %q crashed:\n%.2000s", args, output)
	}
	return cmd.ProcessState.ExitCode(), string(output)
}

// startCapped starts a server that lasts as long as the test, and returns its stdin and stdout.
func startCapped(t *testing.T, args ...string) (io.Writer, *bufio.Reader) {
	t.Helper()
	var stderr process.Tail
	cmd := capped(t, args...)
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The end of the test's context has killed it.
		if t.Failed() {
			t.Logf("the stderr of protocols %q ended with:\n%s", args, &stderr)
		}
	})
	return stdin, bufio.NewReader(stdout)
}

// serveCapped starts an HTTP server, and returns the URL that it prints.
func serveCapped(t *testing.T, args ...string) string {
	t.Helper()
	_, stdout := startCapped(t, args...)
	line, err := stdout.ReadString('\n')
	address := regexp.MustCompile(`(http|ws)s?://\S+`).FindString(line)
	if address == "" {
		t.Fatalf("protocols %q printed %q and no URL: %v", args, line, err)
	}
	go func() { _, _ = io.Copy(io.Discard, stdout) }()
	return address
}

// namesALimit matches a refusal that gives a limit with its unit.
var namesALimit = regexp.MustCompile(`(?i)\d+ ?(MiB|KiB|bytes|levels|deep|pages)`)

func nestedArrays(depth int) string {
	return strings.Repeat("[", depth) + strings.Repeat("]", depth)
}

func nestedObjects(depth int) string {
	return strings.Repeat(`{"x":`, depth) + "1" + strings.Repeat("}", depth)
}
