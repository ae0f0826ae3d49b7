//go:build !linux

package tap

import "os/exec"

// endWithUs does nothing here. If we are killed, the server sees its stdin close.
func endWithUs(*exec.Cmd) {}
