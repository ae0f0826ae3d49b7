package main

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"example.com/protocols/anp"
)

// TestMain lets a test start this test program as the real one.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

// wantOutput has a group for each place that must show Alice's DID.
const wantOutput = `^Alice's DID, the name that leads to her public key: (did:wba:localhost%3A\d+:alice:e1_\S+)

A signed call:
  Bob verified (\S+)
  The request had Content-Digest: sha-256=:\S{44}:
  The request had Signature-Input: sig1=\("@method" "@target-uri" "@authority" "content-digest"\);\S+;keyid="(\S+)#key-1"
  The request had Signature: sig1=:\S{88}:
  Bob answered 200 OK \{"jsonrpc":"2.0","id":1,"result":"Hello!"\}

An unsigned call:
  Bob answered 401 Unauthorized \{.*the request is not signed.*\}
$`

func TestOutput(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "RUN_MAIN=1")
	output, err := cmd.CombinedOutput()
	match := regexp.MustCompile(wantOutput).FindStringSubmatch(string(output))
	if err != nil || match == nil {
		t.Fatalf("error %v, output:\n%s", err, output)
	}
	alice, verified, signer := match[1], match[2], match[3]
	if verified != alice || signer != alice {
		t.Errorf("the three DIDs differ:\n%s", output)
	}
}

func TestSourceIsEmbedded(t *testing.T) {
	if _, err := fs.Stat(anp.Source, "cmd/hello/main.go"); err != nil {
		t.Error(err)
	}
}
