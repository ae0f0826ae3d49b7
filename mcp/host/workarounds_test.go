package host_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Each test here uses the SDK alone. When one fails, delete the workaround that it names.

func connectSDK(ctx context.Context, transport mcp.Transport) (*mcp.ClientSession, error) {
	return mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, transport, nil)
}

func rawSDKSession(t *testing.T, pages, path string) *mcp.ClientSession {
	session, err := connectSDK(t.Context(), &mcp.StreamableClientTransport{Endpoint: serveRawHTTP(t, pages, "") + path})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

func TestSDKNeedsEmptyCursor(t *testing.T) {
	count := 0
	for range rawSDKSession(t, "empty cursor", "/json").Tools(t.Context(), nil) {
		count++
	}
	if count != 1 {
		t.Errorf("the SDK lists %d tools", count)
	}
}

func TestSDKNeedsDecodePage(t *testing.T) {
	page, err := rawSDKSession(t, "", "/json").ListTools(t.Context(), nil)
	text, _ := json.Marshal(page)
	if err != nil || strings.Contains(string(text), "1234567890123456789") {
		t.Errorf("the SDK gives %s, %v", text, err)
	}
}

func TestSDKNeedsNumericID(t *testing.T) {
	arguments := map[string]string{"reply": `{"jsonrpc":"2.0","id":"ID","result":{}}`}
	_, err := rawSDKSession(t, "", "/stream").CallTool(t.Context(), &mcp.CallToolParams{Name: "echo", Arguments: arguments})
	wantIn(t, err, "without response")
}

func TestSDKNeedsWithRequestID(t *testing.T) {
	if _, err := jsonrpc.DecodeMessage([]byte(`{"jsonrpc":"2.0","id":null,"error":{"code":1,"message":"why"}}`)); err == nil {
		t.Error("the SDK decodes it")
	}
}

func TestSDKNeedsEventsBeforeTheEndpointSkipped(t *testing.T) {
	_, err := connectSDK(t.Context(), &mcp.SSEClientTransport{Endpoint: serveRawHTTP(t, "", "retry: 1\n\n") + "/sse"})
	wantIn(t, err, "missing endpoint")
}

func TestSDKNeedsDecodeLeniently(t *testing.T) {
	if _, err := rawSDKSession(t, "", "/json").ListResources(t.Context(), nil); err == nil {
		t.Error("the SDK accepts a size of 12.0")
	}
}

func TestSDKNeedsAcceptFirstRevision(t *testing.T) {
	transport := &mcp.StreamableClientTransport{Endpoint: serveRawHTTP(t, "first revision", "") + "/stream"}
	_, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: legacy})
	wantIn(t, err, "2024-10-07")
}

func TestSDKNeedsReportProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reports atomic.Int32
		session := sdkSessionInMemory(t, workServer(), &mcp.ClientOptions{
			ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) {
				time.Sleep(time.Millisecond) // of a fake clock
				reports.Add(1)
			},
		})
		params := &mcp.CallToolParams{Name: "work", Arguments: job{Reports: 3}, Meta: mcp.Meta{"progressToken": 1}}
		if _, err := session.CallTool(t.Context(), params); err != nil || reports.Load() == 3 {
			t.Errorf("the call returned %v after %d reports", err, reports.Load())
		}
	})
}

func sdkSessionInMemory(t *testing.T, server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
	clientEnd, serverEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// The form that refers to itself is left out, because the crash would end the tests.
func TestSDKNeedsAcceptRealForms(t *testing.T) {
	for _, form := range realForms {
		session := sdkSessionInMemory(t, formServer(form.schema), &mcp.ClientOptions{
			ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"x": form.answer}}, nil
			},
		})
		_, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "ask"})
		wantIn(t, err, form.sdkError)
	}
}

func TestSDKNeedsKeepQuestionStreamOpen(t *testing.T) {
	connect := func(ctx context.Context, onGET http.HandlerFunc) (*mcp.ClientSession, error) {
		transport := &mcp.StreamableClientTransport{Endpoint: serveWithGET(t, workServer(), onGET)}
		return mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: legacy})
	}

	session, err := connect(t.Context(), closeAtOnce)
	if err == nil {
		err = session.Wait()
	}
	wantIn(t, err, "5 retries without progress")

	// Connect does not even return when its context ends, but only once the server has answered.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var answered atomic.Bool
	_, _ = connect(ctx, func(w http.ResponseWriter, r *http.Request) {
		cancel()
		select {
		case <-r.Context().Done():
		case <-time.After(100 * time.Millisecond):
			answered.Store(true)
			w.WriteHeader(http.StatusMethodNotAllowed)
		}
	})
	if !answered.Load() {
		t.Error("Connect did not wait for the GET stream")
	}
}
