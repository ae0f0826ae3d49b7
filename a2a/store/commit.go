package store

import (
	"database/sql"
	"sync"

	sqlite3 "modernc.org/sqlite/lib"
)

// A committer writes rows, and returns once they would survive a power cut.
//
// Each transaction ends with a flush to the disk, which is slow. So the writes that
// arrive during one transaction wait, and all go into the next. This is known as
// group commit.
type committer struct {
	db   *sql.DB
	turn chan struct{} // has room for one: the caller who runs a transaction

	mu      sync.Mutex
	waiting []*write
}

// A write is one statement that waits for its transaction.
type write struct {
	statement *sql.Stmt
	args      []any
	result    chan error // has room for one, and is never closed
}

func newCommitter(db *sql.DB) *committer {
	return &committer{db: db, turn: make(chan struct{}, 1)}
}

// exec runs a statement, and returns once it is on the disk.
func (c *committer) exec(statement *sql.Stmt, args ...any) error {
	w := &write{statement: statement, args: args, result: make(chan error, 1)}
	c.mu.Lock()
	c.waiting = append(c.waiting, w)
	c.mu.Unlock()

	select {
	case err := <-w.result: // Another caller's transaction included it.
		return err
	case c.turn <- struct{}{}:
		c.commitWaiting()
		<-c.turn
		return <-w.result
	}
}

// commitWaiting gives a result to each write that is waiting.
func (c *committer) commitWaiting() {
	c.mu.Lock()
	writes := c.waiting
	c.waiting = nil
	c.mu.Unlock()

	if len(writes) > 1 {
		results, err := c.commitTogether(writes)
		if err == nil {
			for i, w := range writes {
				w.result <- results[i]
			}
			return
		}
	}
	// Each now gets a transaction of its own, so that one that is too large for the disk fails no other.
	for _, w := range writes {
		_, err := w.statement.Exec(w.args...)
		w.result <- err
	}
}

// commitTogether runs the writes in one transaction, and returns the result of each.
// If it returns an error, none of them is stored.
func (c *committer) commitTogether(writes []*write) (results []error, err error) {
	tx, err := c.db.Begin()
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // After a commit, this does nothing.
	for _, w := range writes {
		_, err := tx.Stmt(w.statement).Exec(w.args...)
		// A repeated message breaks a constraint. SQLite then undoes only that statement.
		if err != nil && !hasCode(err, sqlite3.SQLITE_CONSTRAINT) {
			return nil, err
		}
		results = append(results, err)
	}
	return results, tx.Commit()
}
