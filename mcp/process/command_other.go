//go:build !windows

package process

import "os/exec"

func prepareBatchFile(*exec.Cmd) error { return nil }
