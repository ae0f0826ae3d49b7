//go:build unix

package hostconfig_test

import (
	"os"
	"syscall"
	"testing"
)

func TestRootKeepsTheOwner(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can write for another user")
	}
	path := write(t, "{}")
	must(t, os.Chown(path, 1234, 5678))
	must(t, install(path))
	info, err := os.Stat(path)
	must(t, err)
	owner := info.Sys().(*syscall.Stat_t)
	if owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the owner became %d:%d", owner.Uid, owner.Gid)
	}
}
