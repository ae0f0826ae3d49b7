package did

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mr-tron/base58"
)

func identity(t testing.TB, seed byte, host string, path ...string) *Identity {
	t.Helper()
	id, err := FromKey(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, 32)), host, path...)
	if err != nil {
		t.Fatal(err)
	}
	id.Created = time.Unix(1790000000, 0)
	return id
}

var urls = map[string]string{
	"did:wba:example.com":                  "https://example.com/.well-known/did.json",
	"did:web:example.com:a":                "https://example.com/a/did.json",
	"did:wba:example.com%3A3000":           "https://example.com:3000/.well-known/did.json",
	"did:wba:example.com:3000":             "https://example.com/3000/did.json",
	"did:wba:example.com:User:e1_a-b_c":    "https://example.com/User/e1_a-b_c/did.json",
	"did:wba:" + strings.Repeat("a", 1016): "https://" + strings.Repeat("a", 1016) + "/.well-known/did.json",
	"did:wba:" + strings.Repeat("a", 1017): "",
}

const refused = `did did:wba did:wba: DID:wba:a did:key:z6 did:wba:a: did:wba:a::b did:wba:a:.. did:wba:a:. did:wba:a:%2e%2e
	did:wba:a:b/c did:wba:a:b?c did:wba:a#k did:wba:u@a did:wba:a%2Fb did:wba:a%3A0 did:wba:a%3A65536 did:wba:a%3A+1 did:wba:a%3A
	did:wba:a%3A1%3A2 did:wba:10.0.0.1 did:wba:2130706433 did:wba:0x7f000001 did:wba:127.1 did:wba:127.0.0.1. did:wba:[%3A%3A1] did:wba:例.com`

func TestParse(t *testing.T) {
	for s, want := range urls {
		if d, err := Parse(s); (err != nil) != (want == "") || (err == nil && d.URL() != want) {
			t.Errorf("%s: got %s, %v", s, d.URL(), err)
		}
	}
	for s := range strings.FieldsSeq(refused) {
		if d, err := Parse(s); err == nil {
			t.Errorf("%s leads to %s", s, d.URL())
		}
	}
}

// parsesSafely checks that an accepted DID's URL says just what the DID says.
func parsesSafely(t *testing.T, s string) {
	d, err := Parse(s)
	if err != nil {
		return
	}
	u, err := url.Parse(d.URL())
	if err != nil {
		t.Fatalf("%q leads to %q: %v", s, d.URL(), err)
	}
	samePlace := u.Host == d.Host && u.Path == d.DocumentPath() && path.Clean(u.Path) == u.Path
	if !samePlace || net.ParseIP(u.Hostname()) != nil {
		t.Fatalf("%q leads to %q", s, d.URL())
	}
	if !strings.EqualFold(d.String(), s) {
		t.Fatalf("%q is written back as %q", s, d)
	}
}

func TestParseProperty(t *testing.T) {
	pieces := strings.Fields(`a a a b.c 1 80 : : : . .. %3A %2F / ? # @ - _ \ [ ]`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var s strings.Builder
		for range random.IntN(7) {
			s.WriteString(pieces[random.IntN(len(pieces))])
		}
		parsesSafely(t, "did:wba:"+s.String())
	}
}

func FuzzParse(f *testing.F) {
	for s := range urls {
		f.Add(s)
	}
	for s := range strings.FieldsSeq(refused) {
		f.Add(s)
	}
	f.Fuzz(parsesSafely)
}

// resign edits a document and signs it again with id's key.
func resign(id *Identity, document []byte, specForm bool, edit func(doc, proof map[string]any)) []byte {
	var doc map[string]any
	must(nil, json.Unmarshal(document, &doc))
	proof := doc["proof"].(map[string]any)
	edit(doc, proof)
	signature := ed25519.Sign(id.Key, must(proofInput(must(json.Marshal(doc)), specForm)))
	proof["proofValue"] = base64.RawURLEncoding.EncodeToString(signature)
	if specForm {
		proof["proofValue"] = "z" + base58.Encode(signature)
	}
	return must(json.Marshal(doc))
}

