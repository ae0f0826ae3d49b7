package did

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// fileVersion is the format of an identity file, which is ours and not ANP's.
const fileVersion = 1

// maxFile is how many bytes of an identity file are read. A real one has about 200.
const maxFile = 64 << 10

type identityFile struct {
	Version    int       `json:"version"`
	DID        string    `json:"did"`
	Created    time.Time `json:"created"`
	PrivateKey []byte    `json:"privateKey"` // the 32 bytes of RFC 8032, in base64
}

// Save writes the identity to a new file with mode 0600, which Windows ignores. It
// never replaces a file: without its key, a DID can never be used again.
func (id *Identity) Save(path string) error {
	content := identityFile{
		Version:    fileVersion,
		DID:        id.DID,
		Created:    id.Created.UTC().Truncate(time.Second),
		PrivateKey: id.Key.Seed(),
	}
	data, err := json.MarshalIndent(content, "", "  ")
	if err != nil {
		return err
	}
	return createWhole(path, append(data, '\n'))
}

// createWhole writes a new, private file. A crash leaves all of it or nothing,
// because it gets its name only once it is written.
func createWhole(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".identity-*.tmp")
	if err != nil {
		return &fs.PathError{Op: "open", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if os.Link(temp.Name(), path) == nil { // Unlike a rename, a link never replaces a file.
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return &fs.PathError{Op: "open", Path: path, Err: fs.ErrExist}
	}
	return os.Rename(temp.Name(), path) // Some disks, such as USB sticks, have no links.
}

// Load reads an identity that [Identity.Save] wrote.
func Load(path string) (*Identity, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, path)
}

// Read is [Load] for an identity that comes from r. Errors call it name.
func Read(r io.Reader, name string) (*Identity, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFile))
	if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // Some editors add this byte order mark.

	var content identityFile
	err = json.Unmarshal(data, &content) // This error may quote the key, so it is not passed on.
	if content.Version > fileVersion {
		return nil, fmt.Errorf("%s has format version %d, and this program reads %d; upgrade it", name, content.Version, fileVersion)
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return nil, fmt.Errorf("created in %s must be a time such as 2027-01-02T15:04:05Z", name)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s is not an identity file: its JSON is invalid at byte %d", name, syntax.Offset)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return nil, fmt.Errorf("%s is not an identity file: its member %s has the wrong type", name, wrong.Field)
	}
	if err != nil || content.Version != fileVersion || len(content.PrivateKey) != ed25519.SeedSize {
		return nil, fmt.Errorf("%s is not an identity file, which is JSON with version, did and privateKey", name)
	}

	key := ed25519.NewKeyFromSeed(content.PrivateKey)
	d, err := Parse(content.DID)
	if err != nil || !strings.HasSuffix(content.DID, ":e1_"+Fingerprint(key.Public().(ed25519.PublicKey))) {
		return nil, fmt.Errorf("the DID in %s is not the one of its key", name)
	}
	id := d.WithKey(key)
	id.Created = content.Created
	return id, nil
}
