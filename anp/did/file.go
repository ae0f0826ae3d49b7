package did

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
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

// Save writes the identity to a new file that only its owner can read. It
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
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(data, '\n'))
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		os.Remove(path) // A half-written file would make the next try fail too.
	}
	return err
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
