package main

import (
	"log"
	"os"
	"testing"
)

// The reader gets only main_test.go, which tests the program in the current folder.
// In this repository that program is in another folder, so the tests run there.
func TestMain(m *testing.M) {
	if err := os.Chdir("../../../../mcp/cmd/hello"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
