package host

import (
	"os/exec"
	"strconv"
)

func ownGroup(*exec.Cmd) {}

// terminate ends the child and its descendants; Windows has no SIGTERM.
// If that fails, kill comes next.
func terminate(cmd *exec.Cmd) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
}

func kill(cmd *exec.Cmd) { _ = cmd.Process.Kill() }