func TestVerify(t *testing.T) {
	alice := identity(t, 1, "a.example")
	mallory := identity(t, 2, "a.example")
	good := alice.Document(Service{ID: "#ad", Type: "AgentDescription", ServiceEndpoint: "https://a.example/计算?a=1&b=<2>\u2028😀"})
	replace := func(doc []byte, from, to string) []byte { return bytes.ReplaceAll(doc, []byte(from), []byte(to)) }
	set := func(name string, value any) []byte {
		return resign(alice, good, false, func(doc, _ map[string]any) { doc[name] = value })
	}
	pad := func(size int) []byte { return append(bytes.Repeat([]byte(" "), size-len(good)), good...) }
	swapped := resign(mallory, replace(mallory.Document(), mallory.DID, alice.DID), false, func(_, _ map[string]any) {})

	for _, c := range []struct {
		name, fails string
		document    []byte
	}{
		{name: "ampersand and non-ASCII text", document: good},
		{name: "the same, unescaped", document: replace(good, `\u0026`, "&")},
		{name: "the spec's proof form", document: resign(alice, good, true, func(_, _ map[string]any) {})},
		{name: "unknown members", document: set("😀", map[string]any{"\ufb33": 1.5})},
		{name: "relative ids", document: set("assertionMethod", []string{"#key-1"})},
		{name: "at the size limit", document: pad(MaxDocument)},
		{name: "over the size limit", fails: "json", document: pad(MaxDocument + 1)},
		{name: "nested too deeply", fails: "json", document: set("x", json.RawMessage(strings.Repeat("[", 100)+strings.Repeat("]", 100)))},
		{name: "a web page", fails: "json", document: []byte("<html>")},
		{name: "a repeated member", fails: "json", document: append([]byte(`{"authentication":[],`), good[1:]...)},
		{name: "null", fails: "id", document: []byte("null")},
		{name: "another DID's document", fails: "id", document: mallory.Document()},
		{name: "deactivated", fails: "active", document: set("deactivated", true)},
		{name: "no proof", fails: "proof-key", document: replace(good, `"proof"`, `"other"`)},
		{name: "proof key not for assertions", fails: "proof-key", document: set("assertionMethod", []string{})},
		{name: "another purpose", fails: "proof-key", document: resign(alice, good, false, func(_, p map[string]any) { p["proofPurpose"] = "x" })},
		{name: "the host swapped the key", fails: "fingerprint", document: swapped},
		{name: "changed after signing", fails: "proof", document: replace(good, "a=1", "a=2")},
		{name: "a member added after signing", fails: "proof", document: append([]byte(`{"x":1,`), good[1:]...)},
		{name: "proof in capitals", fails: "proof", document: replace(good, `"proof"`, `"PROOF"`)},
	} {
		doc, checks := Inspect(alice.DID, c.document)
		last := checks[len(checks)-1]
		failed := ""
		if last.Err != nil {
			failed = last.Name
		}
		if failed != c.fails || (doc != nil) != (c.fails == "") {
			t.Errorf("%s: ended at %s: %v", c.name, last.Name, last.Err)
		}
	}
}

func TestProofIsWrittenInBase58(t *testing.T) {
	alice := identity(t, 1, "a.example")
	doc, err := Verify(alice.DID, alice.Document())
	if err != nil {
		t.Fatal(err)
	}
	if len(multibase(doc.Proof.ProofValue)) != ed25519.SignatureSize {
		t.Errorf("the proof value is %s", doc.Proof.ProofValue)
	}
}

// One base64url value in 64 starts with the "z" that marks base58.
func TestProofThatStartsWithZ(t *testing.T) {
	alice := identity(t, 1, "a.example")
	var document []byte
	for !bytes.Contains(document, []byte(`"proofValue":"z`)) {
		alice.Created = alice.Created.Add(time.Second)
		document = resign(alice, alice.Document(), false, func(_, _ map[string]any) {})
	}
	if _, err := Verify(alice.DID, document); err != nil {
		t.Fatal(err)
	}
}

// The two files were written by "anp id new" and "anp id show --document" of the
// first release. The key is for this test only.
func TestFilesOfTheFirstRelease(t *testing.T) {
	published := must(os.ReadFile("testdata/released-document.json"))
	saved := must(os.ReadFile("testdata/released-identity.json"))
	for _, byteOrderMark := range []string{"", "\ufeff"} {
		file := filepath.Join(t.TempDir(), "id.json")
		must(nil, os.WriteFile(file, append([]byte(byteOrderMark), saved...), 0o600))
		id, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		before, err := Verify(id.DID, published)
		if err != nil {
			t.Fatalf("the document that was published: %v", err)
		}
		now, err := Verify(id.DID, id.Document())
		if err != nil {
			t.Fatal(err)
		}
		now.Proof.ProofValue = before.Proof.ProofValue
		if !bytes.Equal(must(json.Marshal(now)), must(json.Marshal(before))) {
			t.Errorf("more than the proof value has changed:\n%s", id.Document())
		}
	}
}

