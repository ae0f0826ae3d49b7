package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/safefile"
)

// formatVersion is the version of the files that this package writes.
const formatVersion = 1

// ErrNoLogin means that no login is saved for a server.
var ErrNoLogin = errors.New("no saved login")

// A Store keeps logins in a folder, one file for each server, which only the
// user can read. Several programs may use it at the same time.
type Store struct {
	Dir string
}

// path returns the file for a server. URLs that differ only in their query or a
// trailing slash are the same server.
func (s Store) path(serverURL string) (string, error) {
	server, err := httpserve.ParseURL(serverURL)
	if err != nil {
		return "", err
	}
	hash := sha256.Sum256([]byte(serverKey(server)))
	return filepath.Join(s.Dir, hex.EncodeToString(hash[:16])+".json"), nil
}

// Load returns the login for a server, or [ErrNoLogin].
func (s Store) Load(serverURL string) (*Login, error) {
	path, err := s.path(serverURL)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoLogin
	}
	if err != nil {
		return nil, err
	}
	var login Login
	err = json.Unmarshal(data, &login)
	if login.Version > formatVersion {
		return nil, fmt.Errorf("the login in %s has format version %d, which needs a newer program", path, login.Version)
	}
	if err != nil || login.Token == nil {
		return nil, fmt.Errorf("the login in %s is damaged; log in again", path)
	}
	return &login, nil
}

// Save keeps login, in place of an earlier one for the same server.
func (s Store) Save(ctx context.Context, login *Login) error {
	unlock, err := s.lock(ctx, login.Server)
	if err != nil {
		return err
	}
	defer unlock()
	return s.write(login)
}

// Delete removes the login for a server, or returns [ErrNoLogin].
func (s Store) Delete(ctx context.Context, serverURL string) error {
	path, err := s.path(serverURL)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return ErrNoLogin
	}
	unlock, err := s.lock(ctx, serverURL)
	if err != nil {
		return err
	}
	defer unlock()
	return os.Remove(path)
}

// write needs the lock.
func (s Store) write(login *Login) error {
	path, err := s.path(login.Server)
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(login, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(path, data, 0o600)
}

// lock keeps other programs from changing a server's login until unlock is called.
func (s Store) lock(ctx context.Context, serverURL string) (unlock func(), err error) {
	path, err := s.path(serverURL)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("waiting for another program that uses this login: %w", err)
	}
	return func() { lock.Close() }, nil
}
