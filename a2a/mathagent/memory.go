package mathagent

import (
	"context"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"golang.org/x/sync/semaphore"

	"example.com/protocols/a2a/tasks"
)

// maxLongQuestionBytes limits the total size of the long questions that the agent
// works on at the same time.
const maxLongQuestionBytes = 512 << 10

// A memoryLimit makes long questions take turns, because a plan needs many times
// more memory than its text.
type memoryLimit struct{ bytes *semaphore.Weighted }

func newMemoryLimit() memoryLimit {
	return memoryLimit{bytes: semaphore.NewWeighted(maxLongQuestionBytes)}
}

// reserve waits until there is room for the task's question. It fails if ctx ends.
func (m memoryLimit) reserve(ctx context.Context, task *a2a.Task) (release func(), err error) {
	size := int64(min(tasks.Size(task), maxLongQuestionBytes))
	if size <= tasks.SmallSize {
		return func() {}, ctx.Err()
	}
	return func() { m.bytes.Release(size) }, m.bytes.Acquire(ctx, size)
}
