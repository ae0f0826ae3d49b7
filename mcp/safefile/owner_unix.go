//go:build unix

package safefile

import (
	"os"
	"syscall"
)

// copyOwner gives path the owner and group of model. Only root can do that, and
// nobody else needs to, since their own files are theirs already.
func copyOwner(model, path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	info, err := os.Stat(model)
	if err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
