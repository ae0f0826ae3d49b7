package host_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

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

func TestSDKNeedsRepairPage(t *testing.T) {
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

func TestSDKNeedsSkipToEndpoint(t *testing.T) {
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
