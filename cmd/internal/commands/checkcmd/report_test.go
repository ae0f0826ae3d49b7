package checkcmd

import (
	"strings"
	"testing"

	"example.com/protocols/cmd/internal/cli"
	"example.com/protocols/layers/check"
)

func TestACrashInMidRunExplainsTheRule(t *testing.T) {
	c := command{app: &cli.App{Lang: "en"}}
	crash := check.Result{ID: "rpc.bad-json", Verdict: check.Warning, Evidence: check.Evidence{Cause: check.Exited}}
	v := c.word(crash)
	if !strings.Contains(v.Why, "ended") || !strings.Contains(v.Why, "-32700") || v.Next != "" {
		t.Errorf("got %+v", v)
	}
}
