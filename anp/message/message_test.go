package message_test

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
	"example.com/protocols/anp/message"
)

// documents resolves from memory: no host is ever contacted.
type documents map[string][]byte

func (d documents) Resolve(_ context.Context, id string) (*did.Document, error) {
	if d[id] == nil {
		return nil, errors.New("no such DID")
	}
	return did.Verify(id, d[id])
}

const bob = "did:wba:bob.example%3A8443"

// alice has a fixed key and clock, so that every fuzzing process signs alike.
var (
	alice, _ = did.FromKey(ed25519.NewKeyFromSeed(make([]byte, 32)), "alice.example")
	known    = documents{alice.DID: alice.Document()}
	then     = time.Unix(1790000000, 0)
	signer   = auth.Signer{Identity: alice, Now: func() time.Time { return then }}
)

func sign(t testing.TB, body message.Body) string {
	t.Helper()
	params, err := message.Sign(signer, bob, "m-1", body)
	if err != nil {
		t.Fatal(err)
	}
	return string(params)
}

func open(params string, resolver auth.Resolver, now time.Time) (*message.Message, error) {
	m, err := message.Parse([]byte(params))
	if err != nil {
		return nil, err
	}
	return m, m.Verify(context.Background(), resolver, now)
}

func Example() {
	params, err := message.Sign(auth.Signer{Identity: alice}, bob, "m-1", message.Body{Text: new("pay 5")})
	if err != nil {
		log.Fatal(err)
	}
	for _, arrived := range []string{string(params), strings.Replace(string(params), "pay 5", "pay 500", 1)} {
		m, err := message.Parse([]byte(arrived))
		if err != nil {
			log.Fatal(err)
		}
		// A real agent would use did.NewResolver, which fetches the document.
		err = m.Verify(context.Background(), known, time.Now())
		fmt.Println(*m.Body.Text, err == nil)
	}
	// Output:
	// pay 5 true
	// pay 500 false
}

