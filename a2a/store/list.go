package store

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// A query selects an owner's tasks, newest first.
type query struct {
	owner, context string
	state          a2a.TaskState
	since          int64
	from           cursor
	limit          int
}

// A cursor is what a page token holds: the last task of the page before, and
// the total, so that only the first page pays for counting.
type cursor struct {
	Updated int64
	ID      a2a.TaskID
	Total   int
}

// compare is negative when c comes before r in a listing.
func (c cursor) compare(r *record) int {
	return cmp.Or(cmp.Compare(r.updated, c.Updated), cmp.Compare(r.task.ID, c.ID))
}

// List returns a page of the caller's tasks, newest first.
func (s *Store) List(ctx context.Context, req *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	size := cmp.Or(req.PageSize, 50)
	if size < 1 || size > 100 {
		return nil, fmt.Errorf("%w: pageSize is %d, and must be from 1 to 100", a2a.ErrInvalidParams, size)
	}
	// The one task too many shows whether there is another page.
	q := query{owner: Owner(ctx), context: req.ContextID, state: req.Status, from: cursor{Updated: math.MaxInt64}, limit: size + 1}
	if req.StatusTimestampAfter != nil {
		q.since = req.StatusTimestampAfter.UnixMicro()
	}
	if req.PageToken != "" {
		token, err := base64.RawURLEncoding.DecodeString(req.PageToken)
		if err != nil || json.Unmarshal(token, &q.from) != nil {
			return nil, fmt.Errorf("%w: pageToken must be the nextPageToken of an earlier page", a2a.ErrInvalidParams)
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	list := s.listMemory
	if s.disk != nil {
		list = s.disk.list
	}
	found, total, err := list(q)
	if err != nil {
		return nil, err
	}
	page := &a2a.ListTasksResponse{Tasks: []*a2a.Task{}, PageSize: size, TotalSize: total}
	if len(found) > size {
		found = found[:size]
		last := found[size-1]
		token, _ := json.Marshal(cursor{last.updated, last.task.ID, total}) // cannot fail
		page.NextPageToken = base64.RawURLEncoding.EncodeToString(token)
	}
	for _, r := range found {
		task := *cmp.Or(s.held[r.task.ID], r).task // memory has a running task's latest progress
		if !req.IncludeArtifacts {
			task.Artifacts = nil
		}
		page.Tasks = append(page.Tasks, tasks.Recent(&task, req.HistoryLength))
	}
	return page, nil
}

func (s *Store) listMemory(q query) (found []*record, total int, _ error) {
	for _, r := range s.held {
		if r.owner != q.owner || r.updated < q.since ||
			q.context != "" && r.task.ContextID != q.context || q.state != "" && r.state() != q.state {
			continue
		}
		if total++; q.from.compare(r) < 0 {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b *record) int { return cursor{Updated: a.updated, ID: a.task.ID}.compare(b) })
	return found[:min(len(found), q.limit)], total, nil
}
