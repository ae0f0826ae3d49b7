package main

import (
	"go/build"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// TestMain lets a test start this test program as the server.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestTools(t *testing.T) {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "RUN_MAIN=1")
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	for _, c := range []struct {
		tool    string
		b       int
		want    string
		isError bool
	}{
		{tool: "add", b: 4, want: `{"result":16}`},
		{tool: "subtract", b: 4, want: `{"result":8}`},
		{tool: "multiply", b: 4, want: `{"result":48}`},
		{tool: "divide", b: 4, want: `{"result":3}`},
		{tool: "divide", b: 0, want: "cannot divide by zero", isError: true},
	} {
		params := &mcp.CallToolParams{Name: c.tool, Arguments: map[string]int{"a": 12, "b": c.b}}
		result, err := session.CallTool(t.Context(), params)
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if text != c.want || result.IsError != c.isError {
			t.Errorf("%+v: got %q, isError %v", c, text, result.IsError)
		}
	}
}

func TestImportsOnlyTheSDKAndTheStandardLibrary(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		isStandard := !strings.Contains(path, ".")
		if !isStandard && path != "github.com/modelcontextprotocol/go-sdk/mcp" {
			t.Errorf("main.go imports %s", path)
		}
	}
}
