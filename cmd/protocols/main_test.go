package main

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func TestMain(m *testing.M) {
	// A script that starts the tests with "&" makes them ignore Ctrl-C. The programs that
	// we start would inherit that, and could not be stopped. A handler is not inherited.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	clitest.Programs["protocols"] = main
	testscript.Main(m, clitest.Programs)
}

// TestScripts runs testdata/*/*.txtar; "-run Scripts/mcp" picks one folder.
func TestScripts(t *testing.T) {
	folders, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { clitest.Run(t, filepath.Join("testdata", folder.Name())) })
	}
}

// protocols prepares the command, with its data in the folder dataHome.
func protocols(t *testing.T, dataHome string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "protocols", append([]string{"--lang", "en"}, args...)...)
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+dataHome)
	return cmd
}

// startServer starts a server, and returns its origin and a function that kills it.
func startServer(t *testing.T, dataHome string, args ...string) (origin string, kill func()) {
	cmd := protocols(t, dataHome, args...)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("%s printed no URL: %v", cmd, err)
	}
	return strings.TrimSuffix(strings.TrimSpace(line), "/ad.json"), kill
}
