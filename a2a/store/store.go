// Package store keeps an A2A agent's tasks and their webhooks in a SQLite file,
// so that they survive a restart.
//
// [Open] returns a store to give to a2aserve. The rules about owners, versions
// and limits are in package memory; this package adds the file. store.go opens
// it, format.go has its layout, sqlite.go reads and writes its rows, and
// commit.go lets many tasks share one flush to the disk.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"golang.org/x/sync/errgroup"
	sqlite3 "modernc.org/sqlite/lib"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

// ErrInUse is the error of opening a file that another agent has open.
var ErrInUse = errors.New("another agent is using it")

// logSuffix ends the name of SQLite's write-ahead log, which takes each write first.
const logSuffix = "-wal"

// Store is a [memory.Store] with a file behind it.
type Store struct {
	*memory.Store
	disk    *disk // nil for ":memory:"
	pending []tasks.Webhook
}

// Open returns a store that is kept in the SQLite file at path. It creates the
// file if need be. The path ":memory:" gives a store with no file.
//
// A change of state is on the disk before any caller can see it, so a crash or a power
// cut loses none. Tasks that were left running are marked as failed. That is why a task
// can also fail while the disk is full.
func Open(path string) (*Store, error) {
	if path == ":memory:" {
		return &Store{Store: memory.New(nil)}, nil
	}
	s, err := openFile(path)
	if hasCode(err, sqlite3.SQLITE_BUSY) {
		err = ErrInUse
	}
	if err != nil {
		return nil, fmt.Errorf("task file %s: %w", path, err)
	}
	return s, nil
}

// SetRetention deletes each task from the file once it has been finished for this
// long. Without it, tasks are kept for ever. Call it before using the store.
func (s *Store) SetRetention(retention time.Duration) error {
	if s.disk == nil {
		return errors.New("a retention applies only to tasks that are kept in a file")
	}
	s.disk.retention = retention
	return s.disk.deleteExpired()
}

// PendingWebhooks returns the webhooks that had not been told of their task's
// latest state when the file was opened.
func (s *Store) PendingWebhooks() []tasks.Webhook { return s.pending }

// Close closes the file, if there is one.
func (s *Store) Close() error {
	if s.disk == nil {
		return nil
	}
	// db.Close does not wait for a query that is running, which would keep the file
	// locked. So we wait for the one connection, and it closes when we give it back.
	conn, err := s.disk.db.Conn(context.Background())
	if err == nil {
		defer conn.Close()
	}
	return s.disk.db.Close()
}

func openFile(path string) (*Store, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// Create the file ourselves, because SQLite would let every account read it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		file.Close()
	}
	// The exclusive lock keeps out a second agent, which would mark the running
	// tasks of the first as failed.
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+"?_pragma=locking_mode(EXCLUSIVE)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)

	s := &Store{disk: &disk{db: db, committer: newCommitter(db)}}
	s.Store = memory.New(s.disk)
	if err := s.prepare(path); err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func (s *Store) prepare(path string) error {
	path, err := filepath.EvalSymlinks(path) // The log is beside the real file.
	if err != nil {
		return err
	}
	version, err := checkFormat(s.disk.db)
	if err != nil {
		return err
	}
	if err := makePrivate(path); err != nil {
		return err
	}
	// FULL flushes the log at each commit. On macOS, a flush needs fullfsync to reach the disk.
	if _, err := s.disk.db.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON`); err != nil {
		return err
	}
	if err := s.disk.upgrade(version); err != nil {
		return err
	}
	if err := s.disk.prepareStatements(); err != nil {
		return err
	}
	if err := s.failRunningTasks(); err != nil {
		return err
	}
	return s.loadPendingWebhooks()
}

// makePrivate stops other accounts from reading the tasks and webhook tokens,
// also in a file that existed already, and in SQLite's log beside it.
func makePrivate(path string) error {
	for _, name := range []string{path, path + logSuffix} {
		if err := os.Chmod(name, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// failRunningTasks ends the tasks that were running when the last process stopped.
func (s *Store) failRunningTasks() error {
	const isRunning = `id IN (SELECT id FROM tasks INDEXED BY listing WHERE state IN (?, ?))`
	var running []*memory.Record
	for row, err := range s.disk.rows(isRunning, a2a.TaskStateSubmitted, a2a.TaskStateWorking) {
		if err != nil {
			return err
		}
		record, err := row.decode()
		if err == nil { // A damaged row is left as it is, so that it can be repaired.
			running = append(running, record)
		}
	}
	var updates errgroup.Group // Side by side, they share a few flushes.
	for _, record := range running {
		failed := tasks.Status(record.Task, a2a.TaskStateFailed, "the agent stopped in mid-task, and may have done some of the work; to try again, send a new message")
		record.Task.Status = failed.Status
		record.Updated = failed.Status.Timestamp.UnixMicro()
		record.Version++
		for i := range record.Webhooks {
			record.Webhooks[i].Pending = true
		}
		updates.Go(func() error { return s.disk.Update(record) })
	}
	return updates.Wait()
}

func (s *Store) loadPendingWebhooks() error {
	for row, err := range s.disk.rows(hasPendingWebhook) {
		if err != nil {
			return err
		}
		record, err := row.decode()
		if err != nil {
			continue // There is nothing to tell about a damaged row.
		}
		for _, webhook := range record.Webhooks {
			if webhook.Pending {
				s.pending = append(s.pending, webhook)
			}
		}
	}
	return nil
}
