package auth

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dunglas/httpsfv"
)

// MaxHeader is the length of the longest signature or digest header accepted.
const MaxHeader = 4096

// A Signature is what a message's proof claims. None of it is verified.
type Signature struct {
	Label      string   // "sig1"
	Components []string // what is covered, in order
	Created    int64    // Unix seconds
	Expires    int64    // math.MaxInt64 if absent
	Nonce      string
	KeyID      string
	DID        string // KeyID without its fragment
	Base       []byte // the exact text that must have been signed
	Value      []byte
}

// Parse reads the proof of m and refuses one that covers too little.
func Parse(m Message) (*Signature, error) {
	if m.Proof.SignatureInput == "" && m.Proof.Signature == "" {
		return nil, unsigned(m.Header.Get("Authorization"))
	}
	if max(len(m.Proof.SignatureInput), len(m.Proof.Signature), len(m.Proof.ContentDigest)) > MaxHeader {
		return nil, fmt.Errorf("a signature or digest header is over the limit of %d bytes", MaxHeader)
	}
	label, list, params, err := readInput(m.Proof.SignatureInput)
	if err != nil {
		return nil, err
	}
	s := &Signature{Label: label}
	if s.Value, err = readValue(m.Proof.Signature, label); err != nil {
		return nil, err
	}
	if err := errors.Join(s.readComponents(list.Items, m), s.readParams(list.Params)); err != nil {
		return nil, err
	}
	s.Base = m.signatureBase(s.Components, params)
	return s, nil
}

func unsigned(authorization string) error {
	switch scheme, _, _ := strings.Cut(authorization, " "); strings.ToLower(scheme) {
	case "didwba":
		return errors.New("the legacy DIDWba header binds no URL or body and is not supported; send Signature-Input and Signature")
	case "bearer":
		return &Error{InvalidAccessToken, errors.New("no access tokens are issued here; sign each request")}
	}
	return errors.New("the request is not signed; send Signature-Input and Signature")
}

// readInput splits a Signature-Input header, which is a structured field
// (RFC 9651), into its label and the rest: parsed, and as it was written.
func readInput(header string) (label string, list httpsfv.InnerList, text string, err error) {
	d, err := httpsfv.UnmarshalDictionary([]string{header})
	if err != nil {
		return "", list, "", fmt.Errorf("the Signature-Input header is malformed: %w", err)
	}
	if len(d.Names()) != 1 {
		return "", list, "", fmt.Errorf("the Signature-Input header must hold one signature, and holds %d", len(d.Names()))
	}
	label = d.Names()[0]
	member, _ := d.Get(label)
	list, isList := member.(httpsfv.InnerList)
	// The parser drops a repeated parameter in silence; writing back shows it.
	if text, _ = httpsfv.Marshal(member); !isList || label+"="+text != header {
		return "", list, "", fmt.Errorf(`the Signature-Input header is not of the form %s=("a" "b");x=1;y="2", with nothing repeated`, label)
	}
	return label, list, text, nil
}

// readValue returns the bytes in a Signature header.
func readValue(header, label string) ([]byte, error) {
	text, opens := strings.CutPrefix(header, label+"=:")
	text, closes := strings.CutSuffix(text, ":")
	value, err := base64.StdEncoding.DecodeString(text)
	if !opens || !closes || err != nil || strings.Contains(text, "\n") { // the decoder skips line breaks
		return nil, fmt.Errorf("the Signature header must be %s=:BASE64: and nothing else", label)
	}
	return value, nil
}

func (s *Signature) readComponents(items []httpsfv.Item, m Message) error {
	s.Components = make([]string, 0, len(items))
	for _, item := range items {
		name, _ := item.Value.(string)
		if _, ok := m.component(name); !ok || len(item.Params.Names()) > 0 {
			return fmt.Errorf("the signature covers %q, which the request lacks or which is not supported", fmt.Sprint(item.Value))
		}
		if slices.Contains(s.Components, name) {
			return fmt.Errorf("the signature covers %q twice", name)
		}
		s.Components = append(s.Components, name)
	}
	required := []string{"@method", "@target-uri", "content-digest"}
	if len(m.Body) == 0 {
		required = required[:2]
	}
	for _, name := range required {
		if !slices.Contains(s.Components, name) {
			return fmt.Errorf("the signature must cover %q, or anyone could change it", name)
		}
	}
	return nil
}

func (s *Signature) readParams(params *httpsfv.Params) error {
	s.Created, s.Expires = -1, math.MaxInt64
	for _, name := range params.Names() {
		value, ok := params.Get(name)
		switch name {
		case "created":
			s.Created, ok = value.(int64)
		case "expires":
			s.Expires, ok = value.(int64)
		case "nonce":
			s.Nonce, ok = value.(string)
		case "keyid":
			s.KeyID, ok = value.(string)
		case "alg":
			if value != any("ed25519") {
				return fmt.Errorf("the algorithm is %q; only ed25519 is supported", fmt.Sprint(value))
			}
		}
		if !ok {
			return fmt.Errorf("the parameter %s has the wrong type: times are integers, the rest quoted strings", name)
		}
	}
	if s.Created < 0 {
		return errors.New("the signature needs a created parameter, in Unix seconds")
	}
	id, fragment, _ := strings.Cut(s.KeyID, "#")
	if s.DID = id; id == "" || fragment == "" {
		return fmt.Errorf("the keyid %q is not of the form DID#key", s.KeyID)
	}
	return nil
}
