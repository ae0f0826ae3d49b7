package site

import (
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/cmd/internal/source"
	"example.com/protocols/docs"
)

// sdkCodes maps the SDKs' names for errors to what the page of error codes calls them.
var sdkCodes = map[string]any{
	"jsonrpc.CodeParseError":     jsonrpc.CodeParseError,
	"jsonrpc.CodeInvalidRequest": jsonrpc.CodeInvalidRequest,
	"jsonrpc.CodeMethodNotFound": jsonrpc.CodeMethodNotFound,
	"jsonrpc.CodeInvalidParams":  jsonrpc.CodeInvalidParams,
	"jsonrpc.CodeInternalError":  jsonrpc.CodeInternalError,

	"mcp.CodeHeaderMismatch":                    mcp.CodeHeaderMismatch,
	"mcp.CodeMissingRequiredClientCapabilities": mcp.CodeMissingRequiredClientCapabilities,
	"mcp.CodeUnsupportedProtocolVersion":        mcp.CodeUnsupportedProtocolVersion,
	"mcp.CodeURLElicitationRequired":            mcp.CodeURLElicitationRequired,

	"a2a.ErrParseError":                   jsonrpc.CodeParseError,
	"a2a.ErrInvalidRequest":               jsonrpc.CodeInvalidRequest,
	"a2a.ErrMethodNotFound":               jsonrpc.CodeMethodNotFound,
	"a2a.ErrInvalidParams":                jsonrpc.CodeInvalidParams,
	"a2a.ErrInternalError":                jsonrpc.CodeInternalError,
	"a2a.ErrServerError":                  -32000,
	"a2a.ErrTaskNotFound":                 a2a.ErrorReason(a2a.ErrTaskNotFound),
	"a2a.ErrTaskNotCancelable":            a2a.ErrorReason(a2a.ErrTaskNotCancelable),
	"a2a.ErrPushNotificationNotSupported": a2a.ErrorReason(a2a.ErrPushNotificationNotSupported),
	"a2a.ErrUnsupportedOperation":         a2a.ErrorReason(a2a.ErrUnsupportedOperation),
	"a2a.ErrUnsupportedContentType":       a2a.ErrorReason(a2a.ErrUnsupportedContentType),
	"a2a.ErrInvalidAgentResponse":         a2a.ErrorReason(a2a.ErrInvalidAgentResponse),
	"a2a.ErrExtendedCardNotConfigured":    a2a.ErrorReason(a2a.ErrExtendedCardNotConfigured),
	"a2a.ErrExtensionSupportRequired":     a2a.ErrorReason(a2a.ErrExtensionSupportRequired),
	"a2a.ErrVersionNotSupported":          a2a.ErrorReason(a2a.ErrVersionNotSupported),
	"a2a.ErrUnauthenticated":              a2a.ErrorReason(a2a.ErrUnauthenticated),
	"a2a.ErrUnauthorized":                 a2a.ErrorReason(a2a.ErrUnauthorized),
}

// codeKind says where one kind of error code is found in the source, and how to recognise it.
type codeKind struct {
	name, folder, pattern string
}

var codeKinds = []codeKind{
	{name: "JSON-RPC number", pattern: `(-3[12]\d{3})\b`},
	{name: "SDK error", pattern: `\b((?:jsonrpc|mcp)\.Code[A-Z]\w+|a2a\.Err[A-Z]\w+)`},
	{name: "HTTP status", pattern: `\b(http\.Status[A-Z]\w+)[^\w(]`},
	{name: "refusal of a signature or a login", pattern: `"((?:invalid|forbidden|insufficient|unsupported)_[a-z_]+)"`},
	{name: "ANP number", folder: "anp/", pattern: `\bCode = (\d+)`},
	{name: "ANP name", folder: "anp/message/", pattern: `:\s+"((?:anp|direct|federation)\.[a-z_]+)",`},
	{name: "exit code", folder: "cmd/internal/cli/", pattern: `(?m)^\s*return (\d+)(?:$| //)`},
}

// TestErrorPageHasEveryCode looks for error codes in the source, and fails if manual/errors.md lacks one.
func TestErrorPageHasEveryCode(t *testing.T) {
	listed := map[string][]string{} // the first two cells of each row, by language
	for _, lang := range docs.Languages {
		blocks, err := New(docs.FS).newRenderer(lang, "manual/errors").readBlocks(lang)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range blocks {
			for _, cells := range b.table {
				listed[lang] = append(listed[lang], cells[0].Text, cells[1].Text)
			}
		}
	}

	files := productSource(t)
	for _, kind := range codeKinds {
		found := map[string]string{} // each code, and a file that has it
		for name, text := range files {
			if strings.HasPrefix(name, kind.folder) {
				for _, match := range matches(kind.pattern, text) {
					found[nameOnPage(match)] = name
				}
			}
		}
		delete(found, "")
		if len(found) == 0 {
			t.Errorf("the source seems to have no %s; the pattern in this test is out of date", kind.name)
		}
		for code, name := range found {
			for lang, codes := range listed {
				if !slices.Contains(codes, code) {
					t.Errorf("docs/%s/manual/errors.md lacks the %s %s, which %s has", lang, kind.name, code, name)
				}
			}
		}
	}
}

// nameOnPage returns what the page calls a code in the source. It returns "" for an HTTP status that is no error.
func nameOnPage(code string) string {
	if value, ok := sdkCodes[code]; ok {
		return fmt.Sprint(value)
	}
	for status := 100; status < 600; status++ {
		if code != "http.Status"+strings.ReplaceAll(http.StatusText(status), " ", "") {
			continue
		}
		if status < http.StatusBadRequest {
			return ""
		}
		return fmt.Sprint(status)
	}
	return code
}

// productSource returns the text of every Go file but the tests, by path.
func productSource(t *testing.T) map[string]string {
	files := map[string]string{}
	for _, folder := range []string{"mcp", "a2a", "anp", "layers", "cmd/internal"} {
		err := fs.WalkDir(source.FS, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || isTest(name) {
				return err
			}
			data, err := fs.ReadFile(source.FS, name)
			files[name] = string(data)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}
