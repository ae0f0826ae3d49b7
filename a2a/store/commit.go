package store

import (
	"database/sql"
	"sync"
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

	if len(writes) > 1 && c.commitTogether(writes) == nil {
		for _, w := range writes {
			w.result <- nil
		}
		return
	}
	// Each now gets a transaction of its own, so that a bad write fails no other.
	for _, w := range writes {
		_, err := w.statement.Exec(w.args...)
		w.result <- err
	}
}

// commitTogether stores all of the writes, or none of them.
func (c *committer) commitTogether(writes []*write) error {
	tx, err := c.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // After a commit, this does nothing.
	for _, w := range writes {
		if _, err := tx.Stmt(w.statement).Exec(w.args...); err != nil {
			return err
		}
	}
	return tx.Commit()
}
