package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/protocols/cmd/internal/clitest"
)

func TestMain(m *testing.M) {
	clitest.Programs["protocols"] = main
	testscript.Main(m, clitest.Programs)
}

// TestScripts runs testdata/*/*.txtar; "-run Scripts/mcp" picks one folder.
func TestScripts(t *testing.T) {
	folders, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) { clitest.Run(t, filepath.Join("testdata", folder.Name())) })
	}
}
