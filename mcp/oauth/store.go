package oauth

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/protocols/mcp/httpserve"
	"example.com/protocols/mcp/safefile"
)

// formatVersion is the version of the files that this package writes. A file of
// version 1 does not say which query its server's URL had; see [Store.find].
const formatVersion = 2

// ErrNoLogin means that no login is saved for a server.
var ErrNoLogin = errors.New("no saved login")

// A Store keeps logins in a folder, one file for each server, with mode 0600.
// Several programs may use it at the same time.
type Store struct {
	Dir string
}

// path returns the file for a server, given its URL without the query, and the
// hash of that query.
func (s Store) path(server, queryHash string) string {
	hash := sha256.Sum256([]byte(server + queryHash))
	return filepath.Join(s.Dir, hex.EncodeToString(hash[:16])+".json")
}

// hashQuery stands for a URL's query, whose parameters may come in any order. It is
// a hash, since a query may hold a key. It is empty if there is no query.
func hashQuery(u *url.URL) string {
	if u.RawQuery == "" {
		return ""
	}
	parameters := strings.Split(u.RawQuery, "&")
	slices.Sort(parameters)
	hash := sha256.Sum256([]byte(strings.Join(parameters, "&")))
	return hex.EncodeToString(hash[:16])
}

// Load returns the login for a server, or [ErrNoLogin]. URLs that differ in more
// than a trailing slash, even in their query alone, have a login each.
func (s Store) Load(serverURL string) (*Login, error) {
	server, err := httpserve.ParseURL(serverURL)
	if err != nil {
		return nil, err
	}
	login, _, err := s.find(server)
	return login, err
}

// find returns a server's login and its file. The path is set for a damaged file too.
//
// A login of version 1 may be for any query. It is offered to each, until a server
// accepts it; see [Store.bindToURL].
func (s Store) find(server *url.URL) (login *Login, path string, err error) {
	path = s.path(serverKey(server), hashQuery(server))
	login, err = readLogin(path)
	if !errors.Is(err, ErrNoLogin) {
		return login, path, err
	}
	path = s.path(serverKey(server), "")
	login, err = readLogin(path)
	if err != nil || login.Version != 1 || !IsPartOf(server, login.Resource) {
		return nil, "", ErrNoLogin
	}
	return login, path, nil
}

// bindToURL makes a login of version 1 belong to the URL that has just accepted it.
func (s Store) bindToURL(ctx context.Context, server *url.URL) error {
	unlock, err := s.lock(ctx, serverKey(server))
	if err != nil {
		return err
	}
	defer unlock()
	login, path, err := s.find(server)
	if err != nil || login.Version != 1 {
		return err
	}
	// Renaming comes first, so that a crash cannot leave the login in two files.
	login.Version = formatVersion
	login.QueryHash = hashQuery(server)
	if err := safefile.Rename(path, s.path(login.Server, login.QueryHash)); err != nil {
		return err
	}
	return s.write(login)
}

func readLogin(path string) (*Login, error) {
	data, err := safefile.ReadFile(path)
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

// Delete removes the login for a server, or returns [ErrNoLogin]. It waits for a
// refresh that is under way, and returns the login with the latest tokens. That is
// nil if the file was damaged.
func (s Store) Delete(ctx context.Context, serverURL string) (*Login, error) {
	server, err := httpserve.ParseURL(serverURL)
	if err != nil {
		return nil, err
	}
	if _, _, err := s.find(server); errors.Is(err, ErrNoLogin) {
		return nil, err
	}
	unlock, err := s.lock(ctx, serverKey(server))
	if err != nil {
		return nil, err
	}
	defer unlock()
	login, path, err := s.find(server)
	if errors.Is(err, ErrNoLogin) {
		return nil, err
	}
	return login, safefile.Remove(path)
}

// write needs the lock.
func (s Store) write(login *Login) error {
	return safefile.Write(s.path(login.Server, login.QueryHash), login.encode(), 0o600)
}

func (l *Login) encode() []byte {
	data, _ := json.MarshalIndent(l, "", "  ") // It has only strings, numbers and a time.
	return data
}

// lock keeps other programs from changing the logins for a server, with any query,
// until unlock is called.
func (s Store) lock(ctx context.Context, server string) (unlock func(), err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(s.path(server, "") + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("waiting for another program that uses this login: %w", err)
	}
	return func() { lock.Close() }, nil
}
