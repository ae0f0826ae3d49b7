//go:build !linux

package tap

import "syscall"

func childAttributes() *syscall.SysProcAttr { return nil }
