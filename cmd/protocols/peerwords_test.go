package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/anp/message"
	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/docs"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/host"
	"example.com/protocols/mcp/planner"
)

// This file checks that --lang zh changes no value, and none of a peer's words.

// carriersOf returns each kind of error that may hold another program's words.
func carriersOf(words string) []error {
	return []error{
		&jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: words},
		a2a.NewError(a2a.ErrTaskNotFound, words),
		&agent.Error{Code: agent.CodeFailed, Message: words},
		&decode.HTTPError{StatusCode: http.StatusNotFound, Reason: words, Cause: a2a.ErrTaskNotFound},
		&fetch.StatusError{URL: "https://a.example", StatusCode: http.StatusNotFound, Body: words},
		&host.ExitError{Program: "server", Status: "exit status 1", Stderr: words},
		&planner.ToolError{Tool: "add", Message: words},
		&fs.PathError{Op: "open", Path: words, Err: fs.ErrNotExist},
		&net.DNSError{Name: "a.example", Err: words},
		decode.Verbatim(words),
	}
}

func TestAPeersWordsStayEvenIfTheyAreOurs(t *testing.T) {
	for format := range docs.Translations("zh") {
		ours := sample(format, errors.New("failed"))
		words := strings.Join(strings.Fields(ours.Error()), " ")
		for _, carrier := range carriersOf(words) {
			got := inChinese(fmt.Errorf("connecting to the server: %w", carrier))
			isWhole := strings.Contains(carrier.Error(), words) // Some types cut a long text.
			if isWhole && !strings.Contains(got, words) {
				t.Errorf("%T with %q became %q", carrier, words, got)
			}
		}
	}
}

func TestOurWordsAreTranslatedInsideOtherErrors(t *testing.T) {
	ours := errors.New("the server has no tools")
	for _, err := range []error{
		errors.Join(os.ErrClosed, ours),
		fmt.Errorf("a library's words: %w", ours),
		&url.Error{Op: "Get", URL: "https://a.example", Err: &net.OpError{Op: "dial", Net: "tcp", Err: ours}},
		cli.Hint(cli.Usagef("%w", ours), "a hint"),
		message.InvalidParamsShape.Errorf("%w", ours),
		&planner.NotUnderstoodError{Part: "x", Column: 1, Reason: ours},
	} {
		if !strings.Contains(inChinese(err), "服务端没有") {
			t.Errorf("%T became %q", err, inChinese(err))
		}
	}
}

func TestAServersLastWordsMayEndInABracket(t *testing.T) {
	err := &host.ExitError{Program: "python", Status: "exit status 1", Stderr: "ImportError: no name 'x' (a.py)"}
	if !strings.Contains(inChinese(err), "退出了") {
		t.Errorf("got %q", inChinese(err))
	}
}

// wantInChinese runs a command that must fail, in dir, and looks for want in its output.
func wantInChinese(t *testing.T, dir, want string, args ...string) {
	t.Helper()
	cmd := protocols(t, t.TempDir(), append([]string{"--lang", "zh"}, args...)...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err == nil || !strings.Contains(string(output), want) {
		t.Errorf("%q ended with %v, and its output lacks %q:\n%s", args, err, want, output)
	}
}

func TestAFilesNameIsNotTranslated(t *testing.T) {
	dir := t.TempDir()
	wantInChinese(t, dir, "文件 failed 不存在", "mcp", "list", "--config", "failed")

	// "calculator: %w" is one of our formats.
	if err := os.WriteFile(filepath.Join(dir, "calculator"), []byte("[]"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantInChinese(t, dir, "文件 calculator：", "mcp", "list", "--config", "calculator")
}

func TestAServersMessageIsNotTranslated(t *testing.T) {
	const words = "the file notes.txt is empty" // one of our formats
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	schema := map[string]any{"type": "object"}
	server.AddTool(&mcp.Tool{Name: "refuse", InputSchema: schema}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return nil, &jsonrpc.Error{Code: 1, Message: words}
	})
	server.AddTool(&mcp.Tool{Name: "fail", InputSchema: schema}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: words}}}, nil
	})
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	defer site.Close()
	wantInChinese(t, "", words+"（JSON-RPC 错误 1）", "mcp", "call", site.URL, "refuse")
	wantInChinese(t, "", "fail: "+words, "mcp", "call", site.URL, "fail")
}

func TestOurOwnAgentsReplyIsNotTranslated(t *testing.T) {
	origin, _ := startServer(t, t.TempDir(), "a2a", "serve", "--addr", "127.0.0.1:0")
	wantInChinese(t, "", "任务失败（failed）: divide: cannot divide by zero", "a2a", "send", origin, "1 / 0")
	wantInChinese(t, "", "任务被拒绝（rejected）: not an arithmetic question", "a2a", "send", origin, "hello")
}
