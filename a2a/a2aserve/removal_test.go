package a2aserve

import (
	"context"
	"iter"
	"testing"
	"testing/synctest"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/a2a/store/memory"
	"example.com/protocols/a2a/tasks"
)

// slowQueues hold the SDK up between the end of an execution and its removal.
type slowQueues struct {
	*eventQueues
	resume chan struct{}
}

func (q slowQueues) Destroy(ctx context.Context, id a2a.TaskID) error {
	err := q.eventQueues.Destroy(ctx, id)
	<-q.resume
	return err
}

func TestWaitForRemovalEndsWithTheExecution(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pausing := a2asrv.AgentExecutorFunc(func(_ context.Context, req *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
			return func(yield func(a2a.Event, error) bool) {
				task := tasks.Submitted(req)
				task.Status.State = a2a.TaskStateInputRequired
				yield(task, nil)
			}
		})
		store := memory.New(nil)
		queues := slowQueues{eventQueues: newEventQueues(store), resume: make(chan struct{})}
		sdk := newBareHandler(pausing, a2asrv.WithTaskStore(store), a2asrv.WithEventQueueManager(queues))
		result, err := sdk.SendMessage(t.Context(), &a2a.SendMessageRequest{Message: a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("go"))})
		if err != nil {
			t.Fatal(err)
		}
		synctest.Wait()

		removed := make(chan struct{})
		go func() {
			defer close(removed)
			waitForRemoval(t.Context(), sdk, result.TaskInfo().TaskID)
		}()
		synctest.Wait()
		select {
		case <-removed:
			t.Error("it returned while the SDK still had the execution")
		default:
		}
		close(queues.resume)
		<-removed
	})
}
