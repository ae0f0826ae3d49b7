package hostconfig

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/protocols/mcp/safefile"
)

const lockTimeout = time.Minute

// Backups is a private folder for the earlier versions of config files. They
// often hold keys, so they must not stay in a project, where git would add them.
type Backups struct {
	Folder string
}

// Lock waits until no other program that uses this folder is editing a config
// file. Call it before [Open], and call unlock after [File.Save].
func (b Backups) Lock(ctx context.Context) (unlock func(), err error) {
	if err := b.makeFolder(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	// If root makes the lock file, the folder's owner must still be able to open it.
	lock := flock.New(filepath.Join(b.Folder, ".lock"), flock.SetPermissions(0o644))
	_, err = lock.TryLockContext(ctx, 10*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another install or uninstall is still running; try again when it has ended")
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// add stores data, the content of the file at path, and returns where. The name
// holds a hash of both, so a backup never replaces a different one.
func (b Backups) add(path string, data []byte) (string, error) {
	if err := b.makeFolder(); err != nil {
		return "", err
	}
	path, _ = filepath.Abs(path)
	hash := sha256.Sum256(append([]byte(path+"\x00"), data...))
	backup := filepath.Join(b.Folder, fmt.Sprintf("%x-%s", hash[:6], filepath.Base(path)))
	return backup, safefile.Write(backup, data, 0o600)
}

func (b Backups) makeFolder() error {
	ignore := filepath.Join(b.Folder, ".gitignore") // Some people keep their home folder in git.
	if _, err := os.Stat(ignore); err == nil {
		return nil
	}
	if err := safefile.Write(ignore, []byte("*\n"), 0o600); err != nil {
		return err
	}
	return os.Chmod(b.Folder, 0o700)
}
