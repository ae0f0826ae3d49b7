package mcpserve_test

// Each test here shows a defect in the SDK alone. When one fails after an
// upgrade of the SDK, delete the test and the workaround that it names.

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// sdkStdio sends lines to the SDK's own stdio transport one at a time, and
// returns the reply to the last. That is empty if the server has ended.
func sdkStdio(t *testing.T, lines ...string) string {
	serverEnd, clientEnd := net.Pipe()
	session, err := newServer().Connect(t.Context(), &mcp.IOTransport{Reader: serverEnd, Writer: serverEnd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	defer clientEnd.Close()
	replies := bufio.NewScanner(clientEnd)
	for _, line := range lines {
		fmt.Fprintln(clientEnd, line)
		replies.Scan()
	}
	return replies.Text()
}

func sdkHandler() http.Handler {
	getServer := func(*http.Request) *mcp.Server { return newServer() }
	return mcp.NewStreamableHTTPHandler(getServer, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})
}

func TestSDKStillEndsAtABadLine(t *testing.T) {
	reply := sdkStdio(t, "{bad")
	if reply != "" {
		t.Errorf("got %s; stdioConn may no longer be needed", reply)
	}
}

func TestSDKStillRefusesInitializeAfterDiscover(t *testing.T) {
	reply := sdkStdio(t, `{"jsonrpc":"2.0","id":0,"method":"server/discover","params":{`+meta+`}}`, initialize)
	if !strings.Contains(reply, "duplicate") {
		t.Errorf("got %s; delete allowInitializeAfterDiscover", reply)
	}
}

func TestSDKStillAnswersAnUnknownMethodInPlainText(t *testing.T) {
	reply := post(t.Context(), sdkHandler(), `{"jsonrpc":"2.0","id":1,"method":"no/such"}`)
	if !strings.HasPrefix(reply.Body.String(), "JSON RPC not handled") {
		t.Errorf("got %s; delete withErrorReplies", reply.Body)
	}
}

func TestSDKStillRefusesHugeNumbers(t *testing.T) {
	body := strings.Replace(call(1, "echo"), "123", "1e400", 1)
	reply := post(t.Context(), sdkHandler(), body, "MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call", "Mcp-Name", "echo")
	if summary(t, reply.Body.String()) != "1=-32020" {
		t.Errorf("got %s; simplifyArguments need not hide huge numbers", reply.Body)
	}
}

func TestSDKStillDecodesEveryArgument(t *testing.T) {
	if allocationsOfADeepCall(t, sdkHandler()) < deepArrays {
		t.Error("simplifyArguments need not hide deep values")
	}
}
