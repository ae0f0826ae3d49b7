package kit

import (
	"context"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

// ownerCheck works around a defect in a2a-go v2.7.0. Its task store hides a task
// from other users, but SubscribeToTask does not look in the store while the
// task is running. So we look there first.
//
// The course tests a capstone that uses the SDK without this check, and expects
// it to fail. That test will say when the SDK no longer needs this file.
type ownerCheck struct {
	a2asrv.PassthroughCallInterceptor
	store taskstore.Store
}

func (c ownerCheck) Before(ctx context.Context, _ *a2asrv.CallContext, req *a2asrv.Request) (context.Context, any, error) {
	subscribe, ok := req.Payload.(*a2a.SubscribeToTaskRequest)
	if !ok {
		return ctx, nil, nil
	}
	_, err := c.store.Get(ctx, subscribe.ID)
	return ctx, nil, err
}
