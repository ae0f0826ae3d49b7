package identity

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/fetch"
	"example.com/protocols/cmd/internal/cli"
)

func TestLoadReadsWhatEditorsSave(t *testing.T) {
	saved, err := os.ReadFile("../../../anp/did/testdata/released-identity.json")
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(saved)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{"plain": saved, "BOM": append([]byte("\ufeff"), saved...), "UTF-16": utf16} {
		file := filepath.Join(t.TempDir(), "id.json")
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
		id, err := Load(&cli.App{Lang: "en"}, file)
		if err != nil || !bytes.Contains(saved, []byte(strconv.Quote(id.DID))) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSigningClientSignsOnlyForTheTypedOrigin(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	typed := httptest.NewUnstartedServer(nil)
	origin := "http://" + HostOf(typed.Listener)
	verifier := auth.NewVerifier(origin, &auth.Options{Resolver: did.NewResolver(fetch.Local(), nil)})
	typed.Config.Handler = verifier.Middleware(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	typed.Start()
	defer typed.Close()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("sent to another origin") }))
	defer other.Close()

	// The user types 127.0.0.1, and the server calls itself localhost.
	client, err := SigningClient(t.Context(), &cli.App{Lang: "en"}, "", typed.URL, fetch.Local())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := fetch.Get(t.Context(), client, origin, 100); err != nil {
		t.Error(err)
	}
	_, err = fetch.Get(t.Context(), client, other.URL, 100)
	if _, ok := errors.AsType[*agent.UntrustedError](err); !ok {
		t.Errorf("another origin: %v", err)
	}
}