func TestVectors(t *testing.T) {
	path := os.Getenv("ANP_VECTORS")
	if path == "" {
		t.Skip("ANP_VECTORS does not name a file of test vectors")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var v struct {
		Identities []struct {
			DID      string
			Document json.RawMessage
		}
		Proofs []struct {
			Name, Expect string
			VerifyAt     int64 `json:"verify_at"`
			Message      struct{ Params json.RawMessage }
		} `json:"origin_proofs"`
	}
	if err := json.Unmarshal(data, &v); err != nil || len(v.Proofs) == 0 {
		t.Fatalf("no origin proofs in %s: %v", path, err)
	}
	resolver := documents{}
	for _, id := range v.Identities {
		resolver[id.DID] = id.Document
	}
	for _, c := range v.Proofs {
		_, err := open(string(c.Message.Params), resolver, time.Unix(c.VerifyAt, 0))
		asExpected := message.CodeOf(err) == message.InvalidOriginProof
		if c.Expect == "accept" {
			asExpected = err == nil
		}
		if !asExpected {
			t.Errorf("%s: got %v, want %s", c.Name, err, c.Expect)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := sign(t, message.Body{Text: new("hello")})
	for _, c := range []struct {
		old, new string
		want     message.Code
	}{
		{old: `"hello"`, new: ` "h\u0065llo" `, want: 0},
		{old: `"hello"`, new: `"goodbye"`, want: message.InvalidOriginProof},
		{old: `bob.example`, new: `eve.example`, want: message.InvalidOriginProof},
		{old: `"meta":{`, new: `"meta":{"x_trace":1,`, want: message.InvalidOriginProof}, // well-formed, but not signed
		{old: `origin-proof-v1`, new: `origin-proof-v2`, want: message.InvalidOriginProof},
		{old: `sig1=`, new: `sig2=`, want: message.InvalidOriginProof},
		{old: good, new: `[]`, want: message.InvalidParamsShape},
		{old: good, new: `null`, want: message.InvalidParamsShape},
		{old: `"meta":{`, new: `"meta":{"sender_device_id":"d",`, want: message.InvalidParamsShape},
		{old: `"auth":{`, new: `"auth":{"token":"t",`, want: message.InvalidParamsShape},
		{old: `"body":{`, new: `"more":1,"body":{`, want: message.InvalidParamsShape},
		{old: `"body":{`, new: `"body":{"text":"twice",`, want: message.InvalidParamsShape},
		{old: `"hello"`, new: "\"\xff\"", want: message.InvalidParamsShape},
		{old: `"body":{`, new: `"body":{"x":` + strings.Repeat("[", 99) + strings.Repeat("]", 99) + `,`, want: message.InvalidParamsShape},
		{old: `"hello"`, new: `7`, want: message.InvalidParamsShape},
		{old: `"m-1"`, new: `""`, want: message.InvalidParamsShape},
		{old: `m-1`, new: strings.Repeat("m", message.MaxID), want: message.InvalidOriginProof},
		{old: `m-1`, new: strings.Repeat("m", message.MaxID+1), want: message.InvalidParamsShape},
		{old: `base.v1`, new: `e2ee.v2`, want: message.UnsupportedProfile},
		{old: `transport-protected`, new: `direct-e2ee`, want: message.UnsupportedSecurityProfile},
		{old: `"agent"`, new: `"group"`, want: message.InvalidTargetBinding},
		{old: `text/plain`, new: `image/png`, want: message.UnsupportedContentType},
		{old: `text/plain`, new: `application/json`, want: message.InvalidPayloadShape},
		{old: `"text":"hello"`, new: ``, want: message.InvalidPayloadShape},
		{old: `"body":{`, new: `"body":{"payload":{},`, want: message.InvalidPayloadShape},
		{old: `"body":{`, new: `"body":{"payload_b64u":"AA",`, want: message.InvalidPayloadShape},
	} {
		if !strings.Contains(good, c.old) {
			t.Fatalf("%s is not in the message", c.old)
		}
		_, err := open(strings.ReplaceAll(good, c.old, c.new), known, then)
		if message.CodeOf(err) != c.want || (c.want == 0 && err != nil) {
			t.Errorf("%.30s as %.30s: got %v, want %d", c.old, c.new, err, c.want)
		}
	}
	if _, err := open(good, known, then.Add(301*time.Second)); message.CodeOf(err) != message.InvalidOriginProof {
		t.Errorf("an old message: %v", err)
	}
}

// The proof is built here from the spec's words, for a sender that is not the signer.
func TestSignerMustBeSender(t *testing.T) {
	for sender, want := range map[string]message.Code{alice.DID: 0, "did:wba:carol.example": message.OriginDIDMismatch} {
		var p map[string]any
		if err := json.Unmarshal([]byte(sign(t, message.Body{Text: new("hi")})), &p); err != nil {
			t.Fatal(err)
		}
		meta := p["meta"].(map[string]any)
		meta["sender_did"] = sender
		meta["x_trace"] = "t-1"
		// For maps of plain text, this is canonical JSON.
		object, _ := json.Marshal(map[string]any{"method": "direct.send", "meta": meta, "body": p["body"]})
		p["auth"].(map[string]any)["origin_proof"] = signer.Sign(
			auth.Message{Method: "direct.send", TargetURI: "anp://agent/did%3Awba%3Abob.example%253A8443", Body: object},
			"@method", "@target-uri", "content-digest")
		params, _ := json.Marshal(p)
		if _, err := open(string(params), known, then); message.CodeOf(err) != want {
			t.Errorf("as %s: got %v, want %d", sender, err, want)
		}
	}
}

func TestReadsWhatWasSigned(t *testing.T) {
	params := sign(t, message.Body{Payload: []byte(`{"n":9007199254740992}`)})
	m, err := open(strings.Replace(params, "740992", "740993", 1), known, then) // the same float64
	if err != nil || string(m.Body.Payload) != `{"n":9007199254740992}` {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestNoNumberIsRoundedBySigning(t *testing.T) {
	for number, exact := range map[string]bool{
		"0": true, "-12.50": true, "1E3": true, "0.1": true, "9007199254740992": true,
		"9007199254740993": false, "0.12345678901234567890": false, "1e400": false, "1e-400": false,
	} {
		_, err := message.Sign(signer, bob, "m-1", message.Body{Payload: []byte(`{"n":[` + number + `]}`)})
		if (err == nil) != exact {
			t.Errorf("%s: %v", number, err)
		}
	}
}

func TestAnyTextSurvives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("a\"\\/<&\x00\n\x1b\x7f\u2028é数\ufffd😀")
	for range 200 {
		text := make([]rune, random.IntN(12))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		m, err := open(sign(t, message.Body{Text: new(string(text))}), known, then)
		if err != nil || *m.Body.Text != string(text) {
			t.Fatalf("%q: %v", string(text), err)
		}
	}
}

// Whatever passes must say just what was signed, and whatever fails must have a code.
func FuzzParse(f *testing.F) {
	var signed []*message.Message
	for _, body := range []message.Body{
		{Text: new("1 < 2"), Annotations: map[string]any{"skill": "add"}},
		{ReplyTo: "m-0", Payload: []byte(`{"a":[1e3,{"b":null}]}`)},
	} {
		params := sign(f, body)
		m, err := open(params, known, then)
		if err != nil {
			f.Fatal(err)
		}
		signed = append(signed, m)
		f.Add(params)
	}
	f.Fuzz(func(t *testing.T, params string) {
		m, err := open(params, known, then)
		if err != nil {
			if message.CodeOf(err) == 0 {
				t.Fatalf("no code: %v", err)
			}
			return
		}
		for _, s := range signed {
			if m.Meta == s.Meta && reflect.DeepEqual(m.Body, s.Body) {
				return
			}
		}
		t.Fatalf("nobody signed %+v %+v", m.Meta, m.Body)
	})
}
