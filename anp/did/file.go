package did

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"
)

// fileVersion is the format of an identity file, which is ours and not ANP's.
const fileVersion = 1

type identityFile struct {
	Version    int       `json:"version"`
	DID        string    `json:"did"`
	Created    time.Time `json:"created"`
	PrivateKey []byte    `json:"privateKey"` // the 32 bytes of RFC 8032, in base64
}

// Save writes the identity to a new file that only its owner can read. It
// never replaces a file: a DID whose key is lost is lost with it.
func (id *Identity) Save(path string) error {
	data, err := json.MarshalIndent(identityFile{fileVersion, id.DID, id.Created.UTC().Truncate(time.Second), id.Key.Seed()}, "", "  ")
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(data, '\n'))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		os.Remove(path) // half a key would block the next try
	}
	return err
}

// Load reads an identity that [Identity.Save] wrote.
func Load(path string) (*Identity, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var f identityFile
	err = json.Unmarshal(data, &f) // its message may quote the key, so it is not passed on
	if f.Version > fileVersion {
		return nil, fmt.Errorf("%s has format version %d, and this program reads %d; upgrade it", path, f.Version, fileVersion)
	}
	if err != nil || f.Version != fileVersion || len(f.PrivateKey) != ed25519.SeedSize {
		return nil, fmt.Errorf("%s is not an identity file, which is JSON with version, did and privateKey", path)
	}
	if d, err := Parse(f.DID); err == nil && len(d.Path) > 0 {
		id, err := FromKey(ed25519.NewKeyFromSeed(f.PrivateKey), d.Host, d.Path[:len(d.Path)-1]...)
		if err == nil && id.DID == f.DID {
			id.Created = f.Created
			return id, nil
		}
	}
	return nil, fmt.Errorf("the DID in %s is not the one of its key", path)
}