func TestKeyTypes(t *testing.T) {
	key := identity(t, 1, "a.example").Key.Public().(ed25519.PublicKey)
	for method, ok := range map[string]bool{
		`"type":"Ed25519VerificationKey2020","publicKeyMultibase":"z` + base58.Encode(key) + `"`:                           true,
		`"type":"Ed25519VerificationKey2018","publicKeyBase58":"` + base58.Encode(key) + `"`:                               true,
		`"type":"JsonWebKey2020","publicKeyJwk":{"crv":"Ed25519","x":"` + base64.RawURLEncoding.EncodeToString(key) + `"}`: true,
		`"type":"EcdsaSecp256k1VerificationKey2019","publicKeyJwk":{"crv":"secp256k1"}`:                                    false,
		`"type":"Multikey","publicKeyMultibase":"z` + base58.Encode(append([]byte{0xec, 1}, key...)) + `"`:                 false,
	} {
		doc, err := Verify("did:wba:a", []byte(`{"id":"did:wba:a","authentication":[{"id":"#k",`+method+`}]}`))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := doc.AuthenticationKey("did:wba:a#k"); key.Equal(got) != ok || (!ok && !strings.Contains(err.Error(), "Ed25519")) {
			t.Errorf("%s: %v", method, err)
		}
	}
	if _, err := Verify("did:wba:a:k1_x", []byte(`{"id":"did:wba:a:k1_x"}`)); !strings.Contains(fmt.Sprint(err), "secp256k1") {
		t.Errorf("k1_: %v", err)
	}
}

// Whatever is accepted for a DID must say what its owner signed.
func FuzzVerify(f *testing.F) {
	alice := identity(f, 1, "a.example")
	good := alice.Document(Service{ID: "#ad", Type: "AgentDescription", ServiceEndpoint: "https://a.example/?a&b"})
	want, _ := Verify(alice.DID, good)
	want.Proof.ProofValue = ""
	f.Add(good)
	f.Add(resign(alice, good, true, func(_, _ map[string]any) {}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := Verify(alice.DID, data); err == nil {
			got.Proof.ProofValue = ""
			if !bytes.Equal(must(json.Marshal(got)), must(json.Marshal(want))) {
				t.Fatalf("accepted %s", data)
			}
		}
	})
}

func TestIdentityFile(t *testing.T) {
	alice := identity(t, 1, "a.example:3000", "user")
	file := filepath.Join(t.TempDir(), "id.json")
	must(nil, alice.Save(file))
	info, _ := os.Stat(file)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
	if err := identity(t, 2, "b.example").Save(file); !os.IsExist(err) {
		t.Errorf("saving over a key: %v", err)
	}
	if got, err := Load(file); err != nil || !bytes.Equal(got.Document(), alice.Document()) {
		t.Fatalf("loaded another identity: %v", err)
	}
	saved := string(must(os.ReadFile(file)))
	for want, text := range map[string]string{
		"format version 2":           `{"version":2,"privateKey":{"new":"shape"}}`,
		"must be a time":             `{"version":1,"created":"2027/01/02"}`,
		"invalid at byte 14":         `{"version":1,}`,
		"version has the wrong type": `{"version":"1"}`,
		"not an identity file":       string(alice.Document()),
		"not the one of its key":     strings.Replace(saved, "e1_", "e1_x", 1),
	} {
		must(nil, os.WriteFile(file, []byte(text), 0o600))
		if _, err := Load(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkVerifyDocument(b *testing.B) {
	alice := identity(b, 1, "a.example")
	good := alice.Document()
	wide := `{"x":{"":0`
	for i := 0; len(wide) < MaxDocument-2000; i++ {
		wide += fmt.Sprintf(`,"%04x":0`, i)
	}
	for name, prefix := range map[string]string{
		"usual": "{",
		"wide":  wide + "},",
		"deep":  `{"x":` + strings.Repeat("[", 9000) + `"` + strings.Repeat("a", 40000) + `"` + strings.Repeat("]", 9000) + ",",
	} {
		document := append([]byte(prefix), good[1:]...)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Verify(alice.DID, document); (err == nil) != (name == "usual") {
					b.Fatal(err)
				}
			}
		})
	}
}
