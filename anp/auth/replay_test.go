package auth_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/anp/auth"
)

// The signature is young enough, so only its own "expires" can refuse it.
func TestExpiredSignatureIsRefused(t *testing.T) {
	for _, c := range []struct {
		lifetime, age int64
		want          string
	}{
		{lifetime: 10, age: 10, want: "<nil>"},
		{lifetime: 10, age: 11, want: "invalid_timestamp: the signature expired 1 s ago"},
		{lifetime: -1, age: -5, want: "invalid_timestamp: the signature expires before it was created"},
		{lifetime: 3600, age: 301, want: "invalid_timestamp: the signature is 301 s old, and 300 s are allowed"},
	} {
		params := fmt.Sprintf(`("@method" "@target-uri");created=%d;expires=%d;nonce="n";keyid=%q`,
			noon.Unix(), noon.Unix()+c.lifetime, alice.KeyID())
		base := "\"@method\": GET\n\"@target-uri\": " + origin + "\n\"@signature-params\": " + params
		signature := base64.StdEncoding.EncodeToString(ed25519.Sign(alice.Key, []byte(base)))
		m := auth.Message{
			Method:    "GET",
			TargetURI: origin,
			Proof:     auth.Proof{SignatureInput: "sig1=" + params, Signature: "sig1=:" + signature + ":"},
		}
		err := auth.Inspect(t.Context(), known, m, time.Unix(noon.Unix()+c.age, 0)).Err()
		if fmt.Sprint(err) != c.want {
			t.Errorf("lifetime %d s, age %d s: got %v, want %s", c.lifetime, c.age, err, c.want)
		}
	}
}

// startOn returns a verifier as a new process would make it. Earlier ones are
// left open, as after a kill.
func startOn(t *testing.T, dir string) *auth.Verifier {
	nonces, err := auth.OpenFileNonces(dir, origin)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { nonces.Close() })
	return auth.NewVerifier(origin, &auth.Options{Resolver: known, Nonces: nonces})
}

func TestReplayIsRefusedAfterARestart(t *testing.T) {
	for _, skew := range []time.Duration{-4 * time.Minute, 0, time.Minute} {
		synctest.Test(t, func(t *testing.T) { // The clock is simulated.
			dir := t.TempDir()
			startOn(t, dir)
			time.Sleep(4 * time.Minute) // Until then, a slow clock dates a signature before the record.
			server := startOn(t, dir)
			time.Sleep(59 * time.Second) // The last second of a file is the first to be at risk.
			captured := signed(alice, time.Now().Add(skew), origin, "pay 5")
			if err := server.Verify(t.Context(), captured).Err(); err != nil {
				t.Fatal(err)
			}
			for restart := range 30 {
				server = startOn(t, dir)
				if server.Verify(t.Context(), captured).Err() == nil {
					t.Fatalf("clock skew %v: accepted again after restart %d", skew, restart)
				}
				honest := signed(alice, time.Now().Add(skew), origin, "pay 5")
				if err := server.Verify(t.Context(), honest).Err(); err != nil {
					t.Fatalf("clock skew %v: a new request just after the start: %v", skew, err)
				}
				time.Sleep(30 * time.Second)
			}
			files, _ := os.ReadDir(dir)
			if runtime.GOOS != "windows" && len(files) > 17 { // Windows does not delete an open file.
				t.Errorf("%d files are left, though only 17 are from the last 8 minutes", len(files))
			}
		})
	}
}

func TestReplayIsRefusedAfterARestartByDefault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // The clock is simulated.
		start := func() *auth.Verifier { return auth.NewVerifier(origin, &auth.Options{Resolver: known}) }
		captured := signed(alice, time.Now(), origin, "pay 5")
		if err := start().Verify(t.Context(), captured).Err(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Second)
		restarted := start()
		if restarted.Verify(t.Context(), captured).Err() == nil {
			t.Error("accepted again after a restart")
		}
		if err := restarted.Verify(t.Context(), signed(alice, time.Now(), origin, "pay 5")).Err(); err != nil {
			t.Errorf("a new request just after the start: %v", err)
		}
	})
}

func TestHalfWrittenNonceHidesNoOther(t *testing.T) {
	dir := t.TempDir()
	server := startOn(t, dir)
	captured := signed(alice, time.Now(), origin, "")
	if err := server.Verify(t.Context(), captured).Err(); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	data, _ := os.ReadFile(files[0])
	if err := os.WriteFile(files[0], append(data, "half"...), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := startOn(t, dir).Verify(t.Context(), captured).Err(); !errors.Is(err, auth.ErrReplay) {
		t.Errorf("got %v", err)
	}
}

func TestRequestIsNotRunUnlessItsNonceIsWritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "nonces")
	nonces, err := auth.OpenFileNonces(dir, origin)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(nonces.Close(), os.RemoveAll(dir)); err != nil {
		t.Fatal(err)
	}
	w := httptest.NewRecorder()
	verifier := auth.NewVerifier(origin, &auth.Options{Resolver: known, Nonces: nonces})
	verifier.Middleware(echo).ServeHTTP(w, request(signed(alice, time.Now(), origin+"/", "")))
	if w.Code != http.StatusServiceUnavailable || strings.Contains(w.Body.String(), dir) {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestANewRecordRefusesWhatALostOneHasAccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // The clock is simulated.
		server := startOn(t, t.TempDir())
		captured := signed(alice, time.Now(), origin, "pay 5")
		if err := server.Verify(t.Context(), captured).Err(); err != nil {
			t.Fatal(err)
		}
		// The first restart is within the same second. The second finds the new record.
		empty := t.TempDir()
		for range 2 {
			if err := startOn(t, empty).Verify(t.Context(), signed(alice, time.Now(), origin, "pay 5")).Err(); err != nil {
				t.Errorf("a new request: %v", err)
			}
		}
		if err := startOn(t, empty).Verify(t.Context(), captured).Err(); !errors.Is(err, auth.ErrOlderThanRecord) {
			t.Errorf("a replay: %v", err)
		}
	})
}

// The file was written by the first release that had nonce files, on the simulated clock.
func TestANonceFileOfVersion1OpensWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/version1")); err != nil {
			t.Fatal(err)
		}
		signedAt := time.Now().Add(5 * time.Second)
		time.Sleep(time.Minute)
		nonces, err := auth.OpenFileNonces(dir, "https://agent.example")
		if err != nil {
			t.Fatal(err)
		}
		defer nonces.Close()
		for nonce, want := range map[string]error{"first": auth.ErrReplay, "second": auth.ErrReplay, "unused": nil} {
			err := auth.AcceptOnce(t.Context(), nonces, "did:wba:example.com:alice", nonce, signedAt, time.Now())
			if !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", nonce, err, want)
			}
		}
	})
}

func TestNoncesThatShareAFlushAreAllRecorded(t *testing.T) {
	dir := t.TempDir()
	useAll := func(want error) {
		nonces, err := auth.OpenFileNonces(dir, origin)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { nonces.Close() }) // The first is still open, as after a kill.
		var callers sync.WaitGroup
		for i := range 500 {
			callers.Go(func() {
				if err := nonces.Use(t.Context(), alice.DID, fmt.Sprint(i), time.Now()); !errors.Is(err, want) {
					t.Errorf("nonce %d: got %v, want %v", i, err, want)
				}
			})
		}
		callers.Wait()
	}
	useAll(nil)
	useAll(auth.ErrReplay)
}
