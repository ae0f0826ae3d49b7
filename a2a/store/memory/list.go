package memory

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// Limits on one page of tasks. A page ends early once it has maxPageBytes.
const (
	defaultPageSize = 50
	maxPageSize     = 100
	maxPageBytes    = 8 << 20
)

// A Query selects one owner's tasks. An empty ContextID or State matches any.
type Query struct {
	Owner     string
	ContextID string
	State     a2a.TaskState
	Since     int64 // Unix microseconds
	After     Cursor
}

// A Cursor is the content of a page token. It names the last task of the
// previous page. It carries the total too, so that only the first page counts.
type Cursor struct {
	Updated int64
	ID      a2a.TaskID
	Total   int
}

// List returns a page of the caller's tasks, newest first.
func (s *Store) List(ctx context.Context, req *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	pageSize := cmp.Or(req.PageSize, defaultPageSize)
	if pageSize < 1 || pageSize > maxPageSize {
		return nil, fmt.Errorf("%w: pageSize is %d, and must be from 1 to 100", a2a.ErrInvalidParams, pageSize)
	}
	query, err := newQuery(ctx, req)
	if err != nil {
		return nil, err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.listing.Lock()
	defer s.listing.Unlock()
	s.saveFailures()
	records, total, err := s.search(query)
	if err != nil {
		return nil, err
	}
	page := &a2a.ListTasksResponse{Tasks: []*a2a.Task{}, PageSize: pageSize, TotalSize: total}
	pageBytes := 0
	var last Cursor
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		if len(page.Tasks) == pageSize || pageBytes >= maxPageBytes {
			token, _ := json.Marshal(last) // Numbers and a string can always be encoded.
			page.NextPageToken = base64.RawURLEncoding.EncodeToString(token)
			break
		}
		last = Cursor{Updated: record.Updated, ID: record.Task.ID, Total: total}

		task := *record.Task
		if latest, ok := s.records[task.ID]; ok && latest.Version >= record.Version {
			task = *latest.Task // The disk does not have a running task's progress.
		}
		if !req.IncludeArtifacts {
			task.Artifacts = nil
		}
		listed := tasks.Recent(&task, req.HistoryLength)
		page.Tasks = append(page.Tasks, listed)
		pageBytes += tasks.Size(listed)
	}
	return page, nil
}

func newQuery(ctx context.Context, req *a2a.ListTasksRequest) (Query, error) {
	query := Query{
		Owner:     tasks.Owner(ctx),
		ContextID: req.ContextID,
		State:     req.Status,
		After:     Cursor{Updated: math.MaxInt64},
	}
	if req.StatusTimestampAfter != nil {
		query.Since = req.StatusTimestampAfter.UnixMicro()
	}
	if req.PageToken == "" {
		return query, nil
	}
	token, err := base64.RawURLEncoding.DecodeString(req.PageToken)
	if err == nil {
		err = json.Unmarshal(token, &query.After)
	}
	if err != nil {
		return Query{}, fmt.Errorf("%w: pageToken must be the nextPageToken of an earlier page", a2a.ErrInvalidParams)
	}
	return query, nil
}

// search returns the records after the query's cursor, and how many match in all.
func (s *Store) search(query Query) (iter.Seq2[*Record, error], int, error) {
	if s.disk != nil {
		if query.After.Total > 0 {
			return s.disk.List(query), query.After.Total, nil
		}
		total, err := s.disk.Count(query)
		return s.disk.List(query), total, err
	}

	var found []*Record
	total := 0
	for _, record := range s.records {
		if !query.matches(record) {
			continue
		}
		total++
		if compareAge(record, query.After.Updated, query.After.ID) > 0 {
			found = append(found, record)
		}
	}
	slices.SortFunc(found, func(a, b *Record) int { return compareAge(a, b.Updated, b.Task.ID) })
	return func(yield func(*Record, error) bool) {
		for _, record := range found {
			if !yield(record, nil) {
				return
			}
		}
	}, total, nil
}

func (q Query) matches(record *Record) bool {
	if record.Owner != q.Owner || record.Updated < q.Since {
		return false
	}
	if q.ContextID != "" && record.Task.ContextID != q.ContextID {
		return false
	}
	return q.State == "" || record.state() == q.State
}

// compareAge is positive if record is older than the given time. The id breaks a tie.
func compareAge(record *Record, updated int64, id a2a.TaskID) int {
	return cmp.Or(cmp.Compare(updated, record.Updated), cmp.Compare(id, record.Task.ID))
}
