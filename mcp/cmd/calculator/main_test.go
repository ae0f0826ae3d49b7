package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// These tests use tools/list, so they pass whichever tools the server has.
const request = `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"_meta":{` +
	`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`

const wantReply = `"tools":[{`

// TestMain lets a test start this test program as the server.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "RUN_MAIN=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func TestAPipedCallIsAlwaysAnswered(t *testing.T) {
	for range 100 {
		cmd := command(t)
		cmd.Stdin = strings.NewReader(request + "\n")
		out, err := cmd.Output()
		if err != nil || !strings.Contains(string(out), wantReply) {
			t.Fatalf("got %s, %v", out, err)
		}
	}
}

func TestSIGTERMEndsItCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such signal")
	}
	for args, want := range map[string]string{"": wantReply, "-http 0": "http://127.0.0.1:"} {
		cmd := command(t, strings.Fields(args)...)
		stdin, _ := cmd.StdinPipe() // stays open
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(stdin, request)
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil || !strings.Contains(line, want) {
			t.Errorf("with %q: got %q, %v", args, line, err)
		}
	}
}
