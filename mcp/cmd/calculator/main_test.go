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

const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"_meta":{` +
	`"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}},` +
	`"name":"add","arguments":{"a":123,"b":456}}}`

func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_CALCULATOR") != "" {
		main()
		return
	}
	m.Run()
}

func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "BE_THE_CALCULATOR=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

func TestAPipedCallIsAlwaysAnswered(t *testing.T) {
	for range 100 {
		cmd := command(t)
		cmd.Stdin = strings.NewReader(call + "\n")
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), `"text":"579"`) {
			t.Fatalf("got %s, %v", out, err)
		}
	}
}

func TestSIGTERMEndsItCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such signal")
	}
	for args, want := range map[string]string{"": `"text":"579"`, "-http 0": "http://127.0.0.1:"} {
		cmd := command(t, strings.Fields(args)...)
		stdin, _ := cmd.StdinPipe() // stays open
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(stdin, call)
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil || !strings.Contains(line, want) {
			t.Errorf("with %q: got %q, %v", args, line, err)
		}
	}
}
