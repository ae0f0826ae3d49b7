package main

import (
	"testing"

	"example.com/protocols/cmd/internal/clitest"
)

func TestModel(t *testing.T) { clitest.Run(t, "testdata/model") }
