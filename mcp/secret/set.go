package secret

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

// maxValues is how many credentials a [Set] remembers. Then it forgets the one
// that it has not been given for the longest time.
const maxValues = 256

// A Set remembers credentials, and hides them wherever a text repeats them. The
// methods that add to it are in add.go, and those that hide in hide.go.
//
// The zero value is ready for use, and a nil Set hides no value. A Set is safe
// for concurrent use.
type Set struct {
	mu     sync.Mutex
	values []*value // the longest first, since one may contain another; replaced, never changed
	adds   int      // counts the calls of add
}

type value struct {
	text          string
	isCertain     bool // both its name and its looks say that it is a credential
	looksLikeAKey bool // so even a piece of it is hidden
	lastAdded     int  // guarded by the set's mu

	// A peer may escape the value's punctuation, but not its letters and digits.
	longestPlainPart string
	pattern          func() *regexp.Regexp
}

// Add remembers a value that is known to be a credential.
func (s *Set) Add(credential string) {
	s.add(credential, isUnlikeAWord(strings.TrimPrefix(credential, "/"))) // Base64 may start with a slash.
}

func (s *Set) add(text string, isCertain bool) {
	if len(text) < minLength || strings.Contains(text, Redacted) || slices.Contains(stockPasswords, text) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.adds++
	for _, known := range s.values {
		if known.text == text && (known.isCertain || !isCertain) {
			known.lastAdded = s.adds
			return
		}
	}
	values := slices.Clone(s.values)
	if len(values) == maxValues {
		oldest := slices.MinFunc(values, func(a, b *value) int { return a.lastAdded - b.lastAdded })
		values = slices.DeleteFunc(values, func(v *value) bool { return v == oldest })
	}
	added := newValue(strings.Clone(text)) // The copy lets the message around it be freed.
	added.isCertain = isCertain
	added.lastAdded = s.adds
	s.values = append(values, added)
	slices.SortStableFunc(s.values, func(a, b *value) int { return len(b.text) - len(a.text) })
}

func newValue(text string) *value {
	v := &value{text: text, looksLikeAKey: looksLikeAKey(text)}
	for part := range strings.FieldsFuncSeq(text, isNotLetterOrDigit) {
		if len(part) > len(v.longestPlainPart) {
			v.longestPlainPart = part
		}
	}
	v.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(patternFor(text)) })
	return v
}

func isNotLetterOrDigit(r rune) bool {
	return r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r))
}

// patternFor matches text as it is, and as JSON, a URL or HTML may write it.
func patternFor(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		if isNotLetterOrDigit(r) {
			pattern.WriteString("(?:" + strings.Join(formsOf(r), "|") + ")")
		} else {
			pattern.WriteRune(r)
		}
	}
	return pattern.String()
}

// formsOf returns a pattern for each way to write a character. For "/" those are
// /, \/, \u002f, %2F and &#47;. JSON inside JSON has more backslashes, and a URL
// inside a URL has %252F.
func formsOf(r rune) []string {
	var inJSON, inURL strings.Builder
	for _, unit := range utf16.Encode([]rune{r}) {
		fmt.Fprintf(&inJSON, `\\+u(?i:%04x)`, unit)
	}
	for _, b := range []byte(string(r)) {
		fmt.Fprintf(&inURL, `%%(?:25)?(?i:%02x)`, b)
	}
	forms := []string{inJSON.String(), inURL.String(), `&#?\w+;`, `\\*` + regexp.QuoteMeta(string(r))}
	switch {
	case r == ' ':
		return append(forms, `\+`)
	case r == '+': // A server reads it as a space, if it is in a query.
		return append(forms, " ")
	case r < ' ':
		return append(forms, `\\+[bfnrt]`)
	}
	return forms
}

func (s *Set) snapshot() []*value {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.values
}

// IsEmpty reports whether the set has no value.
func (s *Set) IsEmpty() bool { return len(s.snapshot()) == 0 }

// Clean applies both [Text] and [Set.Hide].
func (s *Set) Clean(text string) string { return s.Hide(Text(text)) }

// Error returns err with a text that is safe to show. errors.Is and errors.As
// still see the original. A nil err stays nil.
func (s *Set) Error(err error) error {
	if err == nil {
		return nil
	}
	message := err.Error()
	if failed, ok := errors.AsType[*url.Error](err); ok { // An HTTP client quotes the URL in its errors.
		message = strings.ReplaceAll(message, fmt.Sprintf("%q", failed.URL), fmt.Sprintf("%q", URL(failed.URL)))
	}
	message = s.Clean(message)
	if message == err.Error() {
		return err
	}
	return cleanError{cause: err, message: message}
}

// Error is [Set.Error] for code that knows no credentials.
func Error(err error) error { return new(Set).Error(err) }

type cleanError struct {
	cause   error
	message string
}

func (e cleanError) Error() string { return e.message }
func (e cleanError) Unwrap() error { return e.cause }
