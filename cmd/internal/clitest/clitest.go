// Package clitest runs testscript files against the protocols command.
//
// A script has a home folder of its own, and these commands beyond testscript's:
//
//	exits CODE PROGRAM ARGS…   like exec, and the exit code must be CODE
//	serve VAR PROGRAM ARGS…    start a server; $VAR is the first URL on its stdout
//	halt VAR                   interrupt that server and wait for it
package clitest

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Programs are what scripts can exec. A test file adds its fake peers in init.
var Programs = map[string]func(){}

// Commands are what scripts can say. A test file may add its own in init.
var Commands = map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "serve": serve, "halt": halt}

type (
	serversKey struct{}
	envKey     struct{}
)

// Run runs every script in dir.
func Run(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: Commands,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
				env.Setenv(name, home)
			}
			env.Values[serversKey{}] = map[string]func(){}
			env.Values[envKey{}] = env.Vars
			return os.MkdirAll(home, 0o755)
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// serve gives the server the environment that the script began with. Leading
// NAME=value arguments add to it.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	name, args := args[0], args[1:]
	env := append([]string{}, ts.Value(envKey{}).([]string)...)
	for strings.Contains(args[0], "=") {
		env = append(env, args[0])
		args = args[1:]
	}
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = ts.MkAbs(".")
	cmd.Env = env
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	stop := sync.OnceFunc(func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill() // Windows has no such signal.
		}
		_ = cmd.Wait()
		ts.Logf("%s wrote on stderr:\n%s", name, &stderr)
	})
	ts.Defer(stop)
	ts.Value(serversKey{}).(map[string]func())[name] = stop

	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		url := regexp.MustCompile(`(http|ws)s?://\S+`).FindString(lines.Text())
		if url != "" {
			ts.Setenv(name, url)
			go io.Copy(io.Discard, stdout) //nolint:errcheck // It ends when the server does.
			return
		}
	}
	stop()
	ts.Fatalf("%s ended without printing a URL", args[0])
}

func halt(ts *testscript.TestScript, _ bool, args []string) {
	ts.Value(serversKey{}).(map[string]func())[args[0]]()
}
