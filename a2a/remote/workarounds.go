package remote

// The client of a2a-go v2.7.0 cannot read some replies that the official Python
// and JavaScript clients read. It refuses a timestamp with no zone, a state sent
// as a number and an event over 10 MB. It also rounds large numbers, and drops the
// reason from an HTTP error. workarounds_test.go fails once it no longer does.
//
// The SDK has no option for decoding replies. So for the calls that return tasks,
// the SDK only builds the request. We send it, and read the reply ourselves.

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"net/url"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
)

// tolerantTransports returns the SDK options for both bindings in both versions.
func tolerantTransports(client *http.Client) []a2aclient.FactoryOption {
	sender := limited(client, MaxReply)
	factory := a2aclient.TransportFactoryFn(func(_ context.Context, _ *a2a.AgentCard, endpoint *a2a.AgentInterface) (a2aclient.Transport, error) {
		sdk, err := newSDKTransport(endpoint, sender)
		if err != nil {
			return nil, err
		}
		builder, err := newSDKTransport(endpoint, &http.Client{Transport: requestCatcher{}})
		if err != nil {
			return nil, err
		}
		return &tolerantTransport{Transport: sdk, builder: builder, client: sender, timeout: timeoutOf(client)}, nil
	})
	return []a2aclient.FactoryOption{
		a2aclient.WithTransport(a2a.TransportProtocolJSONRPC, factory),
		a2aclient.WithTransport(a2a.TransportProtocolHTTPJSON, factory),
		a2aclient.WithCompatTransport(a2av0.Version, a2a.TransportProtocolJSONRPC, factory),
		a2aclient.WithCompatTransport(a2av0.Version, a2a.TransportProtocolHTTPJSON, factory),
	}
}

func newSDKTransport(endpoint *a2a.AgentInterface, client *http.Client) (a2aclient.Transport, error) {
	isLegacy := endpoint.ProtocolVersion == a2av0.Version
	isREST := endpoint.ProtocolBinding == a2a.TransportProtocolHTTPJSON
	switch {
	case isLegacy && isREST:
		return a2av0.NewRESTTransport(a2av0.RESTTransportConfig{URL: endpoint.URL, Client: client})
	case isLegacy:
		return a2av0.NewJSONRPCTransport(a2av0.JSONRPCTransportConfig{URL: endpoint.URL, Client: client}), nil
	case isREST:
		u, err := url.Parse(endpoint.URL)
		return a2aclient.NewRESTTransport(u, client), err
	}
	return a2aclient.NewJSONRPCTransport(endpoint.URL, client), nil
}

// A requestCatcher sends nothing. It hands each request back inside an error.
type requestCatcher struct{}

func (requestCatcher) RoundTrip(req *http.Request) (*http.Response, error) {
	return nil, &caughtRequest{request: req}
}

type caughtRequest struct{ request *http.Request }

func (*caughtRequest) Error() string { return "the request was built but not sent" }

// A tolerantTransport is the SDK's transport, with our own reading of tasks.
type tolerantTransport struct {
	a2aclient.Transport                     // makes the calls about webhooks and extended cards
	builder             a2aclient.Transport // each of its calls fails with a caughtRequest
	client              *http.Client
	timeout             time.Duration
}

// send sends the request that was caught in builderErr.
func (t *tolerantTransport) send(builderErr error) iter.Seq2[value, error] {
	if caught, ok := errors.AsType[*caughtRequest](builderErr); ok {
		return results(t.client, t.timeout, caught.request)
	}
	return func(yield func(value, error) bool) { yield(value{}, builderErr) }
}

// readOne reads the only result of a call.
func readOne[T any](results iter.Seq2[value, error], read func(value) (T, error)) (T, error) {
	var none T
	for result, err := range results {
		if err != nil {
			return none, err
		}
		decoded, err := read(result)
		if err != nil {
			return none, invalid(err)
		}
		return decoded, nil
	}
	return none, invalid(errors.New("the reply is empty"))
}

func (t *tolerantTransport) SendMessage(ctx context.Context, params a2aclient.ServiceParams, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	_, caught := t.builder.SendMessage(ctx, params, req)
	event, err := readOne(t.send(caught), readEvent)
	if err != nil {
		return nil, err
	}
	result, ok := event.(a2a.SendMessageResult)
	if !ok {
		return nil, invalid(errors.New("the result is neither a task nor a message"))
	}
	return result, nil
}

func (t *tolerantTransport) GetTask(ctx context.Context, params a2aclient.ServiceParams, req *a2a.GetTaskRequest) (*a2a.Task, error) {
	_, caught := t.builder.GetTask(ctx, params, req)
	return readOne(t.send(caught), readTaskResult)
}

func (t *tolerantTransport) CancelTask(ctx context.Context, params a2aclient.ServiceParams, req *a2a.CancelTaskRequest) (*a2a.Task, error) {
	_, caught := t.builder.CancelTask(ctx, params, req)
	return readOne(t.send(caught), readTaskResult)
}

func (t *tolerantTransport) ListTasks(ctx context.Context, params a2aclient.ServiceParams, req *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	_, caught := t.builder.ListTasks(ctx, params, req)
	return readOne(t.send(caught), readTaskList)
}

func (t *tolerantTransport) SendStreamingMessage(ctx context.Context, params a2aclient.ServiceParams, req *a2a.SendMessageRequest) iter.Seq2[a2a.Event, error] {
	return t.stream(t.builder.SendStreamingMessage(ctx, params, req))
}

func (t *tolerantTransport) SubscribeToTask(ctx context.Context, params a2aclient.ServiceParams, req *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
	return t.stream(t.builder.SubscribeToTask(ctx, params, req))
}

// stream sends the request that the builder's stream fails with.
func (t *tolerantTransport) stream(built iter.Seq2[a2a.Event, error]) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		var caught error
		for _, err := range built {
			caught = err
		}
		unknownInARow := 0
		for result, err := range t.send(caught) {
			if err != nil {
				yield(nil, err)
				return
			}
			event, err := readEvent(result)
			// A later version of A2A may add kinds of event. Skip a few, but not for ever.
			if errors.Is(err, errUnknownEvent) && unknownInARow < maxUnknownEvents {
				unknownInARow++
				continue
			}
			if err != nil {
				yield(nil, invalid(err))
				return
			}
			unknownInARow = 0
			if !yield(event, nil) {
				return
			}
		}
	}
}

const maxUnknownEvents = 100
