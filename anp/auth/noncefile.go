package auth

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A nonce file is named OWNER-TIME-RANDOM.nonces1. OWNER is a hash of the server's
// origin, TIME is when the file was started, and the last digit is the version of
// the format. It holds one [usedNonce] after another, in big-endian binary.
const (
	nonceFileSuffix = ".nonces1"

	// A file is written to for this long. Then a new one is started, so that old
	// nonces can be deleted a whole file at a time.
	nonceFilePeriod = time.Minute
)

// FileNonces is a [NonceStore] that survives a restart. Each nonce is on the disk
// before its request runs, so even a power cut loses none.
type FileNonces struct {
	dir    string
	owner  string
	memory *MemoryNonces
	since  time.Time // from the oldest file that there was at the start

	waitingMu sync.Mutex
	waiting   *nonceBatch // nil if no nonce is waiting to be written

	mu      sync.Mutex // held while a batch is written
	file    *os.File   // nil until the next nonce is written
	size    int64      // of the records in file that are on the disk
	started time.Time
}

// A nonceBatch holds the nonces that arrived while the disk was busy. They share
// one flush, since a flush takes longer than checking a signature.
type nonceBatch struct {
	nonces []usedNonce
	done   chan struct{} // closed once err is set
	err    error
}

// OpenFileNonces returns a store that knows the nonces that earlier processes
// recorded in dir for origin. Servers with different origins may share dir.
// If the record is new, it takes up to a second; see [NextSecond]. Close the store
// when you are done.
func OpenFileNonces(dir, origin string) (*FileNonces, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	n := &FileNonces{dir: dir, owner: ownerOf(origin), memory: NewMemoryNonces(0)}

	// Start a file now, so that a folder that cannot be written is reported at once.
	if err := n.startFile(time.Now()); err != nil {
		return nil, err
	}
	n.since = NextSecond(n.started)
	if err := n.load(); err != nil {
		return nil, errors.Join(err, n.Close())
	}
	time.Sleep(time.Until(n.since))
	return n, nil
}

func ownerOf(origin string) string {
	hash := sha256.Sum256([]byte(origin))
	return hex.EncodeToString(hash[:8])
}

// RemoveFileNonces deletes the record of origin in dir. Call it when origin moves to
// another store. If it came back, the files would pass for a complete record.
func RemoveFileNonces(dir, origin string) {
	entries, _ := os.ReadDir(dir) // A missing folder has no record.
	for _, entry := range entries {
		owner, _, ok := parseNonceFileName(entry.Name())
		if ok && owner == ownerOf(origin) {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Since implements [NonceStore].
func (n *FileNonces) Since(context.Context) (time.Time, error) { return n.since, nil }

// load reads this origin's files into memory. Their names sort by time.
func (n *FileNonces) load() error {
	entries, err := os.ReadDir(n.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		owner, started, ok := parseNonceFileName(entry.Name())
		if !ok || owner != n.owner {
			continue
		}
		data, err := os.ReadFile(filepath.Join(n.dir, entry.Name()))
		if errors.Is(err, fs.ErrNotExist) {
			continue // It had expired, and another server has just deleted it.
		}
		if err != nil {
			return err
		}
		if started.Before(n.since) {
			n.since = NextSecond(started)
		}
		// The division leaves out a last record that was only partly written.
		// Its request was never accepted.
		records := make([]usedNonce, len(data)/binary.Size(usedNonce{}))
		if _, err := binary.Decode(data, binary.BigEndian, records); err != nil {
			return err
		}
		for _, used := range records {
			n.memory.add(used)
		}
	}
	return nil
}

// Use implements [NonceStore].
func (n *FileNonces) Use(_ context.Context, caller, nonce string, now time.Time) error {
	used := newUsedNonce(caller, nonce, now)
	if err := n.memory.use(used); err != nil {
		return err
	}
	batch, isFirst := n.addToBatch(used)
	if isFirst {
		batch.err = n.writeWaiting(now)
		close(batch.done)
	}
	<-batch.done
	if batch.err != nil {
		return fmt.Errorf("%w: %w", ErrNotRecorded, batch.err)
	}
	return nil
}

// addToBatch puts a nonce in the batch that is written next. The caller who is
// first in that batch must write it.
func (n *FileNonces) addToBatch(used usedNonce) (batch *nonceBatch, isFirst bool) {
	n.waitingMu.Lock()
	defer n.waitingMu.Unlock()
	if n.waiting == nil {
		n.waiting = &nonceBatch{done: make(chan struct{})}
	}
	n.waiting.nonces = append(n.waiting.nonces, used)
	return n.waiting, len(n.waiting.nonces) == 1
}

// writeWaiting writes the waiting batch, and flushes it to the disk.
func (n *FileNonces) writeWaiting(now time.Time) error {
	n.mu.Lock() // While we wait for the batch before ours, more nonces join ours.
	defer n.mu.Unlock()
	n.waitingMu.Lock()
	nonces := n.waiting.nonces
	n.waiting = nil
	n.waitingMu.Unlock()

	if n.file == nil || now.Sub(n.started) >= nonceFilePeriod {
		if err := n.startFile(now); err != nil {
			return err
		}
	}
	data, err := binary.Append(nil, binary.BigEndian, nonces)
	if err != nil {
		return err
	}
	// A full disk may leave half a record. The next batch then writes over it.
	if _, err := n.file.WriteAt(data, n.size); err != nil {
		return err
	}
	if err := n.file.Sync(); err != nil {
		return err
	}
	n.size += int64(len(data))
	return nil
}

// startFile switches to a new file, and deletes the expired ones. It needs n.mu.
func (n *FileNonces) startFile(now time.Time) error {
	if err := n.closeFile(); err != nil {
		return err
	}
	file, err := os.CreateTemp(n.dir, fmt.Sprintf("%s-%d-*%s", n.owner, now.Unix(), nonceFileSuffix))
	if err != nil {
		return err
	}
	n.file = file
	n.size = 0
	n.started = now.Round(0) // Wall-clock time, as in the name: it goes on while a laptop sleeps.
	flushFolder(n.dir)

	// A file that cannot be listed or deleted does no harm, and is tried again next time.
	entries, _ := os.ReadDir(n.dir)
	for _, entry := range entries {
		_, started, ok := parseNonceFileName(entry.Name())
		if ok && now.Sub(started) > nonceFilePeriod+NonceLifetime {
			os.Remove(filepath.Join(n.dir, entry.Name()))
		}
	}
	return nil
}

// flushFolder puts the names of new files on the disk. Windows cannot flush a folder,
// so an error is no reason to refuse a request.
func flushFolder(path string) {
	folder, err := os.Open(path)
	if err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

func parseNonceFileName(name string) (owner string, started time.Time, ok bool) {
	parts := strings.Split(name, "-")
	if len(parts) != 3 || !strings.HasSuffix(name, nonceFileSuffix) {
		return "", time.Time{}, false
	}
	seconds, err := strconv.ParseInt(parts[1], 10, 64)
	return parts[0], time.Unix(seconds, 0), err == nil
}

// Close closes the current file. It is safe to repeat.
func (n *FileNonces) Close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.closeFile()
}

func (n *FileNonces) closeFile() error {
	file := n.file
	if file == nil {
		return nil
	}
	n.file = nil
	return file.Close()
}
