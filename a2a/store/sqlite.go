package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"example.com/protocols/a2a/tasks"
)

// ErrInUse is the error of opening a file that another agent has open.
var ErrInUse = errors.New("another agent is using it")

// The file's header says what it is, and in which format.
const (
	applicationID = 0x41324154 // "A2AT"
	formatVersion = 1
)

const schema = `
CREATE TABLE tasks (
	id       TEXT PRIMARY KEY,
	owner    TEXT NOT NULL,
	context  TEXT NOT NULL,
	state    TEXT NOT NULL,
	updated  INTEGER NOT NULL, -- Unix microseconds
	version  INTEGER NOT NULL,
	webhooks TEXT NOT NULL,    -- A2A 1.0 JSON, each with its protocolVersion
	task     TEXT NOT NULL     -- A2A 1.0 JSON
);
CREATE INDEX listing ON tasks (owner, updated, id, state, context);`

// A disk is the file behind a store, whose mutex guards it. A nil disk keeps
// nothing.
type disk struct {
	db         *sql.DB
	statements map[string]*sql.Stmt
	pruned     time.Time
}

// Open returns a store kept in the SQLite file at path, creating it if need
// be; the path ":memory:" gives [Memory]. A change of state is in the file
// before anyone hears of it, so killing the process loses none. Tasks that
// were left running are failed, as nothing runs them any more.
func Open(path string) (*Store, error) {
	s := Memory()
	if path == ":memory:" {
		return s, nil
	}
	if err := s.open(path); err != nil {
		s.Close()
		if hasCode(err, sqlite3.SQLITE_BUSY) {
			err = ErrInUse
		}
		return nil, fmt.Errorf("task file %s: %w", path, err)
	}
	return s, nil
}

// Interrupted returns what webhooks have yet to hear of the tasks that [Open] failed.
func (s *Store) Interrupted() []Notice { return s.interrupted }

// Close closes the file, if there is one.
func (s *Store) Close() error {
	if s.disk == nil {
		return nil
	}
	return s.disk.db.Close()
}

func (s *Store) open(path string) error {
	// Tasks and webhook tokens are private, and SQLite would let all read them.
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	db, err := sql.Open("sqlite", fileURL(path))
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	s.disk = &disk{db: db, statements: map[string]*sql.Stmt{}}
	if err := s.disk.migrate(); err != nil {
		return err
	}
	running, err := s.disk.query(`id IN (SELECT id FROM tasks INDEXED BY listing WHERE state IN (?, ?))`,
		a2a.TaskStateSubmitted, a2a.TaskStateWorking)
	if err != nil {
		return err
	}
	for _, r := range running {
		event := tasks.Status(r.task, a2a.TaskStateFailed, "the agent stopped in mid-task; send the message again")
		r.task.Status = event.Status
		if err := s.disk.update(newRecord(r.task).follow(r)); err != nil {
			return err
		}
		for _, webhook := range r.webhooks {
			s.interrupted = append(s.interrupted, Notice{webhook, event, r.task})
		}
	}
	return s.disk.prune()
}

// fileURL names the file to the driver. The exclusive lock keeps out a second
// agent, which would fail the running tasks of the first.
func fileURL(path string) string {
	return "file:" + url.PathEscape(path) + "?_pragma=locking_mode(EXCLUSIVE)"
}

// migrate creates the table in an empty file, and leaves untouched any file
// that is not ours or is newer than this code.
func (d *disk) migrate() error {
	var id, version, tables int
	err := d.db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	setup := ""
	switch {
	case err != nil:
		return err
	case id == 0 && tables == 0:
		setup = fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d;", schema, applicationID, formatVersion)
	case id != applicationID:
		return errors.New("it is some other program's database")
	case version > formatVersion:
		return fmt.Errorf("it has format %d, and this program reads up to %d; upgrade the program", version, formatVersion)
	}
	// NORMAL survives the death of the process. A power cut may lose the last
	// changes, but not the file.
	_, err = d.db.Exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE;" + setup + "COMMIT")
	return err
}

// prune drops the tasks that finished too long ago, at most once an hour.
func (d *disk) prune() error {
	if time.Since(d.pruned) < time.Hour {
		return nil
	}
	d.pruned = time.Now()
	return d.exec(`DELETE FROM tasks INDEXED BY listing WHERE updated < ? AND state IN (?, ?, ?, ?)`,
		d.pruned.Add(-Retention).UnixMicro(),
		a2a.TaskStateCompleted, a2a.TaskStateFailed, a2a.TaskStateCanceled, a2a.TaskStateRejected)
}

func (d *disk) insert(r *record) error {
	if d == nil {
		return nil
	}
	if err := d.prune(); err != nil {
		return err
	}
	err := d.write(`INSERT INTO tasks (state, updated, version, webhooks, task, id, owner, context)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, r, r.owner, r.task.ContextID)
	if hasCode(err, sqlite3.SQLITE_CONSTRAINT) {
		return taskstore.ErrTaskAlreadyExists
	}
	return err
}

func (d *disk) update(r *record) error {
	if d == nil {
		return nil
	}
	return d.write(`UPDATE tasks SET state = ?, updated = ?, version = ?, webhooks = ?, task = ? WHERE id = ?`, r)
}

func (d *disk) write(statement string, r *record, more ...any) error {
	task, err := json.Marshal(r.task)
	if err != nil {
		return err
	}
	webhooks, _ := json.Marshal(r.webhooks) // only strings
	args := []any{r.state(), r.updated, r.version, string(webhooks), string(task), r.task.ID}
	return d.exec(statement, append(args, more...)...)
}

func (d *disk) exec(statement string, args ...any) (err error) {
	if d.statements[statement] == nil {
		if d.statements[statement], err = d.db.Prepare(statement); err != nil {
			return err
		}
	}
	_, err = d.statements[statement].Exec(args...)
	return err
}

// get returns nil when there is no such task.
func (d *disk) get(id a2a.TaskID) (*record, error) {
	if d == nil {
		return nil, nil
	}
	found, err := d.query(`id = ?`, id)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

func (d *disk) list(q query) (found []*record, total int, err error) {
	const match = `owner = ?1 AND updated >= ?2 AND (?3 = '' OR context = ?3) AND (?4 = '' OR state = ?4)`
	args := []any{q.owner, q.since, q.context, q.state}
	if total = q.from.Total; total == 0 {
		if err := d.db.QueryRow(`SELECT count(*) FROM tasks WHERE `+match, args...).Scan(&total); err != nil {
			return nil, 0, err
		}
	}
	found, err = d.query(match+` AND (updated, id) < (?5, ?6) ORDER BY updated DESC, id DESC LIMIT ?7`,
		append(args, q.from.Updated, q.from.ID, q.limit)...)
	return found, total, err
}

func (d *disk) query(where string, args ...any) ([]*record, error) {
	rows, err := d.db.Query(`SELECT owner, updated, version, webhooks, task FROM tasks WHERE `+where, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []*record
	for rows.Next() {
		var r record
		var webhooks, task []byte
		if err := rows.Scan(&r.owner, &r.updated, &r.version, &webhooks, &task); err != nil {
			return nil, err
		}
		if err := errors.Join(json.Unmarshal(webhooks, &r.webhooks), json.Unmarshal(task, &r.task)); err != nil {
			return nil, err
		}
		r.bytes = len(task)
		found = append(found, &r)
	}
	return found, rows.Err()
}

// hasCode compares the primary result code, which is the low byte.
func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == code
}
