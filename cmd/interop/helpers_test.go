//go:build interop

// Package interop proves our servers and clients against the official SDKs.
//
// The peers are in js and py. To run it, from the top of the repository:
//
//	source .ci/tools && go test -tags interop ./cmd/interop
package interop

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// runTimeout bounds each program's run. It is for a hang, not for slowness.
const runTimeout = 5 * time.Minute

var (
	binDir string
	builds sync.Map // package to func() (string, error)
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "interop"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

// binary builds one of our programs, such as "cmd/protocols" or
// "mcp/cmd/calculator", once for all tests, and returns its path.
func binary(t *testing.T, pkg string) string {
	t.Helper()
	build, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		file := filepath.Join(binDir, path.Base(pkg))
		if runtime.GOOS == "windows" {
			file += ".exe"
		}
		if out, err := exec.Command("go", "build", "-o", file, "example.com/protocols/"+pkg).CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
		}
		return file, nil
	}))
	file, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// protocols returns the path of the protocols command.
func protocols(t *testing.T) string {
	t.Helper()
	return binary(t, "cmd/protocols")
}

// installed returns the path that .ci/tools has put in an environment variable.
func installed(t *testing.T, name string) string {
	t.Helper()
	path := os.Getenv(name)
	if path == "" {
		t.Fatalf("%s is not set: source .ci/tools", name)
	}
	return path
}

// command prepares a program that cannot outlive the test. As in a shell,
// leading NAME=value words add to its environment.
func command(t *testing.T, argv ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), runTimeout)
	t.Cleanup(cancel)
	env := append(os.Environ(), "LC_ALL=C.UTF-8", "PYTHONUNBUFFERED=1")
	for strings.Contains(argv[0], "=") {
		env, argv = append(env, argv[0]), argv[1:]
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env, cmd.WaitDelay = env, time.Second
	return cmd
}

// run runs a program that must succeed, and returns its stdout.
func run(t *testing.T, argv ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, argv...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\nstdout:\n%s\nstderr:\n%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

// serve starts a server that lasts as long as the test, and returns the first
// loopback URL that it prints on stdout. A log may have links to other places.
func serve(t *testing.T, argv ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(t, argv...)
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The end of the test's context has killed it.
		if t.Failed() {
			t.Logf("stderr of %s:\n%s", cmd, &stderr)
		}
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url := regexp.MustCompile(`(http|ws)s?://(localhost|127\.0\.0\.1):\S+`).FindString(lines.Text()); url != "" {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return url
		}
	}
	t.Fatalf("%s ended without printing a URL", cmd)
	return ""
}

// contains fails the test for each of wants that is not in output.
func contains(t *testing.T, output string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in:\n%s", want, output)
		}
	}
}
