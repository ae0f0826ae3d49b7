package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"example.com/protocols/a2a/internal/exactjson"
	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
	"example.com/protocols/mcp/limit"
)

// disk implements [memory.Disk] on the table "tasks".
type disk struct {
	// Fixed before the store is used.
	db        *sql.DB
	committer *committer
	insert    *sql.Stmt
	update    *sql.Stmt
	retention time.Duration // zero keeps tasks for ever

	expiring   sync.Mutex
	lastExpiry time.Time
}

func (d *disk) prepareStatements() (err error) {
	d.insert, err = d.db.Prepare(`INSERT INTO tasks (state, updated, version, webhooks, task, id, owner, context, first_message)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`)
	if err != nil {
		return err
	}
	d.update, err = d.db.Prepare(`UPDATE tasks SET state = ?, updated = ?, version = ?, webhooks = ?, task = ? WHERE id = ?`)
	return err
}

func (d *disk) Insert(record *memory.Record) error {
	if err := d.deleteExpired(); err != nil {
		return err
	}
	err := d.write(d.insert, record, record.Owner, record.Task.ContextID, record.FirstMessage)
	if !hasCode(err, sqlite3.SQLITE_CONSTRAINT) {
		return err
	}
	var first a2a.TaskID
	err = d.db.QueryRow(`SELECT id FROM tasks WHERE first_message = ?`, record.FirstMessage).Scan(&first)
	if err != nil || first == record.Task.ID {
		return taskstore.ErrTaskAlreadyExists
	}
	return &tasks.RepeatError{First: first}
}

func (d *disk) Update(record *memory.Record) error {
	return d.write(d.update, record)
}

// deleteExpired does nothing if it has run a short time ago.
func (d *disk) deleteExpired() error {
	d.expiring.Lock()
	defer d.expiring.Unlock()
	if d.retention <= 0 || time.Since(d.lastExpiry) <= min(d.retention, time.Hour) {
		return nil
	}
	d.lastExpiry = time.Now()
	_, err := d.db.Exec(`DELETE FROM tasks INDEXED BY listing WHERE updated < ? AND state IN (?, ?, ?, ?)`,
		d.lastExpiry.Add(-d.retention).UnixMicro(),
		a2a.TaskStateCompleted, a2a.TaskStateFailed, a2a.TaskStateCanceled, a2a.TaskStateRejected)
	return err
}

// write runs a statement whose first six parameters are the record's.
func (d *disk) write(statement *sql.Stmt, record *memory.Record, moreArgs ...any) error {
	task, err := json.Marshal(record.Task)
	if err != nil {
		return err
	}
	webhooks, err := json.Marshal(record.Webhooks)
	if err != nil {
		return err
	}
	state := string(record.Task.Status.State)
	args := []any{state, record.Updated, int64(record.Version), string(webhooks), string(task), string(record.Task.ID)}
	return d.committer.exec(statement, append(args, moreArgs...)...)
}

func (d *disk) Get(owner string, id a2a.TaskID) (*memory.Record, error) {
	for row, err := range d.rows(`id = ? AND owner = ?`, id, owner) {
		if err != nil {
			return nil, err
		}
		return row.decode()
	}
	return nil, a2a.ErrTaskNotFound
}

// matching returns the condition for a query. SQLite uses the index on contexts only for a plain "=".
func matching(q memory.Query) string {
	const others = `owner = ?1 AND updated >= ?2 AND (?4 = '' OR state = ?4)`
	if q.ContextID != "" {
		return others + ` AND context = ?3`
	}
	return others + ` AND ?3 = ''`
}

func (d *disk) Count(q memory.Query) (int, error) {
	var count int
	err := d.db.QueryRow(`SELECT count(*) FROM tasks WHERE `+matching(q), q.Owner, q.Since, q.ContextID, q.State).Scan(&count)
	return count, err
}

func (d *disk) List(q memory.Query) iter.Seq2[*memory.Record, error] {
	where := matching(q) + ` AND (updated, id) < (?5, ?6) ORDER BY updated DESC, id DESC`
	return func(yield func(*memory.Record, error) bool) {
		for row, err := range d.rows(where, q.Owner, q.Since, q.ContextID, q.State, q.After.Updated, q.After.ID) {
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(row.decodeForList(), nil) {
				return
			}
		}
	}
}

// A row is a record whose JSON has not been decoded yet.
type row struct {
	id        a2a.TaskID
	owner     string
	contextID string
	state     a2a.TaskState
	updated   int64
	version   taskstore.TaskVersion
	webhooks  []byte
	task      []byte
}

// rows yields the rows that match. There is only one connection, so the loop
// over them must not run another statement.
func (d *disk) rows(where string, args ...any) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		rows, err := d.db.Query(`SELECT id, owner, context, state, updated, version, webhooks, task FROM tasks WHERE `+where, args...)
		if err != nil {
			yield(row{}, err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			var r row
			err := rows.Scan(&r.id, &r.owner, &r.contextID, &r.state, &r.updated, &r.version, &r.webhooks, &r.task)
			if !yield(r, err) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(row{}, err)
		}
	}
}

func (r row) decode() (*memory.Record, error) {
	record := &memory.Record{Task: &a2a.Task{}, Owner: r.owner, Updated: r.updated, Version: r.version}
	damaged := fmt.Errorf("the stored task %s is damaged", r.id)

	quoted, _ := exactjson.Quote(r.task)
	if err := json.Unmarshal(quoted, record.Task); err != nil || record.Task.ID != r.id {
		return nil, damaged
	}
	if slices.Contains(record.Task.History, nil) || slices.Contains(record.Task.Artifacts, nil) {
		return nil, damaged
	}
	exactjson.Restore(record.Task)

	if err := json.Unmarshal(r.webhooks, &record.Webhooks); err != nil {
		return nil, damaged
	}
	for i, webhook := range record.Webhooks {
		if webhook.PushConfig == nil {
			return nil, damaged
		}
		record.Webhooks[i].Owner = r.owner
	}
	return record, nil
}

// decodeForList never fails, because one bad row must not hide the others. If a
// client could not read the task, the list shows its id and state, and says why.
func (r row) decodeForList() *memory.Record {
	// In a reply to ListTasks, each task is three levels deep.
	if limit.IsDeeperThan(r.task, limit.MaxDepth-3) {
		return r.placeholder("this task is nested too deeply to be listed; get it by its id")
	}
	record, err := r.decode()
	if err != nil {
		return r.placeholder(err.Error())
	}
	return record
}

func (r row) placeholder(reason string) *memory.Record {
	task := &a2a.Task{ID: r.id, ContextID: r.contextID}
	task.Status = tasks.Status(task, r.state, reason).Status
	task.Status.Timestamp = new(time.UnixMicro(r.updated))
	return &memory.Record{Task: task, Owner: r.owner, Updated: r.updated, Version: r.version}
}

// hasCode compares SQLite's primary result code, which is the low byte.
func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == code
}
