package auth

import (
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
		return nil, unsigned(m.Header.Get("Authorization"))
	}
	label, input, err := onlyMember("Signature-Input", m.Proof.SignatureInput)
	if err != nil {
		return nil, err
	}
	valueLabel, value, err := onlyMember("Signature", m.Proof.Signature)
	if err != nil {
		return nil, err
	}
	s := &Signature{Label: label, Value: bytesOf(value)}
	if valueLabel != label || s.Value == nil {
		return nil, fmt.Errorf("the Signature header is not of the form %s=:BASE64:", label) //nolint:revive,staticcheck // the colon is syntax
	}

	// The parser drops a repeated parameter in silence; writing back shows it.
	list, isList := input.(httpsfv.InnerList)
	params, _ := httpsfv.Marshal(input)
	if !isList || label+"="+params != m.Proof.SignatureInput {
		return nil, fmt.Errorf(`the Signature-Input header is not of the form %s=("a" "b");x=1;y="2", with nothing repeated`, label)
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

func dictionary(name, header string) (*httpsfv.Dictionary, error) {
	if header == "" {
		return nil, fmt.Errorf("the %s header is missing", name)
	}
	if len(header) > MaxHeader {
		return nil, fmt.Errorf("the %s header is over the limit of %d bytes", name, MaxHeader)
	}
	d, err := httpsfv.UnmarshalDictionary([]string{header})
	if err != nil {
		return nil, fmt.Errorf("the %s header is malformed: %w", name, err)
	}
	return d, nil
}

func onlyMember(name, header string) (label string, member httpsfv.Member, err error) {
	d, err := dictionary(name, header)
	if err != nil {
		return "", nil, err
	}
	if len(d.Names()) != 1 {
		return "", nil, fmt.Errorf("the %s header must hold one signature, and holds %d", name, len(d.Names()))
	}
	member, _ = d.Get(d.Names()[0])
	return d.Names()[0], member, nil
}

func bytesOf(member httpsfv.Member) []byte {
	item, _ := member.(httpsfv.Item)
	data, _ := item.Value.([]byte)
	return data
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

// component returns the value that a covered name stands for (RFC 9421, section 2).
func (m Message) component(name string) (value string, ok bool) {
	switch name {
	case "@method":
		return m.Method, true
	case "@target-uri":
		return m.TargetURI, true
	case "content-digest":
		return m.Proof.ContentDigest, m.Proof.ContentDigest != ""
	}
	if !strings.HasPrefix(name, "@") && name != "host" { // Go keeps Host out of the header
		values := m.Header.Values(name)
		return strings.Join(values, ", "), len(values) > 0 && name == strings.ToLower(name)
	}
	u, err := url.Parse(m.TargetURI)
	if err != nil {
		return "", false
	}
	switch name {
	case "@authority", "host":
		return strings.ToLower(u.Host), true
	case "@scheme":
		return u.Scheme, true
	case "@path":
		return "/" + strings.TrimPrefix(u.EscapedPath(), "/"), true
	case "@query":
		return "?" + u.RawQuery, true
	}
	return "", false
}

// checkDigest ties the body to the Content-Digest header, which is signed.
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
