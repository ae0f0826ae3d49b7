package memory

import (
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// A Disk keeps records after the process has ended. It is safe for concurrent use.
// A [Store] writes one record of each task at a time.
type Disk interface {
	// Insert returns [taskstore.ErrTaskAlreadyExists] if the id is in use, and a
	// [*tasks.RepeatError] if another record has the same FirstMessage.
	Insert(*Record) error
	Update(*Record) error
	// Get returns [a2a.ErrTaskNotFound] if the owner has no such task.
	Get(owner string, id a2a.TaskID) (*Record, error)
	// Count counts the matching records, including those before the query's cursor.
	Count(Query) (int, error)
	// List yields the matching records after the query's cursor, newest first.
	List(Query) iter.Seq2[*Record, error]
}

// lockTask locks s.mu, once no change to this task is on its way to the disk.
func (s *Store) lockTask(id a2a.TaskID) {
	s.mu.Lock()
	for s.writing[id] {
		s.written.Wait()
	}
}

// writeToDisk calls write with s.mu unlocked, so that other tasks need not wait for
// the disk. The caller has used [Store.lockTask], and holds s.mu again afterwards.
func (s *Store) writeToDisk(write func(*Record) error, record *Record) error {
	growth := max(s.growth(record), 0)
	s.unfinishedBytes += growth // Other tasks must not take this room meanwhile.
	s.writing[record.Task.ID] = true
	s.mu.Unlock()

	s.listing.RLock()
	err := write(record)
	s.listing.RUnlock()

	s.mu.Lock()
	s.unfinishedBytes -= growth
	delete(s.writing, record.Task.ID)
	s.written.Broadcast()
	if err == nil {
		delete(s.unsaved, record.Task.ID)
	}
	return err
}

// saveFailures writes the failed tasks that the disk had no room for, if it has room
// now. The caller holds s.mu.
func (s *Store) saveFailures() {
	for id, record := range s.unsaved {
		if s.writing[id] {
			continue // A newer version is on its way.
		}
		if s.disk.Update(record) != nil {
			return
		}
		delete(s.unsaved, id)
	}
}
