package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestCtrlCLeavesNothingBehind(t *testing.T) {
	home := t.TempDir()
	// Every process of the run inherits this HOME, which tells them from others.
	processes := func() (n int) {
		files, _ := filepath.Glob("/proc/[0-9]*/environ")
		for _, file := range files {
			if environ, _ := os.ReadFile(file); bytes.Contains(environ, []byte("HOME="+home+"\x00")) {
				n++
			}
		}
		return n
	}
	cmd := exec.Command("protocols", "run", "11.3", "network", "--agents", "2000")
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "TMPDIR=" + home}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Process.Kill() //nolint:errcheck // It is gone, unless the test failed.
	for deadline := time.Now().Add(time.Minute); processes() < 2; {
		if time.Now().After(deadline) {
			t.Fatal("the scene never started its calculator")
		}
	}

	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v, want exit status 130", err)
	}
	if files, _ := os.ReadDir(home); processes() > 0 || len(files) > 0 {
		t.Errorf("left behind: %d processes and the files %v", processes(), files)
	}
}
