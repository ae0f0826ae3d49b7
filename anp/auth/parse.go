package auth

import (
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"net/url"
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
		return nil, explainUnsigned(m.Header.Get("Authorization"))
	}
	if max(len(m.Proof.SignatureInput), len(m.Proof.Signature), len(m.Proof.ContentDigest)) > MaxHeader {
		return nil, fmt.Errorf("a signature or digest header is over the limit of %d bytes", MaxHeader)
	}
	label, list, err := readInput(m.Proof.SignatureInput)
	if err != nil {
		return nil, err
	}
	value, err := readValue(m.Proof.Signature, label)
	if err != nil {
		return nil, err
	}
	s := &Signature{Label: label, Value: value}
	if err := s.readComponents(list.Items, m); err != nil {
		return nil, err
	}
	if err := s.readParams(list.Params); err != nil {
		return nil, err
	}
	s.Base = m.signatureBase(s.Components, strings.TrimPrefix(m.Proof.SignatureInput, label+"="))
	return s, nil
}

// explainUnsigned returns the error for a request that has no signature. Its
// Authorization header may show what the caller tried instead.
func explainUnsigned(authorization string) error {
	scheme, _, _ := strings.Cut(authorization, " ")
	switch strings.ToLower(scheme) {
	case "didwba":
		return errors.New("the legacy DIDWba header binds no URL or body and is not supported; send Signature-Input and Signature")
	case "bearer":
		return &Error{Code: InvalidAccessToken, Err: errors.New("no access tokens are issued here; sign each request")}
	}
	return errors.New("the request is not signed; send Signature-Input and Signature")
}

// readInput parses a Signature-Input header, which is a structured field (RFC 9651).
// label is the part before "=", and list the part after it.
func readInput(header string) (label string, list httpsfv.InnerList, err error) {
	dictionary, err := httpsfv.UnmarshalDictionary([]string{header})
	if err != nil {
		return "", list, fmt.Errorf("the Signature-Input header is malformed: %w", err)
	}
	labels := dictionary.Names()
	if len(labels) != 1 {
		return "", list, fmt.Errorf("the Signature-Input header must hold one signature, and holds %d", len(labels))
	}
	label = labels[0]
	member, _ := dictionary.Get(label)
	list, isList := member.(httpsfv.InnerList)

	// The parser keeps only one copy of a repeated parameter, and reports no
	// error. We notice by writing the value back and comparing the two texts.
	text, err := httpsfv.Marshal(member)
	if err != nil || !isList || label+"="+text != header {
		return "", list, fmt.Errorf(`the Signature-Input header is not of the form %s=("a" "b");x=1;y="2", with nothing repeated`, label)
	}
	return label, list, nil
}

// readValue returns the bytes in a Signature header.
func readValue(header, label string) ([]byte, error) {
	text, opens := strings.CutPrefix(header, label+"=:")
	text, closes := strings.CutSuffix(text, ":")
	wellFormed := opens && closes && !strings.Contains(text, "\n") // The decoder would skip a line break.
	value, err := base64.StdEncoding.DecodeString(text)
	if !wellFormed || err != nil {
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
	required := []string{"@method", "@target-uri"}
	if len(m.Body) > 0 {
		required = append(required, "content-digest")
	}
	for _, name := range required {
		if !slices.Contains(s.Components, name) {
			return fmt.Errorf("the signature must cover %q, or anyone could change it", name)
		}
	}
	return nil
}

func (s *Signature) readParams(params *httpsfv.Params) error {
	s.Created = -1
	s.Expires = math.MaxInt64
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
	if id == "" || fragment == "" {
		return fmt.Errorf("the keyid %q is not of the form DID#key", s.KeyID)
	}
	s.DID = id
	return nil
}

// component returns the value that a covered name stands for (RFC 9421, section 2).
func (m Message) component(name string) (value string, ok bool) {
	switch name {
	case "@method":
		return m.Method, true
	case "@target-uri":
		return m.TargetURI, true
	case "@authority", "host": // Go keeps Host out of the header.
		return authority(m.TargetURI), true
	case "content-digest":
		return m.Proof.ContentDigest, m.Proof.ContentDigest != ""
	}
	if !strings.HasPrefix(name, "@") {
		values := m.Header.Values(name)
		return strings.Join(values, ", "), len(values) > 0 && name == strings.ToLower(name)
	}
	u, err := url.Parse(m.TargetURI)
	if err != nil {
		return "", false
	}
	switch name {
	case "@scheme":
		return u.Scheme, true
	case "@path":
		return "/" + strings.TrimPrefix(u.EscapedPath(), "/"), true
	case "@query":
		return "?" + u.RawQuery, true
	}
	return "", false
}

// authority returns the host and port of an absolute URL, in lower case.
func authority(targetURI string) string {
	_, host, _ := strings.Cut(targetURI, "://")
	end := strings.IndexAny(host, "/?#")
	if end >= 0 {
		host = host[:end]
	}
	return strings.ToLower(host)
}

// checkDigest compares the body with the Content-Digest header, which is signed.
func (m Message) checkDigest() error {
	if m.Proof.ContentDigest == "" {
		return nil // Parse has made sure that there is no body
	}
	want := Digest(m.Body)
	for member := range strings.SplitSeq(m.Proof.ContentDigest, ",") { // other hashes may be listed too
		if strings.TrimSpace(member) == want {
			return nil
		}
	}
	return fmt.Errorf("the body is not the one that was signed: its %d bytes hash to %s", len(m.Body), want)
}
