package main

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/protocols/cmd/internal/shelltest"
)

// addCoresTool makes get_weather report how many cores the server uses.
const addCoresTool = `
perl -pi -e 's|"context"|"context"; "fmt"; "runtime"|; s|"Sunny in " \+ in.City|fmt.Sprint("cores=", runtime.GOMAXPROCS(0), ".")|' tools/tools.go
go build -o weather .
mkdir plain
echo 'package main; import ("fmt"; "runtime"); func main() { fmt.Print("cores=", runtime.GOMAXPROCS(0), ".") }' > plain/main.go
protocols mcp call get_weather city=Paris -- ./weather | grep -F "$(go run ./plain)"
`

// TestShellExamples runs ship.md too, but it leaves out "go test".
func TestAShippedCopyPassesItsTestsAndUsesEveryCore(t *testing.T) {
	t.Parallel()
	sh := shelltest.New(t, os.Getenv("PATH"))
	if err := os.CopyFS(filepath.Join(sh.Dir, "mcp"), os.DirFS("../../mcp")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(sh.Dir, "LICENSE"), []byte(readRepo(t, "LICENSE")), 0o600); err != nil {
		t.Fatal(err)
	}
	copyAndReplaceTools := shelltest.Blocks(readRepo(t, "docs/en/manual/ship.md"))[:2]
	for _, block := range copyAndReplaceTools {
		sh.Run(block)
	}
	sh.Run(shelltest.Block{Script: "command go test ./..."})
	sh.Run(shelltest.Block{Script: addCoresTool})
}
