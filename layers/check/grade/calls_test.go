package grade_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
)

func TestCallsAreReadAsPeopleSaveAndTypeThem(t *testing.T) {
	const want = `[works: save name=苹果 path='C:\a b' fails: show]`
	for name, file := range map[string]string{
		"plain":        "# a comment\n\nworks: save name=苹果 path='C:\\a b'\nfails: show\n",
		"BOM and CRLF": "\ufeffworks: save name=苹果 path=\"C:\\a b\"\r\nfails: show",
		"CR":           "# a comment\rWorks:save\tname=苹果 path='C:\\a b'\r  FAILS : show ",
		"full width":   "＃ 注释\nworks：save\u3000name＝“苹果” path=‘C:\\a b’\nfails： show",
	} {
		calls, err := grade.ParseCalls([]byte(file))
		if err != nil || fmt.Sprint(calls) != want {
			t.Errorf("%s: got %v, %v", name, calls, err)
		}
	}
	calls, err := grade.ParseCalls([]byte("\xff\xfef\x00a\x00i\x00l\x00s\x00:\x00\xf9\x82"))
	if err != nil || fmt.Sprint(calls) != "[fails: 苹]" {
		t.Errorf("UTF-16: got %v, %v", calls, err)
	}
}

func TestALineThatIsNoCallGetsItsNumberAndItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"save name=a":                       `"works:" or "fails:"`,
		"works:":                            "the tool's name",
		"works: save(name=a)":               "the tool's name",
		"works: save(name='a')":             "no brackets",
		"works: save name=a # why":          "line of its own",
		"works: save name=red apples":       "needs quotes",
		"works: save name=a, n=1":           "separated by spaces",
		"works: save name=a name=b":         "twice",
		`works: save path=C:\temp`:          "single quotes",
		"works: save name=\xc6\xbb\xb9\xfb": "UTF-8",
	} {
		_, err := grade.ParseCalls([]byte("# a comment\r\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 2 ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

// serveAndRecord is a project whose tools write down each call in the file $RECORD.
func serveAndRecord() {
	record, err := os.OpenFile(os.Getenv("RECORD"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		panic(err)
	}
	defer record.Close()
	server := mcp.NewServer(&mcp.Implementation{Name: "recorder", Version: "1"}, nil)
	for _, name := range []string{"add", "remove"} {
		mcp.AddTool(server, &mcp.Tool{Name: name, Description: name},
			func(_ context.Context, _ *mcp.CallToolRequest, in struct{ N int }) (*mcp.CallToolResult, any, error) {
				fmt.Fprintln(record, name, in.N)
				if in.N < 0 {
					return nil, nil, errors.New("N is negative")
				}
				return nil, in, nil
			})
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

func TestTheProjectGetsOnlyTheListedCallsOnceAndInOrder(t *testing.T) {
	record := t.TempDir() + "/record"
	calls, err := grade.ParseCalls([]byte("works: remove N=1\nfails: add N=-1\nworks: add N=2"))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range grade.All() {
		if !e.NeedsCalls {
			continue
		}
		e.Calls = calls
		results := e.Grade(t.Context(), probe.Probe{Timeout: time.Minute}, faulty("FAULT=record", "RECORD="+record))
		if check.Count(results, check.Pass) != len(e.Checks()) {
			t.Errorf("got %+v", results)
		}
	}
	got, err := os.ReadFile(record)
	if err != nil || string(got) != "remove 1\nadd -1\nadd 2\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// A call that the grader suggests is read back as the same call.
func FuzzParseCalls(f *testing.F) {
	f.Add("works: save name=苹果 path='C:\\a b'\r\n# a comment\nfails： show")
	f.Add(`fails: add name="it's" tags='["a", "b"]' empty=''`)
	f.Fuzz(func(t *testing.T, file string) {
		calls, _ := grade.ParseCalls([]byte(file)) // A refused file has no calls.
		for _, call := range calls {
			again, err := grade.ParseCalls([]byte(call.String()))
			if err != nil || len(again) != 1 || again[0].String() != call.String() {
				t.Errorf("%q was read as %q, %v", call, again, err)
			}
		}
	})
}
